"""A thread as single remarks, for a writer that retells each in a sentence.

Given a whole thread, a small model mixes up who said what. Given one sentence, it cannot.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from implicit_summ.summaries.digest.turns import is_english
from implicit_summ.summaries.written.brief import Brief, Said
from implicit_summ.summaries.written.cast import Cast
from implicit_summ.summaries.written.check.form import CUT_OFF, fault_of
from implicit_summ.summaries.written.check.instructions import without_instructions
from implicit_summ.summaries.written.check.terms import reading_of
from implicit_summ.summaries.written.reporting import plainly
from implicit_summ.summaries.written.retelling import retells
from implicit_summ.summaries.written.writer import Passage
from implicit_summ.summaries.written_text import Written
from implicit_summ.text.cleaning import one_line
from implicit_summ.text.sentences import length_of, split_sentences

# Some retellings fail, so remarks of this many times the summary's length are tried.
_SPARE = 1.8
_FEWEST_TELLING, _MOST_WORDS = 2, 45
# A summary's sentence with less than this share of its words from one remark teaches to invent.
_CLOSE = 0.8
_MARKS = re.compile(r'["“”]|\n\s*\n')


@dataclass(frozen=True, slots=True)
class Remark:
    """`place` is that of its message in the thread, and its own in the message."""

    said: Said
    text: str
    place: tuple[int, int]
    is_essential: bool


class Remarks:
    """Those that matter most, for a summary of about `words`.

    The essential ones and each speaker's best come first.
    """

    def __init__(self, brief: Brief, words: int) -> None:
        self._chosen = _enough(_by_rank(brief), _SPARE * words)
        places = sorted({remark.place[0] for remark in self._chosen} | {0})
        self._cast = Cast(Brief("", tuple(brief.messages[place] for place in places)))
        self.sources = [self._cast.remark(each.said, each.text) for each in self._chosen]

    def passages(self, outputs: Sequence[Sequence[str]]) -> list[Passage]:
        """From the model's `outputs` for each source, those that are true to it."""
        return list(map(self._passage, self._chosen, self.sources, outputs))

    def _passage(self, remark: Remark, source: str, outputs: Sequence[str]) -> Passage:
        speaker, original = self._cast.stand_in(remark.said), source.partition(": ")[2]
        plain = filter(None, dict.fromkeys(plainly(output, original) for output in outputs))
        true = [
            self._cast.restored(each)
            for each in (plain if _can_be_retold(remark) else ())
            if each.startswith(f"{speaker} ") and retells(each.partition(" ")[2], original)
        ]
        quote = f"{self._cast.restored(speaker)} writes: “{one_line(remark.text)}”"
        is_quoted = remark.is_essential and fault_of(remark.text, unfinished=False) != CUT_OFF
        return Passage(
            true, remark.place, Written(quote, (remark.said.message,)) if is_quoted else None
        )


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
            if plain := plainly(sentence, remark.text):
                yield cast.remark(remark.said, remark.text), plain, is_close


def _by_rank(brief: Brief) -> list[Remark]:
    """A mail may repeat someone else's sentence with no quote marks. It is still not its own."""
    first = {text: said.speaker for said in reversed(brief.messages) for text in said.sentences}
    ranked = {
        rank: Remark(said, text, (place, order), rank < brief.essential)
        for place, said in enumerate(brief.messages)
        for order, (text, rank) in enumerate(zip(said.sentences, said.ranks, strict=True))
        if first[text] == said.speaker
    }
    return [ranked[rank] for rank in sorted(ranked)]


def _enough(ranked: Sequence[Remark], words: float) -> list[Remark]:
    chosen = []
    for remark in ranked:
        if words <= 0:
            break
        if (remark.is_essential or _can_be_retold(remark)) and not _is_an_order(remark):
            chosen.append(remark)
            words -= length_of(remark.text)
    firsts = {each.said.speaker: each for each in reversed(chosen)}
    return sorted(chosen, key=lambda r: not (r.is_essential or firsts[r.said.speaker] is r))


def _can_be_retold(remark: Remark) -> bool:
    fits = length_of(remark.text) <= _MOST_WORDS and len(_telling(remark.text)) >= _FEWEST_TELLING
    return fits and is_english(remark.text, True) and not _is_in_quotes(remark)


def _is_in_quotes(remark: Remark) -> bool:
    """Then it is someone else who says it."""
    text = remark.said.text
    start = re.search(r"\s+".join(map(re.escape, remark.text.split())), text)
    inside = False
    for mark in _MARKS.findall(text, 0, start.start() + 1 if start else 0):
        inside = not inside if mark == '"' else mark == "“"
    return inside


def _is_an_order(remark: Remark) -> bool:
    """To a language model."""
    kept = one_line(without_instructions(remark.said.text))
    return kept != one_line(remark.said.text) and one_line(remark.text) not in kept


def _telling(text: str) -> set[str]:
    return {term.stem for term in reading_of(text, True).terms if term.telling}
