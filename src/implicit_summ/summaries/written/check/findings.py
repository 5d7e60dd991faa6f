"""What one thread says to each sentence on its own, apart from the sentences around it."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from implicit_summ.summaries.written.brief import Brief
from implicit_summ.summaries.written.check import acts
from implicit_summ.summaries.written.check.claims import Claim, claims_of
from implicit_summ.summaries.written.check.evidence import Evidence
from implicit_summ.summaries.written.check.facts import Facts
from implicit_summ.summaries.written.check.models import Models
from implicit_summ.summaries.written.check.outcomes import outcomes_of
from implicit_summ.summaries.written.check.placement import misplaced
from implicit_summ.summaries.written.check.speakers import Speakers
from implicit_summ.summaries.written.check.support import Support, add_judgement, candidates, weigh
from implicit_summ.summaries.written.check.terms import reading_of
from implicit_summ.summaries.written.check.translated import Translated
from implicit_summ.summaries.written.check.verdict import UNSUPPORTED, reason_against, saved_scales

# Above the first share of foreign text, meaning is asked where words fail. Above the second, alone.
_MIXED, _FOREIGN = 0.2, 0.8


@dataclass(slots=True)
class Finding:
    """`reason` is why the sentence cannot stand, and `places` are those of its messages."""

    reason: str | None = None
    places: set[int] = field(default_factory=set)
    weighed: list[tuple[Claim, Support]] = field(default_factory=list)


class Findings:
    def __init__(self, brief: Brief, models: Models) -> None:
        self.brief, self.evidence, self._models = brief, Evidence(brief), models
        self.speakers = Speakers(self.evidence.sources)
        self._facts = Facts(self.evidence, self.speakers, models)
        self._translated = Translated(self.evidence, models)
        self._known: dict[tuple[str, str], Finding] = {}

    def of(self, sentences: Iterable[str], language: str, foreign: float) -> dict[str, Finding]:
        """`foreign` is the share of the thread that is in another language."""
        wanted = list(dict.fromkeys(sentences))
        new = {
            sentence: self.by_rules(sentence, language, by_words=foreign <= _FOREIGN)
            for sentence in wanted
            if (sentence, language) not in self._known
        }
        if language == "en" and foreign <= _FOREIGN:
            self.judge([each for each in new.values() if each.reason is None])
        for sentence, finding in new.items():
            for claim, support in finding.weighed:
                finding.reason = finding.reason or self._against(claim, support, language, foreign)
                finding.places |= {each.source.place for each in support.chosen}
            self._known[sentence, language] = finding
        return {sentence: self._known[sentence, language] for sentence in wanted}

    def by_rules(self, sentence: str, language: str, by_words: bool = True) -> Finding:
        """What can be told with no entailment model. The claims left open are in `weighed`."""
        if lacking := self._facts.lacking(sentence, language):
            return Finding(f"the thread lacks {lacking}")
        finding, english = Finding(), language == "en"
        for claim in claims_of(sentence, self.speakers, english):
            if silence := acts.silence_in(claim, self.evidence.sources):
                finding.places.add(len(self.evidence.sources) - 1)
                rest = claim.rest[: max(len(claim.rest) - silence, 0)]
                claim = replace(claim, text=claim.text[:-silence], rest=rest)
                claim = replace(claim, reading=reading_of(rest, english))
                if not claim.reading.terms:
                    continue
            support = candidates(claim, self.evidence)
            if reason := self._ruled_out(claim, support, english, by_words):
                return Finding(reason)
            weigh(claim, support, self.evidence, self._models if english and by_words else None)
            finding.weighed.append((claim, support))
        return finding

    def judge(self, findings: Iterable[Finding]) -> None:
        """All in one batch, which the entailment model does much faster."""
        weighed = [each for finding in findings for each in finding.weighed]
        pairs = [(support.premise(claim), claim.statement) for claim, support in weighed]
        for (_, support), chances in zip(weighed, self._models.judged(pairs), strict=True):
            add_judgement(support, *chances)

    def _ruled_out(
        self, claim: Claim, support: Support, english: bool, by_words: bool
    ) -> str | None:
        passages = [*support.own, *support.others]
        if not support.own:
            return UNSUPPORTED
        if claim.asks and not any(map(acts.asks, support.own)):
            return UNSUPPORTED
        if acts.claims_silence(claim) and not any(map(acts.tells_of_silence, passages)):
            return UNSUPPORTED
        if (shown := acts.showing(claim, support.own)) is not None:
            if not shown:
                return UNSUPPORTED
            support.proofs.append(max(shown, key=claim.shared_with))
        for outcome, proof in outcomes_of(claim, support.own, support.others):
            if proof is None:
                return f"no message shows '{outcome}'"
            support.proofs.append(proof)
            if claim.subject is None or claim.is_undergone:
                support.proven |= reading_of(outcome, english).stems
        if by_words and (value := misplaced(claim, english, passages, self.speakers)):
            return f"the thread has {value} for something else"
        return None

    def _against(self, claim: Claim, support: Support, language: str, foreign: float) -> str | None:
        if foreign <= _FOREIGN:
            scales = saved_scales()["both" if language == "en" else "words"]
            reason = reason_against(claim, support, scales)
            if reason != UNSUPPORTED or foreign <= _MIXED:
                return reason
        support.chosen = []
        return self._translated.reason_against(claim, language == "en", support)
