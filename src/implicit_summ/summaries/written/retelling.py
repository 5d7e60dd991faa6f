"""Whether a sentence retells what one person wrote, and changes nothing of its sense.

A small model goes wrong where it rewords or splices. So after an opening such as "Sam asks if",
a sentence must follow one unbroken stretch of the original, but for pronouns and other small words.
"""

import re
from dataclasses import dataclass

from implicit_summ.summaries.written.check import wording
from implicit_summ.summaries.written.check.terms import stem_of
from implicit_summ.text.sentences import split_sentences

_TOKEN = re.compile(r"\w+|[,;:()?!—]|\.(?!\w)|\s[-–]+\s")
_ASIDE = re.compile(r" ?\((?![^()]*(?:n[o'’]t|only|except|\bif\b))[^()]*\)")


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


# Reported speech changes, adds or drops these.
_SMALL = _set(
    """a an the this that these those any some i me my mine we us our you your they them their it
    its myself themselves yourself am is are was were be been being do does did have has had m s re
    ve d to just really also very quite simply actually basically certainly definitely exactly
    currently indeed please pls plz kindly"""
)
# A question turns these round, and a request does without them.
_ASKING = _set("can could would will able")
_OPENING = wording.SPEECH | _set("if whether know about for by possible way there then and")
_ASKS = wording.ASKS | _set("know")
_URGES = wording.ASKS | _set("suggests suggested proposes recommends advises advised wants")
# What may go from the start of a clause, since the opening stands for it.
_LEAD_IN = wording.SPEECH | _set(
    "and but so well ok okay hi hey hello yes oh ah now then btw however anyway there know mean"
)
_WISHING = _ASKING | _set("should need let like if whether possible way maybe perhaps")
# With one of these left out, the rest may no longer hold.
_CONDITIONS = _set("if unless when whenever whether once assuming suppose")
_LIMITS = _CONDITIONS | _set("but except until only or though although otherwise however")
_JOINS = _set("and so because since which")
_FEWEST_WORDS = 3


@dataclass(frozen=True, slots=True)
class _Word:
    text: str
    stem: str
    clause: int


def retells(sentence: str, original: str) -> bool:
    """`sentence` opens with the one word that stands for the speaker. English only."""
    told = sentence.partition(" ")[2]
    return any(
        _follows(told, form)
        for each in split_sentences(original)
        for form in {each, _ASIDE.sub("", each)}
    )


def _follows(told: str, original: str) -> bool:
    asks = bool(re.search(r"\?|\b(?:wonder\w*|please|kindly)\b", original, re.IGNORECASE))
    ours, theirs = (_words(text, _SMALL | _ASKING if asks else _SMALL) for text in (told, original))
    stems = [word.stem for word in theirs]
    for cut in range(1, len(ours) - _FEWEST_WORDS + 1):
        if ours[cut - 1].text not in _OPENING:
            return False
        opening, rest = {word.text for word in ours[:cut]}, [word.stem for word in ours[cut:]]
        for start in range(len(stems)):
            if stems[start : start + len(rest)] == rest:
                end = start + len(rest)
                if (
                    _opens_rightly(opening, told, original, asks)
                    and _starts_whole(theirs, start, not opening.isdisjoint(_URGES | _ASKS))
                    and _ends_whole(theirs, end)
                ):
                    return True
    return False


def _opens_rightly(opening: set[str], told: str, original: str, asks: bool) -> bool:
    """A question must stay one, and "you" must not pass for the speaker."""
    if "?" in original:
        return not opening.isdisjoint(_ASKS)
    if not opening.isdisjoint(_ASKS):
        return asks
    if not opening.isdisjoint(wording.REPLIES - _set("replies responds answers replied responded")):
        return "agree" in original.lower()
    is_of_the_reader = re.search(r"(?:^|[,;] |\b(?:that|but|and|think) )you\b", original.lower())
    return not (is_of_the_reader and re.match(r"\w+ (?:\w+ )?that they\b", told))


def _starts_whole(words: list[_Word], start: int, wishes: bool) -> bool:
    before = words[:start]
    if any(word.text in _CONDITIONS and word.clause < words[start].clause for word in before):
        return False
    spare = _LEAD_IN | _WISHING if wishes else _LEAD_IN
    left = [word.text for word in before if word.clause == words[start].clause]
    # "I thought that it worked" does not say that it works.
    return spare.issuperset(left) and {"thought", "doubt", "hope", "wish"}.isdisjoint(left)


def _ends_whole(words: list[_Word], end: int) -> bool:
    after = words[end:]
    if not after:
        return True
    is_open = any(word.text in _CONDITIONS for word in words[:end] if word.clause == 0)
    at_a_break = after[0].clause > words[end - 1].clause or after[0].text in _JOINS
    return at_a_break and not is_open and _LIMITS.isdisjoint(word.text for word in after)


def _words(text: str, without: frozenset[str]) -> list[_Word]:
    found, clause = [], 0
    for token in _TOKEN.findall(wording.spelled_out(text).replace("'ll", " will")):
        if not token[0].isalnum():
            clause += bool(found)
        elif token not in without:
            found.append(_Word(token, stem_of(token, True), clause))
    return found
