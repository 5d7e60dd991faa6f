"""The check of a claim whose language is not its messages', by what sentences mean."""

from collections.abc import Sequence
from itertools import product

import numpy as np
import regex

from implicit_summ.summaries.written.check import acts, wording
from implicit_summ.summaries.written.check.claims import Claim
from implicit_summ.summaries.written.check.evidence import Evidence, Passage
from implicit_summ.summaries.written.check.facts import WORD
from implicit_summ.summaries.written.check.models import Models, Vectors
from implicit_summ.summaries.written.check.support import Support
from implicit_summ.summaries.written.check.terms import reading_of
from implicit_summ.summaries.written.check.values import Values, day_or_month, in_english
from implicit_summ.summaries.written.check.verdict import REASONS, UNSUPPORTED
from implicit_summ.text.words import word_count, words

# So many of the thread's best sentences are read, and as many again of the claim's speaker.
_READ = 60
# A claim must be this close to a sentence, and no other speaker's may be this much closer.
_CLOSE, _LEAD = 0.38, 0.1
_CLAUSE = regex.compile(r"[,;:] (?=(?:but|and|so|because|pero|y|aber|und|mais|et)\b)|; |，")
_DENIAL = regex.compile(
    r"\b(?i:not?|never|nunca|ning[uú]n[oa]?|nicht|kein\w{0,2}|ne|pas|não|non|niet|не) "
    r"|n['’]t\b|(?<=can)not|[不没未]|无法"
)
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
        if claim.asks:
            support.own = list(filter(acts.asks, support.own))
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
        closeness, _, passage = own[0]
        if others and others[0][0] > max(closeness + _LEAD, _CLOSE):
            return REASONS["speaker"]
        if closeness < _CLOSE:
            return UNSUPPORTED
        support.chosen.append(passage)
        near = [(part, each) for its, part, each in own if its >= closeness - _LEAD]
        parts = [reading_of(p, passage.source.english) for p, each in near if each is passage]
        claimed = reading_of(clause, english)
        if claimed.denies and not any(each.negative for each in parts):
            return REASONS["added"]
        denied = all(each.denies for each in parts) and not acts.is_question(passage.text)
        if denied and not claimed.negative:
            return REASONS["lost"]
        # Its numbers and days must be those of the messages that it is nearest to.
        text = in_english(" ".join(each.source.text for _, each in near))
        clause = clause if english else in_english(clause)
        strays = _days(clause) - _days(text) or any(Values(text).lacking(clause))
        return UNSUPPORTED if strays else None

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
        texts = {form for text in (clause, *(part for part, _ in parts)) for form in _forms(text)}
        if new := sorted(texts - self._vectors.keys()):
            self._vectors |= zip(new, self._models.meanings(new), strict=True)
        found = [(self._closeness(clause, part), part, each) for part, each in parts]
        return sorted(found, key=lambda each: -each[0])

    def _closeness(self, one: str, other: str) -> float:
        pairs = product(_forms(one), _forms(other))
        return max(float(self._vectors[a] @ self._vectors[b]) for a, b in pairs)


def _forms(text: str) -> set[str]:
    """Also without its "not": the encoder sets a denial far from what it denies."""
    return {text, _DENIAL.sub("", text)}


def _days(text: str) -> set[str]:
    return set(filter(None, map(day_or_month, WORD.findall(text))))


def _rank(passage: Passage) -> float:
    said = passage.source.said
    ranks = (
        rank for text, rank in zip(said.sentences, said.ranks, strict=True) if text in passage.text
    )
    return min(ranks, default=np.inf)
