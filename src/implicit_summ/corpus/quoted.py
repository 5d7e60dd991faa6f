"""Which sentences of a post its reply singles out by quoting them (Kano 2022, section 3.4.1)."""

from collections.abc import Sequence

from implicit_summ.text.sentences import split_sentences
from implicit_summ.text.words import words

# A shorter run occurs by chance.
_FEWEST_WORDS = 4
# With no more sentences than a summary takes, every method would find the quote.
_FEWEST_SENTENCES = 4
# Matching is quadratic, and a longer post is a log or a document.
_MOST_SENTENCES = 500


def quoted_places(sentences: Sequence[str], quoted: str) -> list[int]:
    """The sentences that the quote holds, or that hold a sentence of the quote.

    None when that is over half of them: a mail program quotes a whole post unasked.
    """
    if not quoted or not _FEWEST_SENTENCES <= len(sentences) <= _MOST_SENTENCES:
        return []
    whole, runs = _run(quoted), [_run(sentence) for sentence in sentences]
    long = [place for place, run in enumerate(runs) if run.count(" ") > _FEWEST_WORDS]
    places = {place for place in long if runs[place] in whole}
    if len(places) <= len(long) / 2:
        parts = [
            run for run in map(_run, split_sentences(quoted)) if run.count(" ") > _FEWEST_WORDS
        ]
        places |= {place for place in long if any(part in runs[place] for part in parts)}
    return sorted(places) if len(places) <= len(long) / 2 else []


def _run(text: str) -> str:
    return f" {' '.join(words(text))} "
