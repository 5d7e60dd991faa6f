"""One GPU to a job, among the processes of a machine."""

import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import cycle
from pathlib import Path

import torch

from implicit_summ.nn.device import pick_device
from implicit_summ.store.lock import BusyError, locked

_PAUSE_SECONDS = 0.2


@contextmanager
def own_gpu(device: str) -> Iterator[None]:
    """Wait for a GPU that no other job holds, and make it this thread's. With none, go on."""
    if pick_device(device).type != "cuda":
        yield
        return
    for index in cycle(range(torch.cuda.device_count())):
        # Processes can number the GPUs differently. The system frees a killed one's lock.
        name = f"implicit-summ-gpu-{torch.cuda.get_device_properties(index).uuid}.lock"
        held = ExitStack()
        try:
            held.enter_context(locked(Path(tempfile.gettempdir(), name), "In use.", mode=0o666))
        except BusyError:
            time.sleep(_PAUSE_SECONDS)
            continue
        with held, torch.cuda.device(index):
            yield
        return
