"""How each kind of estimator is trained and opened. The default kind never imports torch."""

from pathlib import Path
from pkgutil import resolve_name

import pandas as pd

from implicit_summ.config.parameters import EstimatorParameters
from implicit_summ.titles.appropriateness.embedder import Embedder
from implicit_summ.titles.appropriateness.lexical import LexicalEstimator
from implicit_summ.titles.appropriateness.scorer import SavedScorer

_ON_AN_ENCODER = {
    "encoder": "implicit_summ.titles.appropriateness.encoder:EncoderEstimator",
    "combined": "implicit_summ.titles.appropriateness.combined:CombinedEstimator",
}
_DEVELOPMENT_PARTS = 10


def fit_one(
    train: pd.DataFrame,
    dev: pd.DataFrame | None,
    parameters: EstimatorParameters,
    seed: int,
    embedder: Embedder,
) -> SavedScorer:
    """Only the thesis's network needs `dev`. Without any, it sets a tenth of its pairs aside."""
    if parameters.kind == "lexical":
        return LexicalEstimator.fit(train, seed)
    if parameters.kind in _ON_AN_ENCODER:
        fitted: SavedScorer = resolve_name(_ON_AN_ENCODER[parameters.kind]).fit(
            train, embedder, seed
        )
        return fitted
    from implicit_summ.titles.appropriateness.training import train_estimator

    if dev is None:
        cut = len(train) // _DEVELOPMENT_PARTS
        dev, train = train[:cut], train[cut:]
        dev = dev.assign(annotations=pd.Series([()] * cut, index=dev.index))
    return train_estimator(train, dev, parameters, seed, embedder.device)


def encoder_revision(kind: str, embedder: Embedder) -> dict[str, str | None]:
    """What a saved estimator and a kept fold depend on, beside their parameters."""
    return {"encoder_revision": embedder.revision} if kind in _ON_AN_ENCODER else {}


def load_one(path: Path, kind: str, embedder: Embedder) -> SavedScorer:
    loaded: SavedScorer
    if kind == "lexical":
        loaded = LexicalEstimator.load(path)
    elif kind in _ON_AN_ENCODER:
        loaded = resolve_name(_ON_AN_ENCODER[kind]).load(path, embedder)
    else:
        from implicit_summ.titles.appropriateness.estimator import Estimator

        loaded = Estimator.load(path, embedder.device)
    return loaded
