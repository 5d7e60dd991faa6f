"""Where a model runs, and one GPU to a job among the processes of a machine."""

import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import cycle
from pathlib import Path

import torch

from implicit_summ.core.errors import UserError
from implicit_summ.store.lock import BusyError, locked

_PAUSE_SECONDS = 0.2


def pick_device(asked: str = "auto") -> torch.device:
    present = {
        "cuda": torch.cuda.is_available(),
        "mps": torch.backends.mps.is_available(),
        "cpu": True,
    }
    if asked == "auto":
        return torch.device(next(name for name, found in present.items() if found))
    if not present.get(asked):
        raise UserError(f"PyTorch finds no '{asked}' device here. Set the device to auto or cpu.")
    return torch.device(asked)


def pick_precision(asked: str, device: torch.device) -> str:
    """`auto` is bfloat16 only where the hardware computes in it: emulated, it is the slower."""
    if asked != "auto":
        return asked
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = device.type == "cpu" and torch.cpu.get_capabilities().get("avx512_bf16", False)
    return "bfloat16" if native else "float32"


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
