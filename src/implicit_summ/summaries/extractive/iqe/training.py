"""Training of IQE: tell a post's true reply from a random one, seeing few of its sentences."""

import logging
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
import torch
from sklearn.metrics import f1_score
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from implicit_summ.config.parameters import IqeParameters
from implicit_summ.core.errors import REDO, reporting_damage
from implicit_summ.core.progress import progress
from implicit_summ.nn.device import pick_device
from implicit_summ.nn.learner import Learner
from implicit_summ.nn.vectors import skip_gram
from implicit_summ.store.checkpoint import Checkpoints
from implicit_summ.store.files import new_folder, read_json, write_json
from implicit_summ.summaries.extractive.iqe.model import FIRST_WORD, Iqe
from implicit_summ.summaries.extractive.iqe.network import Network, Text
from implicit_summ.summaries.extractive.iqe.tokens import Tokens, tokenised
from implicit_summ.text.sentences import split_sentences

# The reply F1 has levelled off when an epoch adds less than this.
_LEVEL = 0.005
# At chance the F1 jumps about, which is no levelling off.
_ABOVE_CHANCE = 0.6
_SUMMARY_SENTENCES = 3

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Pairs:
    posts: Sequence[Tokens]
    replies: Sequence[Tokens]
    threads: Sequence[str]


@dataclass(frozen=True)
class Epoch:
    """`extracting` is false while the Predictor is pre-trained on whole posts."""

    epoch: int
    extracting: bool
    loss: float
    dev_f1: float
    dev_accuracy: float


