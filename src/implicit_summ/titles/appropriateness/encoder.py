"""An estimator on a pretrained encoder, trained against in-batch and hard negatives.

The encoder stays frozen, and a small adapter on each side learns. Every fold can then use the same
vectors, which are nearly all of the cost.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
import torch
from safetensors.torch import load_file, save_file
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, normalize

from implicit_summ.nn.learner import Learner
from implicit_summ.store.files import new_folder
from implicit_summ.titles.appropriateness.embedder import Embedder
from implicit_summ.titles.appropriateness.negatives import draw_negatives
from implicit_summ.titles.appropriateness.scorer import Scores

_FILE = "adapters.safetensors"
_HIDDEN, _DROPOUT, _SHARPNESS = 512, 0.2, 15
_EPOCHS, _BATCH, _RATE = 4, 128, 1e-3
# A hard negative is the title most like the body among this many. Among all, it would often fit.
_CANDIDATES = 1024
_CALIBRATION_PARTS, _CALIBRATION_NEGATIVES = 8, 5


class Adapters(nn.Module):
    """At first they change nothing. `calibration` turns a cosine into a logit."""

    calibration: Tensor

    def __init__(self, size: int) -> None:
        super().__init__()
        self.body, self.title = _adapter(size), _adapter(size)
        self.register_buffer("calibration", torch.zeros(2))

    def forward(self, bodies: Tensor, titles: Tensor) -> tuple[Tensor, Tensor]:
        return normalize(bodies + self.body(bodies)), normalize(titles + self.title(titles))

    @torch.no_grad()
    def cosines(self, bodies: Tensor, titles: Tensor) -> Scores:
        cosines: Scores = torch.mul(*self.eval()(bodies, titles)).sum(1).double().numpy()
        return cosines


@dataclass
class EncoderEstimator:
    embedder: Embedder
    adapters: Adapters

    @classmethod
    def fit(cls, pairs: pd.DataFrame, embedder: Embedder, seed: int) -> "EncoderEstimator":
        bodies, titles = (torch.tensor(embedder.encode(list(pairs[c]))) for c in ("text", "title"))
        groups = torch.tensor(
            np.column_stack(
                [pd.factorize(c)[0] for c in (pairs["title"].str.lower(), pairs["thread"])]
            )
        )
        rng = np.random.default_rng(seed)
        torch.manual_seed(seed)
        adapters = Adapters(bodies.shape[1])
        learner = Learner(adapters, _RATE)
        held, train = np.split(rng.permutation(len(pairs)), [len(pairs) // _CALIBRATION_PARTS])
        for epoch in range(_EPOCHS):
            for pool in np.array_split(rng.permutation(train), len(train) // _CANDIDATES + 1):
                alike = _alike(groups[pool], groups[pool])
                hard = pool[
                    (bodies[pool] @ titles[pool].T).masked_fill(alike, -1).argmax(1).numpy()
                ]
                for batch in np.array_split(np.arange(len(pool)), len(pool) // _BATCH + 1):
                    rows, columns = pool[batch], np.concatenate([pool[batch], hard[batch]])
                    alike = _alike(groups[rows], groups[columns])
                    loss = _loss(adapters, bodies[rows], titles[columns], alike)
                    learner.step(loss, 1 - epoch / _EPOCHS, int(rng.integers(2**32)))
        # On its training pairs the cosines are too high, so other pairs set the scale.
        wrong = [
            draw_negatives(list(pairs["title"]), list(pairs["thread"]), rng)[held]
            for _ in range(_CALIBRATION_NEGATIVES)
        ]
        cosines = np.concatenate(
            [adapters.cosines(bodies[held], titles[r]) for r in (held, *wrong)]
        )
        line = LogisticRegression(C=100, class_weight="balanced")
        line.fit(cosines[:, None], np.arange(len(cosines)) < len(held))
        adapters.calibration[:] = torch.tensor([line.coef_[0, 0], line.intercept_[0]])
        return cls(embedder, adapters)

    def score(self, texts: Sequence[str], titles: Sequence[str]) -> Scores:
        scores: Scores = expit(self.logits(texts, titles))
        return scores

    def logits(self, texts: Sequence[str], titles: Sequence[str]) -> Scores:
        vectors = [torch.tensor(self.embedder.encode(side)) for side in (texts, titles)]
        slope, bias = self.adapters.calibration.tolist()
        logits: Scores = slope * self.adapters.cosines(*vectors) + bias
        return logits

    def save(self, path: Path) -> None:
        with new_folder(path) as folder:
            save_file(self.adapters.state_dict(), folder / _FILE)

    @classmethod
    def load(cls, path: Path, embedder: Embedder) -> "EncoderEstimator":
        weights = load_file(path / _FILE)
        adapters = Adapters(weights["body.0.weight"].shape[1])
        adapters.load_state_dict(weights)
        return cls(embedder, adapters)


def _adapter(size: int) -> nn.Sequential:
    last = nn.Linear(_HIDDEN, size)
    nn.init.zeros_(last.weight)
    nn.init.zeros_(last.bias)
    return nn.Sequential(nn.Linear(size, _HIDDEN), nn.GELU(), nn.Dropout(_DROPOUT), last)


def _alike(rows: Tensor, columns: Tensor) -> Tensor:
    """Pairs of one title or one thread are no negatives for each other."""
    return (rows[:, None] == columns[None]).any(2)


def _loss(adapters: Adapters, bodies: Tensor, titles: Tensor, alike: Tensor) -> Iterator[Tensor]:
    """The first titles are the bodies' own, in their order."""
    bodies, titles = adapters(bodies, titles)
    logits = (_SHARPNESS * bodies @ titles.T).masked_fill(alike.fill_diagonal_(False), -torch.inf)
    true = torch.arange(len(bodies))
    yield cross_entropy(logits, true) + cross_entropy(logits[:, true].T, true)
