"""A label before a title, such as "iOS:". A model guesses one where a tracker's titles have it."""

from collections.abc import Iterator

import regex

from implicit_summ.text.words import word_count, words

_LABEL = regex.compile(
    r"\s{0,3}(?:\[[^\[\]]{1,40}\]:?|[^\s:]{1,30}(?: [^\s:]{1,20}){0,2}?(?: ?:| [-–])(?=\s))\s{0,3}"
)
_MOST_LABELS, _FEWEST_WORDS = 3, 2


def without_labels(title: str) -> Iterator[str]:
    """The title without its first label, then without the second too, while enough is left."""
    for _ in range(_MOST_LABELS):
        label = _LABEL.match(title)
        if not label or word_count(words(title := title[label.end() :])) < _FEWEST_WORDS:
            return
        yield with_capital(title)


def with_capital(title: str) -> str:
    """A name such as "iPhone" or "setText" keeps its small letter."""
    first = title.split(" ")[0].replace("'", "").replace("’", "")
    return title[0].upper() + title[1:] if first.isalpha() and first.islower() else title
