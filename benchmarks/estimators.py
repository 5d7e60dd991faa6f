"""Every estimator beside tf-idf cosine: shuffled titles, swapped titles and correlations.

It reads the title pairs that `kedro run --pipeline=ingest --env=NAME` left. The output holds
figures only, and a part that it already holds is not measured again.
"""

import argparse
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.cluster import KMeans
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import f1_score, precision_recall_curve, roc_auc_score
from sklearn.preprocessing import normalize

from implicit_summ.config.parameters import EstimatorParameters, ScoreParameters
from implicit_summ.corpus.splits import fixed_subset
from implicit_summ.corpus.tables import of_split
from implicit_summ.store.files import read_json, write_json
from implicit_summ.text.words import words
from implicit_summ.titles.appropriateness.assessment import TitleQuiz
from implicit_summ.titles.appropriateness.entailment import Entailment
from implicit_summ.titles.appropriateness.folds import train_out_of_fold
from implicit_summ.titles.appropriateness.overlap import Overlap
from implicit_summ.titles.appropriateness.scorer import Scorer, Scores
from implicit_summ.titles.appropriateness.scores import score_pairs

KINDS = ("tfidf", "untrained", "lexical", "encoder", "combined", "attention", "entailment")
SWAPPED, TOPICS, DRAWS = 0.2, 30, 300
# Entailment is a hundred times slower than the others.
ENTAILMENT_PAIRS, CORRELATED_PAIRS = 300, 1000


class Cosine:
    def __init__(self, train: pd.DataFrame) -> None:
        self.weights = TfidfVectorizer(analyzer=words, sublinear_tf=True)
        self.weights.fit(train["text"] + " " + train["title"])

    def score(self, texts: Sequence[str], titles: Sequence[str]) -> Scores:
        product = self.weights.transform(texts).multiply(self.weights.transform(titles))
        return np.asarray(product.sum(1)).ravel()


def scorer(kind: str, pairs: pd.DataFrame, work: Path) -> Scorer:
    train = of_split(pairs, "train")
    if kind == "tfidf":
        return Cosine(train)
    if kind == "untrained":
        return Overlap()
    if kind == "entailment":
        return Entailment(ScoreParameters(), kept=work / "entailment.sqlite")
    # The thesis's network is tested as the thesis has it: one model.
    parameters = EstimatorParameters(kind=kind, **({"folds": 1} if kind == "attention" else {}))
    return train_out_of_fold(train, parameters, work=work, dev=of_split(pairs, "dev"))


def trial(model: Scorer, pairs: pd.DataFrame, kind: str) -> tuple[Scores, np.ndarray, np.ndarray]:
    """The scores, which of them are of true pairs, and the body of each."""
    titles = [[title] for title in pairs["title"]] if kind == "subject" else pairs["annotations"]
    made = TitleQuiz(model, pairs, list(map(list, titles)))
    scores = model.score(made.texts, made.titles)
    return scores, np.arange(len(scores)) < len(made.owners), np.tile(made.owners, 2)


def shuffled(model: Scorer, peer: Scorer, pairs: pd.DataFrame, dev: Any, kind: str) -> Any:
    scores, true, owners = trial(model, pairs, kind)
    theirs, rng = trial(peer, pairs, kind)[0], np.random.default_rng(0)

    def less_error(weights: Any = None) -> float:
        errors = [1 - roc_auc_score(true, one, sample_weight=weights) for one in (scores, theirs)]
        return 1 - errors[0] / errors[1]

    size = len(pairs)
    drawn = [np.bincount(rng.integers(size, size=size), minlength=size) for _ in range(DRAWS)]
    figures = {
        "bodies": size,
        "auroc": roc_auc_score(true, scores),
        "less_error": less_error(),
        "less_error_interval": np.percentile([less_error(n[owners]) for n in drawn], [2.5, 97.5]),
        "f1_at_half": f1_score(true, scores >= 0.5),
        "mean_true_score": scores[true].mean(),
    }
    if dev is not None:
        dev_scores, dev_true, _ = trial(model, dev, kind)
        precision, recall, cuts = precision_recall_curve(dev_true, dev_scores)
        cut = cuts[np.argmax((precision * recall / (precision + recall + 1e-12))[:-1])]
        figures |= {"dev_threshold": cut, "f1_at_dev_threshold": f1_score(true, scores >= cut)}
    return figures


