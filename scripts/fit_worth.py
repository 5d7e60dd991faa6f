"""Fit the weights by which the digest ranks sentences, and write them into the package.

    python scripts/fit_worth.py THREADS/convosumm/train.jsonl THREADS/tweetsumm/train.jsonl

Beside each table lies NAME.summaries.jsonl, with the `id` and `summaries` of each thread.
"""

import json
import sys
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from pathlib import Path

import numpy as np
from nltk.stem.porter import PorterStemmer
from sklearn.linear_model import PoissonRegressor

import implicit_summ
from implicit_summ.corpus.threads import conversations
from implicit_summ.summaries.digest import worth
from implicit_summ.summaries.digest.spans import point_spans
from implicit_summ.summaries.digest.thread import title_of
from implicit_summ.summaries.digest.turns import turns_of
from implicit_summ.summaries.digest.uptake import note_uptake
from implicit_summ.text.words import words

CREDIT = (
    "Fitted to the training threads of ConvoSumm (Fabbri et al. 2021, CC BY-SA 4.0) and "
    "TweetSumm (Feigenblat et al. 2021, CDLA-Sharing-1.0), whose summaries people wrote."
)
# Counted into a sentence's length, as its speaker's name and the room that it leaves unused are.
SENTENCE_COST = 3
# In a summary of several sentences, one of them gets the credit for "the".
FUNCTION_WORD = 0.3
stem = cache(PorterStemmer().stem)


def examples(path: Path) -> Iterator[tuple[dict[str, float], float]]:
    """Each sentence's features, and its matches per word over the mean of its thread."""
    lines = path.with_suffix(".summaries.jsonl").read_text(encoding="utf-8").splitlines()
    written = {row["id"]: row["summaries"] for row in map(json.loads, lines)}
    for thread in conversations(list(implicit_summ.read(path))):
        references = [set(map(stem, words(text))) for text in written.get(thread[0].id, ())]
        turns = turns_of(thread, lambda message: point_spans(message.text))
        note_uptake(turns)
        found = list(worth.features(turns, title_of(thread)))
        # A word that many sentences hold would be in the summary anyway.
        spread = Counter(word for each, _ in found for word in set(map(stem, each.words)))
        matches = [
            sum(
                spread[word] ** -FUNCTION_WORD
                for reference in references
                for word in set(map(stem, each.words)) & reference
            )
            / (each.size + SENTENCE_COST)
            for each, _ in found
        ]
        if any(matches):
            yield from zip(
                (row for _, row in found), np.array(matches) / np.mean(matches), strict=True
            )


def fitted(paths: Sequence[Path], without: Collection[str] = ()) -> dict[str, float]:
    """Each corpus counts the same. The features in `without` get no weight."""
    corpora = [list(examples(path)) for path in paths]
    rows = [row for corpus in corpora for row, _ in corpus]
    names = [name for name in rows[0] if name not in without]
    model = PoissonRegressor(alpha=1e-4, solver="newton-cholesky").fit(
        np.array([[row[name] for name in names] for row in rows], dtype=float),
        [target for corpus in corpora for _, target in corpus],
        [1 / len(corpus) for corpus in corpora for _ in corpus],
    )
    return dict.fromkeys(rows[0], 0.0) | dict(
        zip(names, model.coef_.round(3).tolist(), strict=True)
    )


if __name__ == "__main__":
    saved = {"credit": CREDIT, "weights": fitted([Path(name) for name in sys.argv[1:]])}
    out = Path(worth.__file__).with_name(worth.WEIGHTS)
    out.write_text(json.dumps(saved, indent=1) + "\n", encoding="utf-8")
    print(f"Wrote {out}.")
