"""The check of a claim whose language is not its messages', by what sentences mean."""

from collections.abc import Sequence

import numpy as np
import regex

from implicit_summ.summaries.written.check import acts, wording
from implicit_summ.summaries.written.check.claims import Claim
from implicit_summ.summaries.written.check.evidence import Evidence, Passage
from implicit_summ.summaries.written.check.models import Models, Vectors
from implicit_summ.summaries.written.check.support import Support
from implicit_summ.summaries.written.check.terms import reading_of, tokens_of
from implicit_summ.summaries.written.check.values import Values, day_or_month, in_english
from implicit_summ.summaries.written.check.verdict import REASONS, UNSUPPORTED
from implicit_summ.text.words import word_count, words

# So many of the thread's best sentences are read, and as many again of the claim's speaker.
_READ = 60
# A claim must be this close to a sentence, and no other speaker's may be this much closer.
_CLOSE, _LEAD = 0.4, 0.1
_CLAUSE = regex.compile(r"[,;:] (?=(?:but|and|so|because|pero|y|aber|und|mais|et)\b)|; |，")
_REPORTED = regex.compile(
    rf"^ ?(?:(?:{wording.OTHER_SPEECH.pattern}),? ?(?:que|dass|che|dat)\b|表示|认为|指出|说)"
)


class Translated:
    def __init__(self, evidence: Evidence, models: Models) -> None:
        self._evidence, self._models = evidence, models
        self._vectors: dict[str, Vectors] = {}

    def reason_against(self, claim: Claim, english: bool, support: Support) -> str | None:
        """It also fills in the `support`."""
        self._widen(claim, support)
        if not support.own:
            return UNSUPPORTED
        told = claim.statement if english else _REPORTED.sub("", claim.rest).strip(" ,，")
        if claim.subject and told.startswith(claim.subject.name):
            told = claim.rest.strip()
        shown = acts.showing(claim, support.own)
        if shown and word_count(words(told)) <= 5:
            support.chosen = shown[:1]
            return None
        clauses = [each for each in _CLAUSE.split(told) if word_count(words(each)) >= 3] or [told]
        reasons = [self._against(clause, english, support) for clause in clauses]
        return next(filter(None, reasons), None)

    def _against(self, clause: str, english: bool, support: Support) -> str | None:
        own, others = self._ranked(clause, support.own), self._ranked(clause, support.others)
        closeness, part, passage = own[0]
        if others and others[0][0] > max(closeness + _LEAD, _CLOSE):
            return REASONS["speaker"]
        if closeness < _CLOSE:
            return UNSUPPORTED
        near = [each for each in own if each[0] >= closeness - _LEAD]
        support.chosen += [passage]
        claimed, found = reading_of(clause, english), reading_of(part, passage.source.english)
        if claimed.denies and not found.negative:
            return REASONS["added"]
        if found.denies and not claimed.negative and not part.endswith("?"):
            return REASONS["lost"]
        # Its numbers and days must be those of the messages that it is nearest to.
        text = in_english(" ".join(each.source.text for _, _, each in near))
        clause = clause if english else in_english(clause)
        days = set(map(day_or_month, tokens_of(clause))) - set(
            map(day_or_month, text.title().split() + tokens_of(text))
        )
        return UNSUPPORTED if days - {None} or any(Values(text).lacking(clause)) else None

    def _widen(self, claim: Claim, support: Support) -> None:
        """Shared words found only names and numbers, so the sentences that matter are added."""
        sources, known = self._evidence.sources, {*support.own, *support.others}
        places = claim.subject.places if claim.subject and support.others else range(len(sources))
        by_rank = sorted(sources, key=lambda source: min(source.said.ranks, default=np.inf))
        for side, mine in ((support.own, True), (support.others, False)):
            best = [source for source in by_rank if (source.place in places) == mine][: _READ // 3]
            side += [each for source in best for each in source.passages if each not in known]
            side.sort(key=lambda each: (not each.reading.stems & claim.reading.stems, _rank(each)))
            del side[_READ:]

    def _ranked(self, clause: str, passages: Sequence[Passage]) -> list[tuple[float, str, Passage]]:
        """Each sentence and each of its clauses, the closest first."""
        parts = [
            (part, each)
            for each in passages
            for part in dict.fromkeys([each.text, *_CLAUSE.split(each.text)])
        ]
        if new := sorted({clause, *(part for part, _ in parts)} - self._vectors.keys()):
            self._vectors |= zip(new, self._models.meanings(new), strict=True)
        found = [(float(self._vectors[p] @ self._vectors[clause]), p, each) for p, each in parts]
        return sorted(found, key=lambda each: -each[0])


def _rank(passage: Passage) -> float:
    said = passage.source.said
    ranks = (
        rank for text, rank in zip(said.sentences, said.ranks, strict=True) if text in passage.text
    )
    return min(ranks, default=np.inf)
