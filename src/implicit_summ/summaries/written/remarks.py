"""A thread as single remarks, for a writer that retells each in a sentence.

Given a whole thread, a small model mixes up who said what. Given one sentence, it cannot.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from implicit_summ.core.message import CUSTOMER
from implicit_summ.summaries.written.brief import Brief, Said
from implicit_summ.summaries.written.cast import Cast
from implicit_summ.summaries.written.check import wording
from implicit_summ.summaries.written.check.form import has_end
from implicit_summ.summaries.written.check.instructions import without_instructions
from implicit_summ.summaries.written.check.terms import reading_of
from implicit_summ.summaries.written.retelling import retells
from implicit_summ.summaries.written.writer import Passage
from implicit_summ.summaries.written_text import Written
from implicit_summ.text.cleaning import one_line
from implicit_summ.text.sentences import length_of, split_sentences

# Some retellings fail, so remarks of this many times the summary's length are tried.
_SPARE = 1.8
_FEWEST_TELLING, _MOST_WORDS = 2, 45
# How a thread began and where it stands are quoted, if they cannot be retold.
_QUOTED = 2
# A summary's sentence with less than this share of its words from one remark teaches to invent.
_CLOSE = 0.8
# People call every message of a customer a complaint, and every one of an agent an update.
_UPDATES = re.compile(r"^(\w+) (?:is |has )?updat(?:e[sd]?|ing) (?=that |to )")
_COMPLAINS = re.compile(r"^(\w+) (?:is )?complain(?:s|ed|ing)? (?=that )")
# Not yet in reported speech, or stammered: "Sam asks is it broken", "Sam says that I am", "is is".
_CLUMSY = re.compile(
    r"^\w+ (?:is )?(?:ask|enquir|inquir|wonder|wants to know)\w* (?:that )?"
    r"(?:(?:wh\w+|how) )?(?:is|are|was|am|do|does|did|can|could|would|will|has|have)(?:n['’]t)? "
    r"|^\w+ \w+ that to |^\w+ (?:is )?updat|\b(?:I|my)\b|\b(\w+) \1\b"
)


@dataclass(frozen=True, slots=True)
class Remark:
    """`place` is that of its message in the thread, and its own in the message."""

    said: Said
    text: str
    place: tuple[int, int]

    @property
    def may_complain(self) -> bool:
        return self.said.role == CUSTOMER and not self.place[0]


class Remarks:
    """Those that matter most, for a summary of about `words`. Each speaker's best comes first."""

    def __init__(self, brief: Brief, words: int) -> None:
        self._chosen = _enough(_by_rank(brief), _SPARE * words)
        places = sorted({remark.place[0] for remark in self._chosen} | {0})
        self._cast = Cast(Brief("", tuple(brief.messages[place] for place in places)))
        self.sources = [self._cast.remark(each.said, each.text) for each in self._chosen]

    def passages(self, outputs: Sequence[Sequence[str]]) -> list[Passage]:
        """From the model's `outputs` for each source, those that are true to it."""
        passages = []
        for number, (remark, source, found) in enumerate(
            zip(self._chosen, self.sources, outputs, strict=True)
        ):
            speaker, original = self._cast.stand_in(remark.said), source.partition(": ")[2]
            true = [
                self._cast.restored(each)
                for each in dict.fromkeys(_plainly(output, remark.may_complain) for output in found)
                if each.startswith(f"{speaker} ") and not _CLUMSY.search(each)
                if retells(each.partition(" ")[2], original)
            ]
            quote = f"{self._cast.restored(speaker)} writes: “{one_line(remark.text)}”"
            instead = Written(quote, (remark.said.message,)) if number < _QUOTED else None
            passages.append(Passage(true, remark.place, instead))
        return passages


def is_reported_speech(sentence: str, speakers: set[str]) -> bool:
    """As "Sam asks for the log" is. `speakers` are their stand-ins."""
    first, *rest = [*sentence.split()[:3], ""]
    return first in speakers and not wording.SPEECH.isdisjoint(rest)


def retold_in(summary: str, brief: Brief, cast: Cast) -> Iterator[tuple[str, str, bool]]:
    """For each sentence on one speaker: the source of its remark, itself, and whether it is close.

    The summary has the stand-ins already.
    """
    every = _by_rank(brief)
    for sentence in split_sentences(summary):
        speaker, _, told = sentence.partition(" ")
        wanted = _telling(told)
        own = [each for each in every if cast.stand_in(each.said) == speaker]
        if own and len(wanted) >= _FEWEST_TELLING and not told.startswith("and "):
            remark = max(own, key=lambda each: len(wanted & _telling(each.text)))
            is_close = len(wanted & _telling(remark.text)) >= _CLOSE * len(wanted)
            if not _CLUMSY.search(plain := _plainly(sentence, remark.may_complain)):
                yield cast.remark(remark.said, remark.text), plain, is_close


def _by_rank(brief: Brief) -> list[Remark]:
    ranked = sorted(
        (rank, (place, order))
        for place, said in enumerate(brief.messages)
        for order, rank in enumerate(said.ranks)
    )
    return [
        Remark(brief.messages[n], brief.messages[n].sentences[k], (n, k)) for _, (n, k) in ranked
    ]


def _enough(ranked: Sequence[Remark], words: float) -> list[Remark]:
    chosen = []
    for remark in ranked:
        if words <= 0:
            break
        if _can_be_retold(remark):
            chosen.append(remark)
            words -= length_of(remark.text)
    firsts = {each.said.speaker: each for each in reversed(chosen)}
    return sorted(chosen, key=lambda each: firsts[each.said.speaker] is not each)


def _can_be_retold(remark: Remark) -> bool:
    fits = length_of(remark.text) <= _MOST_WORDS and len(_telling(remark.text)) >= _FEWEST_TELLING
    text = remark.said.text
    kept = without_instructions(text)
    return fits and (kept.split() == text.split() or one_line(remark.text) in one_line(kept))


def _plainly(sentence: str, may_complain: bool) -> str:
    """The model writes a curly apostrophe as bytes, and then goes astray."""
    sentence = _UPDATES.sub(r"\1 says ", sentence.replace("’", "'"))
    sentence += "" if has_end(sentence) else "."
    return sentence if may_complain else _COMPLAINS.sub(r"\1 says ", sentence)


def _telling(text: str) -> set[str]:
    return {term.stem for term in reading_of(text, True).terms if term.telling}
