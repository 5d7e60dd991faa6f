"""Training of the estimator: each pair against a fresh random negative in every epoch."""

import copy
import logging
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from implicit_summ.config.parameters import EstimatorParameters
from implicit_summ.core.progress import progress
from implicit_summ.corpus.splits import fixed_subset
from implicit_summ.corpus.tables import references_of
from implicit_summ.nn.batching import shuffled_batches
from implicit_summ.nn.device import pick_device
from implicit_summ.nn.learner import Learner
from implicit_summ.nn.vectors import glove, skip_gram
from implicit_summ.text.words import words
from implicit_summ.titles.appropriateness.assessment import TitleQuiz
from implicit_summ.titles.appropriateness.estimator import Estimator
from implicit_summ.titles.appropriateness.negatives import draw_negatives
from implicit_summ.titles.appropriateness.network import Network
from implicit_summ.titles.appropriateness.vocabulary import FIRST_WORD, UNKNOWN, Vocabulary

logger = logging.getLogger(__name__)


def train_estimator(
    train: pd.DataFrame,
    dev: pd.DataFrame,
    parameters: EstimatorParameters,
    seed: int = 1,
    device: str = "auto",
) -> Estimator:
    """Keep the epoch with the best development F1: later ones memorise the bad pairs."""
    train, dev = fixed_subset(train, parameters.max_pairs), fixed_subset(dev, parameters.max_pairs)
    estimator = _untrained(train, parameters, seed)
    network = estimator.network.to(pick_device(device))
    learner = Learner(network, parameters.learning_rate, weight_decay=0)
    quiz = TitleQuiz(estimator, dev, references_of(dev))
    texts = estimator.encode_texts(list(train["text"]))
    titles = estimator.encode_titles(list(train["title"]))
    rng = np.random.default_rng(seed)
    best, best_weights = (-1.0, -1.0), {}
    with progress("Training the estimator", parameters.epochs * len(train), "pairs") as bar:
        for epoch in range(1, parameters.epochs + 1):
            wrong = draw_negatives(list(train["title"]), list(train["thread"]), rng)
            order = rng.permutation(len(train))
            losses = []
            for batch in shuffled_batches(
                [len(texts[row]) for row in order], parameters.batch_size, rng
            ):
                rows = order[batch]
                loss = _loss(
                    estimator,
                    [texts[row] for row in rows] * 2,
                    [titles[row] for row in (*rows, *wrong[rows])],
                )
                losses.append(learner.step(loss, 1.0, int(rng.integers(2**32))))
                bar.update(len(batch))
            figures, _ = quiz.run()
            f1, auroc = figures["f1"], figures["auroc"]
            estimator.history.append(
                {"epoch": epoch, "loss": float(np.mean(losses)), "dev_f1": f1, "dev_auroc": auroc}
            )
            if (f1, auroc) > best:
                best, best_weights = (f1, auroc), copy.deepcopy(network.state_dict())
    network.load_state_dict(best_weights)
    logger.info("Estimator: development F1 %.3f, AUROC %.3f.", *best)
    return estimator


def _loss(estimator: Estimator, texts: list[Tensor], titles: list[Tensor]) -> Iterator[Tensor]:
    """The first half of the batch holds the true pairs."""
    logits = estimator.logits(texts, titles)
    true = torch.arange(len(logits), device=logits.device) < len(logits) // 2
    yield binary_cross_entropy_with_logits(logits, true.float())


def _untrained(train: pd.DataFrame, parameters: EstimatorParameters, seed: int) -> Estimator:
    texts = [
        words(title) + words(text)[: parameters.max_words]
        for title, text in zip(train["title"], train["text"], strict=True)
    ]
    vocabulary = Vocabulary.of(texts, parameters.vocabulary_size)
    known, size = list(vocabulary.counts), parameters.embedding_size
    if parameters.vectors is None:
        vectors = skip_gram(texts, known, size, seed)
    else:
        vectors = glove(Path(parameters.vectors), known, size, seed)
    torch.manual_seed(seed)
    network = Network(vocabulary.rarities(), parameters)
    # As in Parikh et al., the vectors have unit length and stay fixed; their projection learns.
    # Centring comes first, since skip-gram vectors of a small corpus all point one way.
    weight = network.embedding.weight.requires_grad_(False)
    weight[FIRST_WORD:] = torch.from_numpy(vectors - vectors.mean(0))
    weight[UNKNOWN:] = torch.nn.functional.normalize(weight[UNKNOWN:], dim=1)
    return Estimator(network, vocabulary, parameters)
