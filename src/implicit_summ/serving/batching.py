"""Requests that wait at the same time go through the model together."""

import threading
import time
from concurrent.futures import Future
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any

from implicit_summ.api.titling import TITLES_AT_ONCE
from implicit_summ.serving.answers import Answerer, Record

# The next batch waits for the clients that were just answered, at most this share of their wait.
_PATIENCE, _LONGEST_WAIT = 0.05, 0.25

Waiting = tuple[list[Any], Future[list[Record]]]


class Batcher:
    """One thread owns the model, since a tokenizer serves one at a time."""

    def __init__(self, answerer: Answerer) -> None:
        self.answerer = answerer
        self._waiting: SimpleQueue[Waiting] = SimpleQueue()
        threading.Thread(target=self._work, daemon=True).start()

    def submit(self, checked: list[Any]) -> Future[list[Record]]:
        answer: Future[list[Record]] = Future()
        self._waiting.put((checked, answer))
        return answer

    def _work(self) -> None:
        clients, deadline = 0, 0.0
        while True:
            batch = [self._waiting.get()]
            if self.answerer.gains_by_batching:
                self._gather(batch, clients, deadline)
            started = time.monotonic()
            if wanted := [each for each in batch if each[1].set_running_or_notify_cancel()]:
                self._answer(wanted)
            clients, now = len(batch) + self._waiting.qsize(), time.monotonic()
            deadline = now + min(_PATIENCE * (now - started), _LONGEST_WAIT)

    def _gather(self, batch: list[Waiting], clients: int, deadline: float) -> None:
        """Without the wait, clients would split into groups that take turns in small batches."""
        with suppress(Empty):
            while _size(batch) < TITLES_AT_ONCE:
                left = deadline - time.monotonic() if len(batch) < clients else 0
                batch.append(self._waiting.get(timeout=max(left, 0)))

    def _answer(self, batch: list[Waiting]) -> None:
        try:
            records = iter(self.answerer([row for checked, _ in batch for row in checked]))
        except Exception as error:
            if len(batch) == 1:
                batch[0][1].set_exception(error)
                return
            # Only the request that is to blame fails.
            for request in batch:
                self._answer([request])
            return
        for checked, answer in batch:
            answer.set_result([next(records) for _ in checked])


def _size(batch: list[Waiting]) -> int:
    return sum(len(checked) for checked, _ in batch)
