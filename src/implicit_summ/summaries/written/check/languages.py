"""Which language a draft is in, and whether that is its thread's."""

from implicit_summ.summaries.written.check import wording
from implicit_summ.summaries.written.check.evidence import Evidence
from implicit_summ.summaries.written.check.terms import reading_of, tokens_of
from implicit_summ.text.language import languages_of

_SHARED = frozenset(
    tokens_of("a am as at be by d do her i in is m me my of on or re s so to was we will")
)
_ENGLISH = (wording.FUNCTION_WORDS | wording.LIGHT | {"not", "cannot"}) - _SHARED
_OTHER = (wording.OTHER_FUNCTION_WORDS | wording.OTHER_DENIALS) - wording.FUNCTION_WORDS - {"no"}
_SAMPLE = 30


def language_of(draft: str, evidence: Evidence) -> str:
    """A draft is often too short for a classifier, so its commonest words are asked first."""
    found = tokens_of(draft)
    english = sum(word in _ENGLISH for word in found)
    other = sum(word in _OTHER or word > "ɏ" for word in found)
    if english > other:
        return "en"
    if not other and evidence.sources[0].english and _share_held(draft, True, evidence) >= 0.4:
        return "en"
    return _classified(draft)


def foreign_share(draft: str, language: str, evidence: Evidence) -> float:
    """How much of the thread's prose is in another language than the draft."""
    sizes = {True: 1, False: 0} if language == "en" else {True: 0, False: 1}
    for source in evidence.sources:
        sizes[source.english] += sum(map(len, source.said.sentences))
    english = sizes[True] / sum(sizes.values())
    if language == "en":
        return 1 - english
    # The classifier confuses neighbours, such as Spanish and Galician, which shared words mend.
    prose = " ".join(each for s in evidence.sources[:_SAMPLE] for each in s.said.sentences[:3])
    if _classified(prose) == language or _share_held(draft, False, evidence) >= 0.5:
        return english
    return 1


def _classified(text: str) -> str:
    return next(iter(languages_of([f"{text} " * 10])), "en")


def _share_held(draft: str, english: bool, evidence: Evidence) -> float:
    stems = reading_of(draft, english).stems
    return sum(bool(evidence.holders(stem)) for stem in stems) / max(len(stems), 1)
