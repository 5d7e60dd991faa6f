"""The public functions that look after an installation."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from implicit_summ.api import PathLike
from implicit_summ.core.errors import UserError

if TYPE_CHECKING:
    from implicit_summ.upkeep.health import Finding
    from implicit_summ.upkeep.versions import OldVersion


def download_models(names: Iterable[str] = (), folder: PathLike | None = None) -> list[str]:
    """Fetch these pretrained models, or all of them, and return their full names.

    They go to Hugging Face's cache, or to a `folder` that HF_HUB_CACHE can name later.
    """
    from implicit_summ.core.extras import EXTRAS
    from implicit_summ.upkeep.downloads import known_models, named

    store = None if folder is None else Path(folder)
    models = list(map(named, [names] if isinstance(names, str) else names)) or [
        model for model in known_models().values() if model.loader or EXTRAS["masking"].present
    ]
    for model in models:
        if not model.is_here(store):
            model.fetch(store)
    return [model.name for model in models]


def doctor() -> list["Finding"]:
    """The libraries, extras, models and device that this installation has or lacks."""
    from implicit_summ.upkeep.health import findings

    return list(findings())


def prune(folder: PathLike = ".", *, keep: int = 1, remove: bool = False) -> list["OldVersion"]:
    """The old versions in a folder, and in each OUT.work in it. Only `remove` deletes them."""
    from implicit_summ.upkeep import versions

    folders = list(filter(versions.has_runs, (Path(folder), *Path(folder).glob("*.work"))))
    if not folders:
        raise UserError(
            f"No run has worked in {Path(folder).resolve()}. Give a project, or an OUT.work."
        )
    return [old for work in sorted(folders) for old in versions.prune(work, keep, remove)]
