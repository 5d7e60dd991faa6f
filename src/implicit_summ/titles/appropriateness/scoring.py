"""From pairs and parameters to the table of scores that a curriculum sorts by."""

import logging
from pathlib import Path

import numpy as np
import pandas as pd

from implicit_summ.config.parameters import COLUMN, Parameters
from implicit_summ.core.errors import REDO, reporting_damage
from implicit_summ.corpus.tables import of_split
from implicit_summ.titles.appropriateness.column import column_scores
from implicit_summ.titles.appropriateness.folds import estimator_key, train_out_of_fold
from implicit_summ.titles.appropriateness.scorer import SavedScorer
from implicit_summ.titles.appropriateness.scores import score_pairs

logger = logging.getLogger(__name__)


def pair_scores(pairs: pd.DataFrame, parameters: Parameters, work: Path) -> pd.DataFrame:
    """Id, split, the usual scores and `curriculum.score`. `work` keeps what takes long."""
    scores = score_pairs(pairs, fitted_estimator(pairs, parameters, work))
    return with_asked_score(scores, pairs, parameters, work)


def fitted_estimator(pairs: pd.DataFrame, parameters: Parameters, work: Path) -> SavedScorer:
    """Runs that differ only in the curriculum or the generator share one estimator."""
    settings, seed, device = parameters.estimator, parameters.seed, parameters.device
    train, dev = of_split(pairs, "train"), of_split(pairs, "dev")
    if (settings.kind, settings.folds) != ("attention", 1):
        return train_out_of_fold(train, settings, seed, device, work, dev)
    from implicit_summ.titles.appropriateness import training
    from implicit_summ.titles.appropriateness.estimator import Estimator

    kept = work / "estimators" / estimator_key(settings, seed, pairs)
    if kept.exists():
        logger.info("Reusing the estimator of an earlier run on the same pairs.")
    else:
        training.train_estimator(train, dev, settings, seed, device).save(kept)
    with reporting_damage(kept, REDO):
        network: SavedScorer = Estimator.load(kept, device)
    return network


def scores_needed(parameters: Parameters) -> list[str]:
    """`curriculum.score`, after any that it is made of."""
    score = parameters.curriculum.score
    return [*parameters.scores.combine, score] if score == "combined" else [score]


def with_asked_score(
    scores: pd.DataFrame, pairs: pd.DataFrame, parameters: Parameters, work: Path
) -> pd.DataFrame:
    scores = scores.copy()
    for name in scores_needed(parameters):
        if name == "entailment":
            scores[name] = _entailment(of_split(pairs, "train"), parameters, work)
        elif name == "random":
            scores[name] = np.random.default_rng([parameters.seed, len(pairs)]).random(len(pairs))
        elif name == "combined":
            # Ranks, since the scores' scales have nothing in common.
            parts = of_split(scores, "train")[parameters.scores.combine]
            scores[name] = parts.rank(pct=True).mean(axis=1)
        elif name.startswith(COLUMN):
            scores[name] = column_scores(pairs, name)
    return scores


def _entailment(pairs: pd.DataFrame, parameters: Parameters, work: Path) -> "pd.Series[float]":
    from implicit_summ.titles.appropriateness.entailment import Entailment

    model = Entailment(parameters.scores, parameters.device, work / "entailment.sqlite")
    return pd.Series(model.score(list(pairs["text"]), list(pairs["title"])), index=pairs.index)