class ReplyTask:
    """Pairs in numbers, to be served in batches with their negatives."""

    def __init__(self, model: Iqe, pairs: Pairs) -> None:
        limit = model.parameters.max_sentences
        self.posts: list[Text] = [model.numbered(text[:limit]) for text in pairs.posts]
        self.replies: list[Text] = [model.numbered(text[:limit]) for text in pairs.replies]
        self.threads, self.size = np.array(pairs.threads), model.parameters.batch_size
        self.network = model.network

    def batches(
        self, rng: np.random.Generator
    ) -> Iterator[tuple[list[int], list[tuple[int, int]]]]:
        """Rows, and pairs of places among them: the true ones, then a false one for each.

        A batch is a random draw, so another thread's reply in it is a random reply, and one that
        is already encoded.
        """
        order = rng.permutation(len(self.posts))
        for rows in np.array_split(order, -(-len(order) // self.size)):
            others = self.threads[rows][:, None] != self.threads[rows]
            if others.any():
                false = (rng.random(others.shape) * others).argmax(1).tolist()
                yield rows.tolist(), [*enumerate(range(len(rows))), *enumerate(false)]

    def logits(self, rows: list[int], pairs: list[tuple[int, int]], picks: int | None) -> Tensor:
        texts = [[side[row] for row in rows] for side in (self.posts, self.replies)]
        logits: Tensor = self.network(*texts, pairs, picks)
        return logits

    def loss(
        self, rows: list[int], pairs: list[tuple[int, int]], picks: int | None
    ) -> Iterator[Tensor]:
        logits = self.logits(rows, pairs, picks)
        true = torch.arange(len(pairs), device=logits.device) < len(rows)
        yield binary_cross_entropy_with_logits(logits, true.float())

    @torch.no_grad()
    def assess(self, picks: int | None) -> tuple[float, float]:
        """F1 and accuracy, with the same negatives every time."""
        self.network.eval()
        true, found = [], []
        for rows, pairs in self.batches(np.random.default_rng(0)):
            true += [post == reply for post, reply in pairs]
            found += (self.logits(rows, pairs, picks) > 0).tolist()
        return float(f1_score(true, found)), float(np.mean(np.equal(true, found)))


def token_pairs(
    rows: pd.DataFrame,
    max_sentences: int,
    names_model: str | None = None,
    kept_names: Path | None = None,
    cluster: str | None = None,
) -> Pairs:
    """From rows of the table that `reply_inputs` gives. The last three are as for `tokenised`."""
    sides = (rows["sentences"], map(split_sentences, rows["text"]))
    texts = [list(text[:max_sentences]) for side in sides for text in side]
    tokens = tokenised(texts, names_model, kept_names, cluster)
    return Pairs(tokens[: len(rows)], tokens[len(rows) :], list(rows["thread"]))


def reply_figures(model: Iqe, pairs: Pairs) -> dict[str, float]:
    """How well the Predictor tells true replies from three picks."""
    f1, accuracy = ReplyTask(model, pairs).assess(_SUMMARY_SENTENCES)
    return {"f1": f1, "accuracy": accuracy}


def train_iqe(
    train: Pairs,
    dev: Pairs,
    parameters: IqeParameters,
    folder: Path,
    names_model: str | None = None,
    seed: int = 1,
    device: str = "auto",
) -> tuple[list[Iqe], list[Epoch]]:
    """The model after each epoch with the Extractor on, and the record of all epochs.

    `folder` keeps them, and a training that it holds part of goes on from there.
    """
    checkpoints = Checkpoints(folder, Epoch)
    history = list(checkpoints.rounds)
    if len(history) < parameters.epochs:
        model = untrained(train, parameters, names_model, seed, with_vectors=not history)
        learner = Learner(model.network.to(pick_device(device)), parameters.learning_rate, 0)
        if history:
            checkpoints.load_into(learner.load)
        tasks = ReplyTask(model, train), ReplyTask(model, dev)
        while len(history) < parameters.epochs:
            history.append(_epoch(*tasks, learner, history, parameters, seed))
            model.epoch = len(history)
            if history[-1].extracting:
                with new_folder(folder / str(model.epoch)) as new:
                    write_json(new / "settings.json", model.save(new))
            checkpoints.record(history[-1], learner.save)
    kept = [folder / str(each.epoch) for each in history if each.extracting]
    with reporting_damage(folder, REDO):
        return [Iqe.load(each, read_json(each / "settings.json"), device) for each in kept], history


def extractor_is_on(history: Sequence[Epoch], parameters: IqeParameters) -> bool:
    """Pre-training ends when the reply F1 levels off, and takes at most half of the epochs."""
    if not parameters.pretraining or len(history) >= parameters.epochs // 2:
        return True
    if len(history) < 2:
        return False
    before, last = history[-2:]
    level = last.dev_f1 - before.dev_f1 < _LEVEL and last.dev_accuracy > _ABOVE_CHANCE
    return last.extracting or level


def _epoch(
    train: ReplyTask,
    dev: ReplyTask,
    learner: Learner,
    history: list[Epoch],
    parameters: IqeParameters,
    seed: int,
) -> Epoch:
    number, extracting = len(history) + 1, extractor_is_on(history, parameters)
    rng, losses = np.random.default_rng([seed, number]), []
    with progress(f"IQE, epoch {number} of {parameters.epochs}", len(train.posts), "pairs") as bar:
        for rows, pairs in train.batches(rng):
            picks = int(rng.integers(1, parameters.max_picks + 1)) if extracting else None
            losses.append(learner.step(train.loss(rows, pairs, picks), 1, int(rng.integers(2**32))))
            bar.update(len(rows))
    f1, accuracy = dev.assess(_SUMMARY_SENTENCES if extracting else None)
    logger.info(
        "IQE, epoch %d: reply F1 %.3f%s.", number, f1, "" if extracting else " on whole posts"
    )
    return Epoch(number, extracting, float(np.mean(losses)), f1, accuracy)


def untrained(
    train: Pairs, parameters: IqeParameters, names_model: str | None, seed: int, with_vectors: bool
) -> Iqe:
    # A post with many replies counts once.
    texts = list(
        dict.fromkeys(
            tuple(word for sentence in text[: parameters.max_sentences] for word in sentence)
            for text in (*train.posts, *train.replies)
        )
    )
    counts = Counter(word for text in texts for word in text)
    # Words seen once train the unknown word's vector.
    common = counts.most_common(parameters.vocabulary_size)
    vocabulary = [word for word, count in common if count > 1] or list(counts)
    torch.manual_seed(seed)
    network = Network(FIRST_WORD + len(vocabulary), parameters)
    if with_vectors:
        vectors = skip_gram(texts, vocabulary, parameters.embedding_size, seed)
        # Skip-gram vectors of a small corpus all point one way, which hides their differences.
        vectors = (vectors - vectors.mean(0)) / max(float(vectors.std(0).mean()), 1e-6)
        network.encoder.embedding.weight.data[FIRST_WORD:] = torch.from_numpy(vectors)
    return Iqe(network, vocabulary, parameters, names_model)
