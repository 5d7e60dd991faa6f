"""The opening words of a message's prose: the title that a trained model has to beat."""

from collections.abc import Sequence

from implicit_summ.evaluation.rouge import Rouge
from implicit_summ.text.cleaning import one_line
from implicit_summ.text.prose import prose_text
from implicit_summ.text.words import word_starts

OPENING = "opening_words"
# Scripts with no spaces are counted by the character, so their titles need the larger numbers.
_LENGTHS = (*range(2, 21), 22, 24, 26, 28, 30, 35, 40)
_READ = 2000


def opening(text: str, length: int) -> str:
    return _first_words(_start(text), length)


def best_length(texts: Sequence[str], titles: Sequence[str], rouge: Rouge) -> int:
    """The number of opening words that comes nearest to these titles, by ROUGE-1."""
    starts = [_first_words(_start(text), _LENGTHS[-1]) for text in texts]
    references = [[title] for title in titles]
    return max(
        _LENGTHS,
        key=lambda n: rouge.mean_rouge1([_first_words(start, n) for start in starts], references),
    )


def _start(text: str) -> str:
    return one_line((prose_text(text) or text)[:_READ])


def _first_words(text: str, length: int) -> str:
    starts = word_starts(text)
    return text[: starts[length]].rstrip() if len(starts) > length else text
