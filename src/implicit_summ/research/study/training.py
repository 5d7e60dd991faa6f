"""Running one cell. Its arguments and its results are plain data, so any process can do it."""

import gc
import shutil
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import pandas as pd

from implicit_summ.core.errors import UserError
from implicit_summ.corpus.inputs import model_inputs
from implicit_summ.corpus.splits import fixed_subset
from implicit_summ.corpus.tables import of_split
from implicit_summ.research.ran_on import ran_on
from implicit_summ.research.study.cell import Cell, Record
from implicit_summ.research.study.keys import data_fingerprint
from implicit_summ.research.study.records import make_record
from implicit_summ.store.files import private_folder
from implicit_summ.store.hub import revision_of
from implicit_summ.titles.curriculum.checkpoint import Round

OnRound = Callable[[Sequence[Round]], None]
Finished = tuple[Record, pd.DataFrame, list[Round]]
# Seeds differ in their training, not in the order that they are given.
_SCORING_SEED = 1


def check_cell(cell: Cell, pairs: pd.DataFrame) -> None:
    """Refuse a mistake that would otherwise show only when the cell's turn came, hours later."""
    from implicit_summ.titles.checks import check_training

    try:
        check_training(pairs, cell.parameters, scored=cell.score is not None)
    except UserError as error:
        raise UserError(f"Block '{cell.blocks[0]}': {error}") from error


def run_cell(
    cell: Cell,
    pairs: pd.DataFrame,
    shared: Path,
    checkpoints: Path,
    on_round: OnRound = lambda rounds: None,
) -> tuple[Record, pd.DataFrame]:
    """Train and score the cell. Returns its record, and its titles with their ids and scores.

    `shared` keeps what the cells of a corpus reuse. `checkpoints` is the cell's own folder, for
    the caller to remove once the record is safe.
    """
    from implicit_summ.evaluation.results import example_scores
    from implicit_summ.evaluation.rouge import Rouge
    from implicit_summ.titles.training import train_titler

    parameters = cell.parameters
    private_folder(shared)
    scores = _scores(cell, pairs, shared)
    inputs = model_inputs(pairs, parameters, shared / "names.sqlite")
    titler, rounds = train_titler(inputs, scores, parameters, checkpoints, on_round, pairs)
    started = time.monotonic()
    scored = fixed_subset(of_split(pairs, cell.split), parameters.evaluation.test_examples)
    guard = parameters.evaluation.guard
    outputs = {cell.name: titler.titles(list(scored["text"]), cut=False, guard=guard)}
    examples = example_scores(scored, outputs, Rouge(parameters.evaluation.stemming))
    seconds, precision = time.monotonic() - started, titler.training["precision"]
    used = ran_on(parameters.device) | {
        "model_revision": revision_of(parameters.generator.model),
        "pairs": pairs["split"].value_counts().to_dict(),
    }
    record = make_record(cell, data_fingerprint(pairs), rounds, examples, precision, seconds, used)
    return record, examples


def cell_on_worker(given: tuple[Cell, pd.DataFrame]) -> Finished:
    """As `run_cell`, on a Dask worker, which needs no file of the machine that leads the study."""
    from distributed import get_worker

    from implicit_summ.nn.device import own_gpu

    cell, pairs = given
    # A worker that asked the cluster to mask its names would wait for itself.
    cell = replace(cell, parameters=cell.parameters.model_copy(update={"cluster": None}))
    work = Path(get_worker().local_directory, "implicit-summ")
    rounds: list[Round] = []
    with own_gpu(cell.parameters.device):
        try:
            record, titles = run_cell(
                cell,
                pairs,
                work / "corpora" / cell.corpus,
                work / "checkpoints",
                lambda so_far: rounds.append(so_far[-1]),
            )
        finally:
            shutil.rmtree(work / "checkpoints", ignore_errors=True)
            free_memory()
    return record, titles, rounds


def free_memory() -> None:
    """A model and its optimiser refer to each other, so only the collector frees them."""
    import torch

    gc.collect()
    if torch.cuda.is_initialized():
        torch.cuda.empty_cache()


def _scores(cell: Cell, pairs: pd.DataFrame, shared: Path) -> pd.DataFrame:
    parameters = cell.parameters
    if cell.score is None:
        return pairs[["id", "split"]].assign(**{parameters.curriculum.score: 0.0})
    from implicit_summ.titles.appropriateness.scoring import pair_scores, with_asked_score

    if cell.score == "random":
        # Each seed has an order of its own, and needs no estimator for it.
        return with_asked_score(pairs[["id", "split"]], pairs, parameters, shared)
    return pair_scores(pairs, parameters.model_copy(update={"seed": _SCORING_SEED}), shared)
