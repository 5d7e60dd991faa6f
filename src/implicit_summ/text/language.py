"""The languages of a corpus, and a warning for texts that a model was not made for."""

import logging
from collections import Counter
from collections.abc import Sequence

_TEXTS_TRIED, _CHARACTERS_TRIED, _FEWEST_BYTES = 200, 1000, 40

logger = logging.getLogger(__name__)


def languages_of(texts: Sequence[str]) -> Counter[str]:
    """Of texts spread evenly over the corpus, but for those that are too short to tell."""
    step = max(len(texts) // _TEXTS_TRIED, 1)
    starts = (text[:_CHARACTERS_TRIED] for text in texts[::step])
    if not (
        tried := [text for text in starts if len(text.encode(errors="replace")) >= _FEWEST_BYTES]
    ):
        return Counter()
    import py3langid

    return Counter(py3langid.classify(text)[0] for text in tried)


def warn_of_other_language(texts: Sequence[str], language: str | None) -> None:
    """None for the language turns this off."""
    if language is None:
        return
    found = languages_of(texts)
    if found[language] < found.total() / 2:
        del found[language]
        other = found.most_common(1)[0][0]
        logger.warning(
            "Most of these messages are not in the model's language, '%s'; the commonest is '%s'. "
            "Train with language=%s, and for a titler with generator.model=picker or a model for "
            "that language.",
            *(language, other, other),
        )
