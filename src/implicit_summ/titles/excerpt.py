"""A title cut from its message, for when a generator has none that may be shown."""

from collections.abc import Iterable

import regex

from implicit_summ.text.cleaning import one_line
from implicit_summ.text.pleasantries import is_pleasantry, without_greeting
from implicit_summ.text.prose import prose_text
from implicit_summ.text.sentences import split_sentences
from implicit_summ.text.stock_words import telling_words
from implicit_summ.text.words import UNSPACED, has_words, word_count, words

# Cuts fall between these, so that no word, number or address is broken.
_PIECE = regex.compile(rf"[{UNSPACED}]\p{{M}}*|[^\s{UNSPACED}]+")
_USUAL_WORDS, _SENTENCES, _READ, _LONGEST = 10, 8, 10_000, 200
# A title that was cut does not end in a word as short as "the" or "with", if it tells nothing.
_SMALL_LETTERS = 4


def excerpt(body: str, about: Iterable[str] = (), length: int | None = None) -> str:
    """The start of the early sentence that shares most with the texts `about`, or of the first."""
    sentences = [one_line(sentence) for sentence in split_sentences(prose_text(body)[:_READ])]
    said = (text[without_greeting(text) :] for text in sentences if not is_pleasantry(text))
    starts = [_start(text, length or _USUAL_WORDS) for text in said if has_words(text)]
    topic = set(telling_words(words(" ".join(about))))
    return max(
        starts[:_SENTENCES] or [_start(one_line(body), length or _USUAL_WORDS)],
        key=lambda start: len(topic.intersection(words(start))),
    )


def _start(sentence: str, length: int) -> str:
    pieces: list[regex.Match[str]] = []
    count = 0.0
    for piece in _PIECE.finditer(sentence):
        if pieces and (count >= length or piece.end() > _LONGEST):
            while len(pieces) > 1 and _is_small(pieces[-1][0]):
                pieces.pop()
            break
        pieces.append(piece)
        count += word_count(words(piece[0]))
    start = sentence[: min(pieces[-1].end(), _LONGEST)] if pieces else ""
    return start.rstrip(" .,;:。、，") or start


def _is_small(piece: str) -> bool:
    return len(piece) <= _SMALL_LETTERS and not telling_words(words(piece))
