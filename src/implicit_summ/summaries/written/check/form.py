"""What is no sentence of a summary, whatever its thread says."""

import re
from collections import Counter
from collections.abc import Iterable

from implicit_summ.summaries.written.check.instructions import without_instructions
from implicit_summ.summaries.written.check.terms import reading_of, tokens_of
from implicit_summ.text.cleaning import clean
from implicit_summ.text.sentences import split_sentences

CUT_OFF, REPEATED, NO_SUMMARY = "it is cut off", "it is a repetition", "it sums up nothing"

_BULLET = re.compile(r"^(?:[-*•]|\d\d?[.)]) ")
_ENDED = re.compile(r"[.!?。！？؟।][\"'”’)\]»」]*$")
_DANGLING = re.compile(
    r"(?:\b(?:the|and|or|but|because|whether|if|their|que|und)[.]?|\b(?:an?|that|to|of|for|with|is)"
    r"|[,;(，、-]|\.\.\.|…|\b(?:says|asks|said|states)(?: that)?\.)$"
)
_ABOUT_ITSELF = re.compile(
    r"[:：]$|^\W*(?:here(?: is|'s|’s) (?:a|the|your) (?:\w+ ){0,2}summary|as an ai\b|summary\W*$"
    r"|i (?:cannot|can't|am unable to) summari|(?:sure|certainly)\W*$|i hope this helps)",
    re.IGNORECASE,
)
_QUOTED = re.compile(r'"[^"]*"|“[^“”]*”|:.*')
_FIRST_PERSON = re.compile(r"\b(?:I(?=['’]| (?!and )[a-z])|me|my|myself)\b")
_SAME = 0.8


def sentences_of(draft: str) -> list[str]:
    """A line that goes on in lower case was only wrapped."""
    lines = re.split(r"(?<![a-z,])\n|\n(?![a-z])", clean(draft))
    return [each for line in lines for each in split_sentences(_BULLET.sub("", line))]


def fault_of(sentence: str, unfinished: bool) -> str | None:
    """`unfinished` says that the sentence must have an end mark to be whole."""
    found = tokens_of(sentence)
    if (
        len(found) < 2
        or _ABOUT_ITSELF.search(sentence)
        or without_instructions(sentence) != sentence
    ):
        return NO_SUMMARY
    unclosed = sentence.count("(") > sentence.count(")")
    if _DANGLING.search(sentence) or unclosed or (unfinished and not has_end(sentence)):
        return CUT_OFF
    runs = Counter(zip(found, found[1:], found[2:], strict=False))
    return REPEATED if max(runs.values(), default=0) > 2 else None


def says_i(sentence: str) -> bool:
    """Outside a quote. After "Jo says that", a reader would take it for whoever sends this on."""
    return _FIRST_PERSON.search(_QUOTED.sub(" ", sentence)) is not None


def has_end(sentence: str) -> bool:
    return _ENDED.search(sentence) is not None


def repeats(sentence: str, earlier: Iterable[str], english: bool) -> bool:
    """Whether one earlier sentence has nearly all its words, and all its names and numbers."""
    reading = reading_of(sentence, english)
    marked = set(tokens_of(" ".join(re.findall(r"\b[A-Z\d]\w*", sentence)))) - {"he", "she", "the"}
    for other in earlier:
        before = reading_of(other, english)
        shared = len(reading.stems & before.stems)
        alike = shared >= _SAME * len(reading.stems) and reading.denies == before.denies
        if alike and marked <= set(tokens_of(other)):
            return True
    return False
