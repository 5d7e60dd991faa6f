"""The stage loop: train, validate, then keep the weights or return to the last kept ones."""

import logging
import math
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from implicit_summ.config.parameters import CurriculumParameters
from implicit_summ.core.generator import Example, Generator
from implicit_summ.core.progress import progress
from implicit_summ.nn.batching import shuffled_batches
from implicit_summ.store.checkpoint import Checkpoints
from implicit_summ.titles.curriculum.checkpoint import Round
from implicit_summ.titles.curriculum.plan import Plan

logger = logging.getLogger(__name__)


def train_by_curriculum(
    generator: Generator,
    examples: Sequence[Example],
    scores: Sequence[float],
    validate: Callable[[], float],
    parameters: CurriculumParameters,
    seed: int,
    folder: Path,
    on_round: Callable[[Sequence[Round]], None] = lambda rounds: None,
) -> list[Round]:
    """Leave the generator with the last weights that were kept, and return every round.

    Training goes on from a checkpoint in `folder`, which must be of the same data and
    parameters. `on_round` gets the rounds up to each one, those of the checkpoint included.
    """
    plan = Plan(scores, parameters, seed)
    checkpoint = Checkpoints(folder, Round)
    if checkpoint.rounds:
        logger.info("Going on from the checkpoint at %d examples.", checkpoint.rounds[-1].seen)
        checkpoint.load_into(generator.load_state)
        for count in range(len(checkpoint.rounds)):
            on_round(checkpoint.rounds[: count + 1])
    while (upcoming := _next_round(checkpoint.rounds, plan)) is not None:
        stage, epoch = upcoming
        started = time.monotonic()
        seen = checkpoint.rounds[-1].seen if checkpoint.rounds else 0
        drawn = [examples[position] for position in plan.positions(stage, epoch)]
        rng = np.random.default_rng([seed, stage, epoch, seen])
        lengths = generator.lengths([example.source for example in drawn])
        losses = []
        with progress(f"Stage {stage} of {plan.stages}", len(drawn), "examples") as bar:
            for batch in shuffled_batches(lengths, parameters.batch_size, rng):
                # The rate at the batch's middle is never zero, so no batch is wasted.
                share = plan.rate_share(seen + len(batch) / 2)
                step_seed = int(rng.integers(2**32))
                losses.append(generator.learn([drawn[row] for row in batch], share, step_seed))
                seen += len(batch)
                bar.update(len(batch))
        score = validate()
        best = max((done.dev_rouge1 for done in checkpoint.rounds), default=-math.inf)
        seconds = time.monotonic() - started
        fell = score < best - parameters.tolerance
        done = Round(stage, epoch, seen, losses, score, score > best, fell, seconds)
        checkpoint.record(done, generator.save_state)
        if fell:
            checkpoint.load_into(generator.load_state)
        _tell(checkpoint.rounds, plan.stages, parameters.budget)
        on_round(checkpoint.rounds)
    return checkpoint.rounds


def _next_round(rounds: Sequence[Round], plan: Plan) -> tuple[int, int] | None:
    """The stopping rule: a stage goes on for as long as each epoch brings a gain."""
    if not rounds:
        return 1, 1
    last = rounds[-1]
    if last.gained and last.epoch < plan.max_rounds:
        return last.stage, last.epoch + 1
    return (last.stage + 1, 1) if last.stage < plan.stages else None


def _tell(rounds: Sequence[Round], stages: int, budget: int | None) -> None:
    last = rounds[-1]
    line = f"Stage {last.stage} of {stages}, {last.seen} examples seen: development ROUGE-1 "
    line += f"{last.dev_rouge1:.3f}, {'rolled back' if last.rolled_back else 'kept'}."
    if budget is not None and last.seen < budget:
        left = sum(done.seconds for done in rounds) * (budget / last.seen - 1)
        line += f" About {math.ceil(left / 60)} min of training left."
    logger.info(line)
