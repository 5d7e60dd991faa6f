"""What a result ran on, to be stored beside its figures. Nothing here names a person or a host."""

import platform
import subprocess
from datetime import date
from importlib.metadata import version
from pathlib import Path
from typing import Any

from implicit_summ.core.version import VERSION

_LIBRARIES = ("torch", "transformers", "scikit-learn", "numpy", "rouge-score")
_PACKAGE = Path(__file__).parents[1]


def ran_on(device: str = "cpu") -> dict[str, Any]:
    """The code, the libraries and the hardware. `device` is the parameter of that name."""
    import torch

    from implicit_summ.nn.device import pick_device

    picked = pick_device(device).type
    return {
        "date": date.today().isoformat(),
        "version": VERSION,
        "commit": _commit(),
        "python": platform.python_version(),
        "libraries": {name: version(name) for name in _LIBRARIES},
        "device": torch.cuda.get_device_name() if picked == "cuda" else picked,
        "processor": f"{platform.machine()}, {torch.backends.cpu.get_cpu_capability()}",
        "threads": torch.get_num_threads(),
    }


def _commit() -> str | None:
    """That of a clone, ending in "-dirty" if it has changes. An installed package has none."""
    if not (_PACKAGE.parents[1] / ".git").exists():
        return None
    command = ["git", "describe", "--always", "--dirty", "--exclude=*"]
    try:
        return subprocess.check_output(command, cwd=_PACKAGE, text=True).strip()
    except (OSError, subprocess.CalledProcessError):
        return None
