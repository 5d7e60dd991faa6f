"""The loop over a study's cells: what is done, what it will cost, and then each in turn."""

import logging
import shutil
import time
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import pandas as pd

from implicit_summ.core.cluster import as_finished
from implicit_summ.core.errors import UserError, user_error_behind
from implicit_summ.research.study.cell import Cell, Outcome, Record
from implicit_summ.research.study.cost import Cost, cost_of, duration, total
from implicit_summ.research.study.keys import data_fingerprint
from implicit_summ.research.study.records import (
    file_stem,
    key_of,
    look_up,
    look_up_unread,
    read_records,
    save_record,
)
from implicit_summ.research.study.training import (
    Finished,
    OnRound,
    cell_on_worker,
    free_memory,
    run_cell,
)
from implicit_summ.store.files import new_file
from implicit_summ.titles.curriculum.checkpoint import Round

# By `Cell.pairs_key`: the pairs, or why they cannot be had.
Corpora = Mapping[str, pd.DataFrame | str]
# Does a cell's work while something records it.
Tracker = Callable[[Outcome, Callable[[OnRound], Record]], Record]

logger = logging.getLogger(__name__)


class CellsFailedError(Exception):
    """Raised once the other cells have run and the tables are written."""


@dataclass
class Study:
    """`folder` has the records, `titles` the generated titles, and `work` what can be remade."""

    cells: Sequence[Cell]
    corpora: Corpora
    folder: Path
    titles: Path
    work: Path

    def __post_init__(self) -> None:
        self._pairs = {
            key: corpus for key, corpus in self.corpora.items() if not isinstance(corpus, str)
        }
        self._data = {key: data_fingerprint(pairs) for key, pairs in self._pairs.items()}
        self._records = read_records(self.folder)
        self._failures: dict[str, str] = {}

    def outcomes(self) -> list[Outcome]:
        return list(map(self._outcome, self.cells))

    def waiting(self, names: Collection[str]) -> list[Outcome]:
        """Those of the named cells that have been neither finished nor tried."""
        return [
            each for each in self.outcomes() if each.cell.name in names and each.status == "not run"
        ]

    def plan(self, names: Collection[str]) -> list[str]:
        """Lines that tell each block's cost, and all that the user should know before paying it."""
        outcomes, costs = self.outcomes(), self._costs(names)
        lines = [f"The study has {_progress(outcomes, costs)}. Scoring the pairs comes on top."]
        for block in dict.fromkeys(cell.blocks[0] for cell in self.cells):
            of_block = [each for each in outcomes if each.cell.blocks[0] == block]
            lines.append(f"  {block}: {_progress(of_block, costs)}")
        bases = {
            cell.generator: costs[cell.name].basis for cell in self.cells if cell.name in costs
        }
        lines += [f"Times for {generator} go by {basis}." for generator, basis in bases.items()]
        notes = Counter((each.cell.corpus, each.note) for each in outcomes if each.note)
        return lines + [f"{corpus}, {_cells(n)}: {note}" for (corpus, note), n in notes.items()]

    def run(
        self,
        names: Collection[str],
        minutes: float | None = None,
        track: Tracker = lambda outcome, work: work(lambda rounds: None),
        cluster: str | None = None,
    ) -> None:
        """Run the named cells that are not done. None starts once `minutes` have passed.

        `cluster` is the address of a Dask scheduler, whose workers then take a cell each.
        """
        turns = self._turns(names, minutes)
        if cluster is None:
            for outcome in turns:
                self._attempt(outcome, track, partial(self._train_here, outcome))
                free_memory()
            return
        sent: list[Outcome] = []

        def cells() -> Iterator[tuple[Cell, pd.DataFrame]]:
            for outcome in turns:
                if outcome.key is None:
                    self._attempt(outcome, track, partial(self._train_here, outcome))
                else:
                    sent.append(outcome)
                    yield outcome.cell, self._pairs[outcome.cell.pairs_key]

        for place, result in as_finished(cluster, cell_on_worker, cells(), gpu=True):
            self._attempt(sent[place], track, self._received(sent[place], result))

    def _turns(self, names: Collection[str], minutes: float | None) -> Iterator[Outcome]:
        """Each cell to start, chosen when it is asked for."""
        started = time.monotonic()
        begun: set[str | None] = set()
        while waiting := [each for each in self.waiting(names) if each.key not in begun]:
            if minutes is not None and time.monotonic() - started >= 60 * minutes:
                logger.info("Time is up, with %s left for the next run.", _cells(len(waiting)))
                return
            left = sum(cost.seconds for cost in self._costs(names).values())
            name = waiting[0].cell.name
            logger.info("%s (%s and about %s left)", name, _cells(len(waiting)), duration(left))
            begun |= {waiting[0].key} - {None}
            yield waiting[0]

    def _attempt(self, outcome: Outcome, track: Tracker, work: Callable[[OnRound], Record]) -> None:
        try:
            track(outcome, work)
        except Exception as error:
            mistake = user_error_behind(error)
            why = str(mistake) if mistake else f"{type(error).__name__}: {error}"
            # Cells that differ only in their label share the key, and so the failure.
            alike = [each for each in self.outcomes() if outcome.key and each.key == outcome.key]
            self._failures |= {each.cell.name: why for each in alike or [outcome]}
            logger.error("%s failed: %s", outcome.cell.name, why, exc_info=not mistake)
        # Another study may be filling the same folder.
        self._records = read_records(self.folder)

    def _train_here(self, outcome: Outcome, on_round: OnRound) -> Record:
        cell, key = outcome.cell, outcome.key
        if key is None:
            raise UserError(outcome.note)
        checkpoints = self.work / "checkpoints" / key
        shared = self.work / "corpora" / cell.corpus
        record, titles = run_cell(cell, self._pairs[cell.pairs_key], shared, checkpoints, on_round)
        self._keep(cell, record, titles)
        shutil.rmtree(checkpoints)
        return record

    def _received(
        self, outcome: Outcome, result: Callable[[], Finished]
    ) -> Callable[[OnRound], Record]:
        """What the tracker is to see. The cell is kept first, in case the tracker is down."""
        try:
            record, titles, rounds = result()
            self._keep(outcome.cell, record, titles)
        except Exception as error:
            return partial(_fail, error)
        return partial(_replay, record, rounds)

    def _keep(self, cell: Cell, record: Record, titles: pd.DataFrame) -> None:
        with new_file(self.titles / f"{file_stem(cell, key_of(record))}.parquet") as partial_file:
            titles.to_parquet(partial_file)
        save_record(self.folder, cell, record)

    def _outcome(self, cell: Cell) -> Outcome:
        corpus = self.corpora[cell.pairs_key]
        if isinstance(corpus, str):
            found = look_up_unread(cell, corpus, self._records)
        else:
            found = look_up(cell, self._data[cell.pairs_key], self._records)
        if cell.name in self._failures:
            return replace(found, record=None, failed=True, note=self._failures[cell.name])
        return found

    def _costs(self, names: Collection[str]) -> dict[str, Cost]:
        """Cells that differ only in their label are paid for once."""
        firsts = {each.key: each.cell for each in reversed(self.waiting(names)) if each.key}
        records = list(self._records.values())
        return {
            cell.name: cost_of(cell, self._pairs[cell.pairs_key], records)
            for cell in firsts.values()
        }


def _fail(error: Exception, _: OnRound) -> Record:
    raise error


def _replay(record: Record, rounds: Sequence[Round], on_round: OnRound) -> Record:
    for count in range(len(rounds)):
        on_round(rounds[: count + 1])
    return record


def _progress(outcomes: Sequence[Outcome], costs: Mapping[str, Cost]) -> str:
    to_do = {each.cell.name: costs[each.cell.name] for each in outcomes if each.cell.name in costs}
    done = sum(each.status == "done" for each in outcomes)
    return f"{_cells(len(outcomes))}: {done} done" + (f", {total(to_do)}" if to_do else "")


def _cells(count: int) -> str:
    return f"{count} cell{'s' * (count != 1)}"
