"""Fit the digest's request model to Parakweet's training sentences, and write it into the package.

    python scripts/fit_requests.py PARAKWEET/train.jsonl

Each line of the file has a sentence's `text`, and `request`, which is true or false.
"""

import json
import re
import sys
from collections import Counter
from pathlib import Path

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from implicit_summ.summaries.digest import requests

CREDIT = (
    "Fitted to the Email Intent Data Set of Parakweet Labs, whose sentences people marked: "
    "github.com/ParakweetLabs/EmailIntentDataSet, Apache-2.0."
)
# These three were chosen by five-fold cross-validation on the training sentences.
FEWEST_FOR_A_WORD, FEWEST_FOR_A_FEATURE, INVERSE_PENALTY = 6, 3, 0.15
SMALLEST_WEIGHT = 0.02
NAME_OR_ADDRESS = re.compile(r"\S*[@/]\S*|\w+(?:\.\w+)+|\b(?!I\b)[A-Z][\w']*|\d+")


def common_words(sentences: list[str]) -> set[str]:
    """Those that many sentences hold in lower case, and that are more often so than not."""
    lower = Counter(
        word
        for text in sentences
        for word in set(requests.tokens_of(NAME_OR_ADDRESS.sub("", text)))
    )
    every = Counter(word for text in sentences for word in set(requests.tokens_of(text)))
    return {word for word, n in lower.items() if n >= FEWEST_FOR_A_WORD and 4 * n > every[word]}


def main(path: str) -> None:
    rows = [json.loads(line) for line in Path(path).read_text(encoding="utf-8").splitlines()]
    marked = np.array([row["request"] for row in rows])
    common = common_words([row["text"] for row in rows])
    found = [requests.features(row["text"], common) for row in rows]
    counts = Counter(name for names in found for name in names)
    vectorizer = DictVectorizer()
    table = vectorizer.fit_transform(
        [{name: 1 for name in names if counts[name] >= FEWEST_FOR_A_FEATURE} for names in found]
    )
    # A feature that tells the two kinds apart is penalised less (Wang and Manning 2012).
    shares = [(1 + table[side].sum(0).A1) / side.sum() for side in (marked, ~marked)]
    scale = 0.5 + abs(np.log(shares[0] / shares[1]))
    model = LogisticRegression(C=INVERSE_PENALTY, solver="liblinear", random_state=0)
    model.fit(table.multiply(scale).tocsr(), marked)
    weights = zip(vectorizer.feature_names_, model.coef_[0] * scale, strict=True)
    saved = {
        "credit": CREDIT,
        "bias": round(model.intercept_[0], 2),
        "common": sorted(common),
        "weights": {
            name: round(value, 2) for name, value in weights if abs(value) >= SMALLEST_WEIGHT
        },
    }
    out = Path(requests.__file__).with_name(requests.WEIGHTS)
    out.write_text(json.dumps(saved, separators=(",", ":")) + "\n", encoding="utf-8")
    print(f"Wrote {len(saved['weights'])} weights over {len(common)} words to {out}.")


if __name__ == "__main__":
    main(*sys.argv[1:])
