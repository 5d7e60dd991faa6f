"""A Kedro run in a folder of its own, with the configuration that ships in the package."""

import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path
from typing import Any

from implicit_summ.config.parameters import Parameters
from implicit_summ.config.presets import merge
from implicit_summ.core.errors import UserError, user_error_behind
from implicit_summ.sources import anchored
from implicit_summ.store.files import (
    make_folder,
    new_folder,
    privately,
    undo_killed_saves,
    write_json,
)
from implicit_summ.store.lock import locked
from implicit_summ.store.model_folder import foreign_files

_DEFAULTS = files("implicit_summ") / "defaults"


def check_target(model: Path, work: Path, sources: list[str]) -> None:
    """Refuse, before any training, an output folder whose replacement would lose something."""
    if work.is_relative_to(model):
        raise UserError(f"The working folder {work} is inside {model}. Put it elsewhere.")
    if any(character in str(work) for character in "[*?"):
        raise UserError(f"Kedro takes the [, * or ? in {work} for a pattern. Give another --work.")
    for source in sources:
        if any(folder.is_relative_to(Path(source).resolve()) for folder in (model, work)):
            raise UserError(
                f"The output would lie inside {source}, and the next run would read it. "
                "Put --out and --work elsewhere."
            )
    if (work / "pyproject.toml").exists():
        raise UserError(f"{work} holds a project. Give the run a working folder of its own.")
    if model.exists() and (not model.is_dir() or foreign_files(model)):
        raise UserError(
            f"{model} holds something other than a saved model, which training would replace. "
            "Give a new or empty folder."
        )
    make_folder(model.parent)
    make_folder(work)


@contextmanager
def holding(model: Path) -> Iterator[None]:
    """Keep other trainings away from an output folder, and mend what a killed one left there."""
    lock = model.with_name(f".{model.name}.lock")
    with locked(lock, f"Another run is training {model}. Wait for it, or give another --out."):
        try:
            undo_killed_saves(model)
            yield
        finally:
            lock.unlink(missing_ok=True)


def with_whole_paths(parameters: Parameters) -> dict[str, Any]:
    """The pipeline would look for a relative path in the working folder."""
    here, references = Path.cwd(), parameters.summarizer.references.items()
    whole = {
        "source.path": anchored(parameters.source.path, here),
        "pairs.exclude": anchored(parameters.pairs.exclude, here),
        "pairs.exclude_if_present": anchored(parameters.pairs.exclude_if_present, here),
        "writer.summaries": anchored(parameters.writer.summaries, here),
        "summarizer.references": {
            name: anchored([path], here)[0] for name, path in references if path
        },
    }
    return merge(parameters.model_dump(), whole)


def run_pipeline(
    name: str,
    parameters: dict[str, Any],
    work: Path,
    deliver: Callable[[dict[str, Path]], None] | None = None,
) -> dict[str, Path]:
    """Run a pipeline, and return the path of each versioned dataset that it wrote."""
    # Kedro reads this when it is imported; its own default prints to standard output.
    os.environ.setdefault("KEDRO_LOGGING_CONFIG", str(_DEFAULTS / "logging.yml"))

    from kedro.framework.project import configure_project
    from kedro.framework.session import KedroSession

    from implicit_summ.settings import RUN_HOOKS

    configure_project("implicit_summ", preserve_logging=True)
    RUN_HOOKS.deliver = deliver
    try:
        # Runs that share a working folder must not read each other's parameters.
        with privately(), tempfile.TemporaryDirectory(prefix="implicit-summ-") as conf:
            write_json(Path(conf, "base", "parameters.json"), parameters)
            Path(conf, "base", "catalog.yml").write_bytes((_DEFAULTS / "catalog.yml").read_bytes())
            session = KedroSession.create(work, env="base", conf_source=conf)
            with session:
                session.run(pipeline_names=[name])
    except Exception as error:
        if (mistake := user_error_behind(error)) is not None:
            raise mistake from None
        raise
    finally:
        RUN_HOOKS.deliver = None
        RUN_HOOKS.release()
    return dict(RUN_HOOKS.written)


def copy_model(version: Path, target: Path) -> None:
    with new_folder(target) as folder:
        shutil.copytree(version, folder, dirs_exist_ok=True)
