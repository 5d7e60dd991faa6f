"""What this installation has, found with no connection."""

import os
import platform
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.metadata import PackageNotFoundError, requires, version
from pathlib import Path
from urllib.parse import urlsplit

from packaging.requirements import Requirement

from implicit_summ.core.extras import EXTRAS
from implicit_summ.core.version import VERSION
from implicit_summ.upkeep.downloads import known_models

PRESENT, ABSENT, BROKEN = "ok", "absent", "broken"


@dataclass(frozen=True)
class Finding:
    """`state` is "absent" for what is optional, and "broken" for what is not."""

    group: str
    name: str
    state: str
    detail: str


def findings() -> Iterator[Finding]:
    yield Finding("system", "implicit-summ", PRESENT, VERSION)
    yield Finding("system", "Python", PRESENT, f"{platform.python_version()}, {platform.system()}")
    yield from _libraries()
    yield _device()
    free = shutil.disk_usage(Path.cwd()).free / 1e9
    yield Finding("system", "disk", PRESENT, f"{free:.1f} GB free in this folder")
    # Its host alone, since the address can hold a password.
    store = os.environ.get("MLFLOW_TRACKING_URI")
    where = urlsplit(store).hostname or store if store else "mlflow.db in each working folder"
    yield Finding("system", "tracking", PRESENT, where)
    for name, extra in EXTRAS.items():
        yield _optional("extras", name, extra.present, extra.use, extra.install_line)
    for name, model in known_models().items():
        about, mend = f"{model.name}, for {model.use}", f"implicit-summ download {name}"
        yield _optional("models", name, model.is_here(), about, mend)


def _optional(group: str, name: str, present: bool, about: str, mend: str) -> Finding:
    if present:
        return Finding(group, name, PRESENT, about)
    return Finding(group, name, ABSENT, f"{about}. Run: {mend}")


def _libraries() -> Iterator[Finding]:
    needed = [
        library
        for library in map(Requirement, requires("implicit-summ") or [])
        if not library.marker
    ]
    wrong = [library for library in needed if not _is_met(library)]
    for library in wrong:
        yield Finding("system", library.name, BROKEN, f"Run: pip install '{library}'")
    if not wrong:
        yield Finding("system", "libraries", PRESENT, f"all {len(needed)}, in fitting versions")


def _is_met(requirement: Requirement) -> bool:
    try:
        return requirement.specifier.contains(version(requirement.name), prereleases=True)
    except PackageNotFoundError:
        return False


def _device() -> Finding:
    try:
        import torch

        from implicit_summ.nn.device import pick_device, pick_precision
    except (ImportError, OSError) as error:
        return Finding("system", "device", BROKEN, f"PyTorch does not load: {error}")
    device = pick_device()
    about = f"{device.type}, {torch.get_num_threads()} threads, {pick_precision('auto', device)}"
    return Finding("system", "device", PRESENT, about)
