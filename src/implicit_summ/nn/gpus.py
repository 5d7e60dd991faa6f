"""One GPU to a job, among the processes of a machine."""

import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path

import torch
from filelock import FileLock, Timeout

from implicit_summ.nn.device import pick_device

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
        try:
            held = FileLock(Path(tempfile.gettempdir(), name), mode=0o666).acquire(blocking=False)
        except Timeout:
            time.sleep(_PAUSE_SECONDS)
            continue
        with held, torch.cuda.device(index):
            yield
        return
