"""A saved model as an MLflow model, which carries this package's source and names its libraries."""

import logging
import shutil
import tempfile
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import requires, version
from pathlib import Path
from typing import TYPE_CHECKING, Any

from implicit_summ.api import PathLike, load_titler
from implicit_summ.api.auditing import load_auditor
from implicit_summ.core.errors import UserError
from implicit_summ.core.extras import EXTRAS
from implicit_summ.store.files import make_folder, new_folder, privately
from implicit_summ.store.model_folder import MANIFEST, kind_of, read_manifest

if TYPE_CHECKING:
    from implicit_summ.serving.rows import Row

MLMODEL = "MLmodel"
_WRITTEN = {
    MLMODEL,
    "artifacts",
    "code",
    "entry.py",
    "conda.yaml",
    "python_env.yaml",
    "requirements.txt",
    ".DS_Store",
}
_PACKAGE = Path(__file__).parents[1]


def export_model(model: PathLike, out: PathLike, *, register: str | None = None) -> str:
    """Write a saved titler, summariser or auditor as an MLflow model, and return its URI.

    `register` names it in the registry of MLFLOW_TRACKING_URI, or else of ./mlflow.db.
    """
    from implicit_summ import tracking

    _export(Path(model).resolve(), Path(out))
    if register is None:
        return str(out)
    with privately(), tracking.Run(Path.cwd(), f"export {register}", {}).ending() as run:
        return run.register(Path(out), register)


def model_in(folder: Path) -> Path:
    """The saved model of an export. Any other folder is taken to be one."""
    found = folder.glob(f"artifacts/*/{MANIFEST}") if (folder / MLMODEL).is_file() else ()
    return next((manifest.parent for manifest in found), folder)


def _export(model: Path, out: Path) -> None:
    from implicit_summ.serving.answers import open_answerer

    if out.resolve().is_relative_to(model) or model.is_relative_to(out.resolve()):
        raise UserError(f"One of {out} and {model} lies in the other. Give another --out.")
    ours = _WRITTEN if model_in(out) != out else set()
    if out.exists() and not (out.is_dir() and {path.name for path in out.iterdir()} <= ours):
        raise UserError(f"{out} holds something other than an export. Give a new or empty folder.")
    # A damaged model is refused here, and not by the server.
    row = open_answerer(model).row
    make_folder(out.parent)
    from mlflow.pyfunc import save_model

    logging.getLogger("mlflow").setLevel(logging.ERROR)
    with shareable(model) as shared, new_folder(out) as folder, warnings.catch_warnings():
        # It serves to infer a signature, and ours is given.
        warnings.filterwarnings("ignore", ".*An input example was not")
        save_model(
            folder,
            python_model=str(_PACKAGE / "serving" / "entry.py"),
            artifacts={"model": str(shared)},
            # The package is on no index, where its name could fetch a stranger's.
            code_paths=[str(_PACKAGE)],
            pip_requirements=_requirements(),
            signature=_signature(row),
        )
        for compiled in list(folder.rglob("__pycache__")):
            shutil.rmtree(compiled)


@contextmanager
def shareable(model: Path) -> Iterator[Path]:
    """Saved anew, a model of the first format sheds its subjects and the order of its words."""
    kind = kind_of(model)
    if kind == "summarizer" or read_manifest(model, kind)["format_version"] > 1:
        yield model
        return
    opened = load_titler(model, "cpu") if kind == "titler" else load_auditor(model, "cpu")
    with tempfile.TemporaryDirectory(prefix="implicit-summ-") as folder:
        opened.save(copy := Path(folder, model.name))
        yield copy


def _signature(row: "type[Row]") -> Any:
    from mlflow.models import ModelSignature
    from mlflow.types import ColSpec, DataType, Schema
    from mlflow.types.schema import Array

    from implicit_summ.serving.rows import COLUMN_TYPES

    def column(name: str, required: bool = True) -> Any:
        held = COLUMN_TYPES.get(name, "string")
        return ColSpec(
            Array(DataType.string) if held == "strings" else DataType[held], name, required
        )

    fields = {name: field for name, field in row.model_fields.items() if name != "id"}
    inputs = [column(name, field.is_required()) for name, field in fields.items()]
    return ModelSignature(Schema(inputs), Schema(list(map(column, row.outputs))))


def _requirements() -> list[str]:
    """What is installed, without a build's own mark such as +cpu, which no index has."""
    from packaging.requirements import Requirement
    from packaging.version import Version

    declared = map(Requirement, requires("implicit-summ") or [])
    names = [library.name for library in declared if library.marker is None]
    names += ["spacy"] * EXTRAS["masking"].present
    return [f"{name}=={Version(version(name)).public}" for name in names]
