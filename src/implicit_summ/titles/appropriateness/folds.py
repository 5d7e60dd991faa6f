"""An estimator that never judges a pair by a model that trained on it.

A body's own text names its fold. So this also holds for a saved estimator that meets its training
data again, in any order and under any ids.
"""

import logging
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from implicit_summ.config.parameters import EstimatorParameters
from implicit_summ.core.errors import REDO, reporting_damage
from implicit_summ.core.progress import progress
from implicit_summ.core.version import VERSION
from implicit_summ.corpus.tables import pairs_fingerprint
from implicit_summ.store.files import new_folder
from implicit_summ.store.fingerprint import fingerprint
from implicit_summ.store.model_folder import read_manifest, write_manifest
from implicit_summ.titles.appropriateness.embedder import Embedder
from implicit_summ.titles.appropriateness.kinds import encoder_revision, fit_one, load_one
from implicit_summ.titles.appropriateness.overlap import Overlap
from implicit_summ.titles.appropriateness.scorer import KIND, SavedScorer, Scores, estimator_card

# With fewer, training does little better than counting shared words.
MIN_PAIRS = 100
_MIN_TITLES = 5
_PAIRS_AT_ONCE = 4096

logger = logging.getLogger(__name__)


@dataclass
class OutOfFold:
    """Each member trained on all folds but its own. With no members, shared words are counted."""

    members: list[SavedScorer]
    parameters: EstimatorParameters
    pairs: int
    embedder: Embedder

    @property
    def kind(self) -> str:
        return self.parameters.kind if self.members else "untrained"

    @property
    def training(self) -> dict[str, object]:
        """What its card tells."""
        return {
            "kind": self.kind,
            "pairs": self.pairs,
            **encoder_revision(self.kind, self.embedder),
        }

    @property
    def history(self) -> list[dict[str, float]]:
        """The first member's epochs, if its kind has any."""
        return getattr(self.members[0], "history", []) if self.members else []

    def score(self, texts: Sequence[str], titles: Sequence[str]) -> Scores:
        if not self.members:
            return Overlap().score(texts, titles)
        scores = np.zeros(len(texts))
        with progress("Scoring titles", len(texts), "pairs") as bar:
            for fold, rows in in_folds(texts, len(self.members)):
                sides = [texts[row] for row in rows], [titles[row] for row in rows]
                scores[rows] = self.members[fold].score(*sides)
                bar.update(len(rows))
        return scores

    def save(self, path: Path) -> None:
        content: dict[str, object] = {
            "parameters": self.parameters.model_dump(),
            "pairs": self.pairs,
        }
        content |= encoder_revision(self.kind, self.embedder)
        with new_folder(path) as folder:
            for fold, member in enumerate(self.members):
                member.save(folder / f"fold-{fold}")
            card = estimator_card(self.training)
            write_manifest(folder, KIND, content | {"members": len(self.members)}, card)

    @classmethod
    def load(cls, path: Path, device: str = "auto", work: Path | None = None) -> "OutOfFold":
        manifest = read_manifest(path, KIND)
        with reporting_damage(path):
            parameters = EstimatorParameters(**manifest["parameters"])
            embedder = Embedder(parameters.encoder, device, work, manifest.get("encoder_revision"))
            folders = [path / f"fold-{fold}" for fold in range(manifest["members"])]
            members = [load_one(folder, parameters.kind, embedder) for folder in folders]
            return cls(members, parameters, manifest["pairs"], embedder)


def load_estimator(path: Path, device: str = "auto") -> SavedScorer:
    """Open a saved estimator of any kind. The thesis's is one network, with no folds."""
    if "members" in read_manifest(path, KIND):
        return OutOfFold.load(path, device)
    return load_one(path, "attention", Embedder("", device))


def folds_of(texts: Sequence[str], count: int) -> NDArray[np.int64]:
    """By the whole body, since a form's bodies all start alike. Case and spacing do not count."""
    keys = ("".join(text.casefold().split()).encode(errors="replace") for text in texts)
    return np.array([zlib.crc32(key) % count for key in keys], dtype=np.int64)


def in_folds(texts: Sequence[str], count: int) -> Iterator[tuple[int, NDArray[np.int64]]]:
    """Batches of the texts' positions, each of one fold."""
    folds = folds_of(texts, count)
    for fold in range(count):
        rows = np.flatnonzero(folds == fold)
        for start in range(0, len(rows), _PAIRS_AT_ONCE):
            yield fold, rows[start : start + _PAIRS_AT_ONCE]


def can_learn(pairs: pd.DataFrame, parts: Sequence[pd.DataFrame]) -> bool:
    """Whether the pairs, and each part that a model trains on, are enough. If not, it warns."""
    variety = min(
        min(part["title"].str.casefold().nunique(), part["thread"].nunique()) for part in parts
    )
    if len(pairs) < MIN_PAIRS or variety < _MIN_TITLES:
        logger.warning(
            "Too few rows to learn from: %d distinct bodies with %d distinct titles, and it takes "
            "%d bodies with varied titles. The score is lexical: it counts shared words.",
            *(len(pairs), pairs["title"].nunique(), MIN_PAIRS),
        )
        return False
    return True


def train_out_of_fold(
    train: pd.DataFrame,
    parameters: EstimatorParameters,
    seed: int = 1,
    device: str = "auto",
    work: Path | None = None,
    dev: pd.DataFrame | None = None,
) -> OutOfFold:
    """`train` has the columns text, title and thread. `work` keeps each finished fold."""
    embedder = Embedder(parameters.encoder, device, work)
    pairs = distinct(train[["text", "title", "thread"]])
    folds = folds_of(list(pairs["text"]), parameters.folds)
    parts = [
        pairs[(folds != fold) | (parameters.folds == 1)][: parameters.max_pairs]
        for fold in range(parameters.folds)
    ]
    if not can_learn(pairs, parts):
        return OutOfFold([], parameters, len(pairs), embedder)
    reused = 0
    members, revision = [], encoder_revision(parameters.kind, embedder).values()
    with progress("Training the estimator", len(parts), "folds") as bar:
        for part in parts:
            key = "-".join([estimator_key(parameters, seed, part, dev), *map(str, revision)])
            kept = work and work / "estimators" / key
            if kept and kept.exists():
                reused += 1
                with reporting_damage(kept, REDO):
                    members.append(load_one(kept, parameters.kind, embedder))
            else:
                members.append(fit_one(part, dev, parameters, seed, embedder))
                if kept:
                    members[-1].save(kept)
            bar.update()
    if reused == len(parts):
        logger.info("Reusing the estimator of an earlier run on the same pairs.")
    return OutOfFold(members, parameters, len(pairs), embedder)


def estimator_key(parameters: EstimatorParameters, seed: int, *tables: pd.DataFrame | None) -> str:
    vectors = parameters.vectors
    changed = Path(vectors).stat().st_mtime_ns if vectors and Path(vectors).exists() else None
    data = [pairs_fingerprint(table) for table in tables if table is not None]
    return fingerprint(VERSION, data, parameters.model_dump(), seed, changed)


def distinct(pairs: pd.DataFrame) -> pd.DataFrame:
    """One pair for each body, in an order that owes nothing to the input's."""
    keys = [fingerprint(*pair) for pair in zip(pairs["text"], pairs["title"], strict=True)]
    ordered = pairs.assign(id=keys).sort_values("id")
    return ordered.drop_duplicates("text")