def topics_of(pairs: pd.DataFrame) -> np.ndarray:
    weights = TfidfVectorizer(stop_words="english", sublinear_tf=True, min_df=2)
    vectors = TruncatedSVD(100, random_state=0).fit_transform(weights.fit_transform(pairs["text"]))
    return KMeans(TOPICS, random_state=0).fit_predict(normalize(vectors))


def swapped(pairs: pd.DataFrame, topics: np.ndarray) -> tuple[list[str], np.ndarray]:
    """A fifth of the titles, passed round within each topic; and which of them changed."""
    rng, titles = np.random.default_rng(0), pairs["title"].to_numpy(copy=True)
    chosen = rng.permutation(len(pairs))[: round(SWAPPED * len(pairs))]
    for topic in np.unique(topics):
        rows = chosen[topics[chosen] == topic]
        titles[rows] = titles[np.roll(rows, 1)]
    return list(titles), titles != pairs["title"].to_numpy()


def precisions(pairs: pd.DataFrame, score: Callable[[list[str]], Any]) -> dict[str, Any]:
    """The share of swapped titles among the lowest 5%, 10% and 20%. Ties fall at random."""
    figures = {}
    for name, topics in (
        ("random", np.zeros(len(pairs))),
        ("one_topic", pairs["topic"].to_numpy()),
    ):
        titles, changed = swapped(pairs, topics)
        order = np.lexsort((np.random.default_rng(1).random(len(pairs)), score(titles)))
        figures[name] = {
            f"lowest_{percent}": changed[order[: len(pairs) * percent // 100]].mean()
            for percent in (5, 10, 20)
        }
    return figures


def measure(kind: str, pairs: pd.DataFrame, split: str, work: Path) -> dict[str, Any]:
    started = time.process_time()
    model = scorer(kind, pairs, work)
    figures: dict[str, Any] = {"training_seconds": time.process_time() - started}
    slow = kind == "entailment"
    tested = fixed_subset(of_split(pairs, split), ENTAILMENT_PAIRS if slow else None)
    dev, peer = None if slow else of_split(pairs, "dev"), Cosine(of_split(pairs, "train"))
    figures["subject"] = shuffled(model, peer, tested, dev, "subject")
    if all(map(len, tested["annotations"])):
        figures["annotations"] = shuffled(model, peer, tested, dev, "annotations")
    if not slow:
        texts = list(tested["text"])
        figures["swapped"] = precisions(tested, lambda titles: model.score(texts, titles))
    return figures


def correlations(pairs: pd.DataFrame, work: Path) -> dict[str, Any]:
    train = of_split(pairs, "train")
    some = fixed_subset(train, CORRELATED_PAIRS)
    entailed = scorer("entailment", pairs, work).score(list(some["text"]), list(some["title"]))
    figures = {}
    for kind in ("lexical", "attention"):
        table = score_pairs(train, scorer(kind, pairs, work)).drop(columns=["id", "split"])
        table["entailment"] = pd.Series(entailed, index=some.index)
        figures[kind] = table.corr()["appropriateness"].drop("appropriateness").to_dict()
    return figures


def rounded(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: rounded(part) for key, part in value.items()}
    return np.round(value, 4).tolist()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", help="the `name` of the ingest run")
    parser.add_argument("--split", choices=("dev", "test"), default="test")
    parser.add_argument("--parts", nargs="+", default=[*KINDS, "correlations"])
    parser.add_argument("--out", type=Path, default=Path("results"))
    arguments = parser.parse_args()
    name, work = arguments.name, Path("data/work", arguments.name)
    work.mkdir(parents=True, exist_ok=True)
    pairs = pd.read_parquet(max(Path("data/03_primary", name).glob("title_pairs.parquet/*/*")))
    pairs["topic"] = topics_of(pairs)
    out = arguments.out / f"estimators_{name}{'_dev' * (arguments.split == 'dev')}.json"
    for part in arguments.parts:
        if out.exists() and part in read_json(out):
            continue
        if part == "correlations":
            figures = correlations(pairs, work)
        else:
            figures = measure(part, pairs, arguments.split, work)
        print(part, rounded(figures), flush=True)
        write_json(out, (read_json(out) if out.exists() else {}) | {part: rounded(figures)})


if __name__ == "__main__":
    main()
