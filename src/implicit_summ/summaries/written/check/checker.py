"""Which sentences of a draft its thread bears out, and by which messages."""

import re
from dataclasses import dataclass

from implicit_summ.summaries.written.brief import Brief
from implicit_summ.summaries.written.check import form
from implicit_summ.summaries.written.check.claims import claims_of
from implicit_summ.summaries.written.check.findings import Findings
from implicit_summ.summaries.written.check.languages import foreign_share, language_of
from implicit_summ.summaries.written.check.models import Models, Pretrained
from implicit_summ.summaries.written.check.verdict import UNSUPPORTED

POINTS_NOWHERE = "it points to a sentence that is not there"
HALF_RETOLD = "it names a speaker, and goes on in their own voice"
_PRONOUN = re.compile(
    r"(?P<lead>(?:(?:Then|Later|Also|Finally|However|But|And),? )?)"
    r"(?:(?P<one>[Hh]e|[Ss]he|Él|Er)|(?P<owner>[Hh]is|[Hh]er)|(?P<they>[Tt]hey))(?= )"
    r"|[他她](?![们的])"
)
_POINTS_BACK = re.compile(
    r"(?:It|Their|These|Both|(?:This|That)(?= (?:is|was|will|has|\w+ed)\b))\b"
)
# "They asked" can become "Jo asked", but "They ask" cannot become "Jo ask".
_EITHER_NUMBER = re.compile(r" (?:also |then )?(?:\w+(?<!e)ed|will|can|cannot|had|said|sent|did)\b")


@dataclass(frozen=True, slots=True)
class Checked:
    """`messages` are the ids of those that support it. `dropped` says why it must not be shown."""

    text: str
    messages: tuple[str, ...] = ()
    dropped: str | None = None


class Checker:
    """It remembers what it found for the last thread, so that a further draft costs less."""

    def __init__(self, device: str = "auto", models: Models | None = None) -> None:
        self._models = models or Pretrained(device)
        self._findings: Findings | None = None

    def load(self) -> None:
        """Now, for a caller that would otherwise learn of a missing model after long work."""
        self._models.judged([])

    def checked(self, brief: Brief, draft: str) -> list[Checked]:
        """One for each sentence of the draft, in its order."""
        sentences = form.sentences_of(draft)
        if not sentences or not brief.messages:
            return [Checked(sentence, dropped=UNSUPPORTED) for sentence in sentences]
        if self._findings is None or self._findings.brief != brief:
            self._findings = Findings(brief, self._models)
        findings = self._findings
        language = language_of(draft, findings.evidence)
        named = _with_names(sentences, findings, language == "en")
        # Only the last can have been cut off. Notes and lists may do without end marks.
        marked = any(map(form.has_end, sentences)) and sentences[-1][0].isupper()
        faults = [
            form.fault_of(sentence, marked and place == len(sentences) - 1)
            for place, sentence in enumerate(sentences)
        ]
        sound = (each for each, fault in zip(named, faults, strict=True) if fault is None)
        found = findings.of(sound, language, foreign_share(draft, language, findings.evidence))
        results, kept = list[Checked](), list[str]()
        for text, whole, reason in zip(sentences, named, faults, strict=True):
            reason = reason or found[whole].reason
            if reason is None and language == "en" and _is_half_retold(whole, findings):
                reason = HALF_RETOLD
            if reason is None and form.repeats(whole, kept, language == "en"):
                reason = form.REPEATED
            if reason is None and (not results or results[-1].dropped):
                alone = _standing_alone(text, whole, first=not results)
                text, reason = (text, POINTS_NOWHERE) if alone is None else (alone, None)
            if reason is None:
                kept.append(whole)
            places = () if reason else sorted(found[whole].places)
            results.append(Checked(text, tuple(brief.messages[n].message for n in places), reason))
        return results


def _with_names(sentences: list[str], findings: Findings, english: bool) -> list[str]:
    """Each sentence, with the subject of the one before in place of an opening "He" or "She"."""
    named, subject, several = [], None, False
    for sentence in sentences:
        if (pronoun := _PRONOUN.match(sentence)) and subject and not (pronoun["they"] and several):
            name = f"{subject}'s" if pronoun["owner"] else subject
            if lead := pronoun["lead"] or "":
                name = re.sub(r"^The ", "the ", name)
            sentence = (lead + name)[:1].upper() + (lead + name)[1:] + sentence[pronoun.end() :]
        named.append(sentence)
        claims = claims_of(sentence, findings.speakers, english)
        several = len({claim.subject for claim in claims}) > 1
        last = [claim for claim in claims if claim.text == claims[-1].text]
        subject = " and ".join(claim.subject.name for claim in last if claim.subject) or None
    return named


def _is_half_retold(sentence: str, findings: Findings) -> bool:
    """As "Jo says that it works for me" is. A post's own "I", as in a TL;DR, is in order."""
    return form.says_i(sentence) and findings.speakers.at(sentence) is not None


def _standing_alone(text: str, named: str, first: bool) -> str | None:
    """The sentence as it can stand with none before it."""
    if not (pronoun := _PRONOUN.match(text)):
        return text if first or not _POINTS_BACK.match(text) else None
    if named == text or (pronoun["they"] and not _EITHER_NUMBER.match(text, pronoun.end())):
        return None
    return named
