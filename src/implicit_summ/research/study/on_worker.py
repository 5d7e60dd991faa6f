"""A cell on a worker of a Dask cluster, which needs no file of the machine that leads the study."""

import shutil
from dataclasses import replace
from pathlib import Path

import pandas as pd

from implicit_summ.research.study.cell import Cell, Record
from implicit_summ.research.study.training import free_memory, run_cell
from implicit_summ.titles.curriculum.checkpoint import Round

Finished = tuple[Record, pd.DataFrame, list[Round]]


def cell_on_worker(given: tuple[Cell, pd.DataFrame]) -> Finished:
    """As `run_cell`, with the rounds. What cells reuse stays in the worker's own folder."""
    from distributed import get_worker

    from implicit_summ.nn.gpus import own_gpu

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
