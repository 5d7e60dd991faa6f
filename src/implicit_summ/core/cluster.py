"""Work handed to a Dask cluster. Dask gives the work of a worker that dies to another."""

import logging
import threading
import warnings
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from functools import cache, partial
from importlib.metadata import version
from itertools import count, islice
from logging.handlers import BufferingHandler
from typing import Any, TypeVar

from implicit_summ.core.errors import UserError
from implicit_summ.core.extras import require
from implicit_summ.core.version import VERSION

Item = TypeVar("Item")
Result = TypeVar("Result")

_CONNECT_SECONDS, _WORKER_SECONDS = 10, 120
_GPU = "GPU"
# PyTorch has one random generator to a process, and a tokenizer serves one thread at a time.
_ONE_AT_A_TIME = threading.Lock()

logger = logging.getLogger(__name__)


def in_order(
    address: str, work: Callable[[Item], Result], items: Iterable[Item]
) -> Iterator[Result]:
    """As `map`. The first failure is raised."""
    early: dict[int, Result] = {}
    turn = 0
    for place, result in as_finished(address, work, items):
        early[place] = result()
        while turn in early:
            yield early.pop(turn)
            turn += 1


def as_finished(
    address: str, work: Callable[[Item], Result], items: Iterable[Item], gpu: bool = False
) -> Iterator[tuple[int, Callable[[], Result]]]:
    """Each item's place, and a function that gives its result or raises its error.

    An item is taken only when a worker is free. With `gpu`, the work goes only to the workers that
    declare the resource GPU, if any does.
    """
    with _client(address) as client:
        from distributed import wait

        waiting = zip(count(), items)
        running: dict[Any, int] = {}
        while True:
            workers = client.scheduler_info(n_workers=-1)["workers"].values()
            with_gpu = [worker for worker in workers if gpu and worker["resources"].get(_GPU)]
            free = max(len(with_gpu or workers), 1) - len(running)
            for place, item in islice(waiting, max(free, 0)):
                with warnings.catch_warnings():
                    # Data sent ahead would be lost with its worker. The scheduler keeps a task's.
                    warnings.filterwarnings("ignore", "Sending large graph")
                    task = client.submit(
                        _Task(work, item), pure=False, resources={_GPU: 1} if with_gpu else None
                    )
                running[task] = place
            if not running:
                return
            try:
                done = wait(list(running), _WORKER_SECONDS, "FIRST_COMPLETED").done
            except TimeoutError:
                _wait_for_a_worker(client, address)
                continue
            for task in done:
                yield running.pop(task), partial(_result, task)


class _Task:
    """Dask would search an argument for its own keys and tasks. It leaves this one alone."""

    def __init__(self, work: Callable[[Any], Any], item: Any) -> None:
        self._work, self._item = work, item
        self.__name__ = "implicit-summ"

    def __call__(self) -> tuple[Any, list[str]]:
        """The result, and the warnings that it gave."""
        ours, heard = logging.getLogger("implicit_summ"), BufferingHandler(capacity=1000)
        heard.setLevel(logging.WARNING)
        with _ONE_AT_A_TIME:
            ours.addHandler(heard)
            try:
                return self._work(self._item), [record.getMessage() for record in heard.buffer]
            finally:
                ours.removeHandler(heard)


def _result(task: Any) -> Any:
    from distributed import KilledWorker

    try:
        result, told = task.result()
    except KilledWorker as error:
        raise UserError(
            "One piece of work ended every worker that tried it. Give the workers more memory."
        ) from error
    for warning in told:
        _warn_once(warning)
    return result


@cache
def _warn_once(warning: str) -> None:
    logger.warning("%s", warning)


@contextmanager
def _client(address: str) -> Iterator[Any]:
    require("dask")
    from distributed import Client

    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise UserError(
            f"No Dask scheduler answers at {address}. Give the address that `dask scheduler` "
            "prints, such as tcp://127.0.0.1:8786."
        ) from error
    try:
        with client, client.as_current():
            _wait_for_a_worker(client, address)
            versions = client.run(version, "implicit-summ", on_error="return")
            for worker, installed in versions.items():
                # One that is dying gives an OSError, and will get no work.
                if installed != VERSION and not isinstance(installed, OSError):
                    raise UserError(
                        f"The worker {worker} needs implicit-summ {VERSION}. Install it."
                    )
            yield client
    except (CancelledError, OSError) as error:
        raise UserError(
            f"The scheduler at {address} was lost. Start it, and give the same command again."
        ) from error


def _wait_for_a_worker(client: Any, address: str) -> None:
    try:
        client.wait_for_workers(1, timeout=_WORKER_SECONDS)
    except TimeoutError as error:
        raise UserError(
            f"The cluster at {address} has no worker. Start one: dask worker {address}"
        ) from error
