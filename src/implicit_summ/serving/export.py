"""A saved model as an MLflow model, which carries this package's source and names its libraries."""

import logging
import shutil
import warnings
from importlib.metadata import requires, version
from pathlib import Path
from typing import Any

import pandas as pd
from packaging.requirements import Requirement
from packaging.version import Version

from implicit_summ.core.errors import UserError
from implicit_summ.core.extras import EXTRAS
from implicit_summ.serving.answers import Kind, Served, kind_for
from implicit_summ.store.files import make_folder, new_folder
from implicit_summ.store.model_folder import MANIFEST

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


def export(model: Path, out: Path) -> None:
    kind, model = kind_for(model), model.resolve()
    if out.resolve().is_relative_to(model) or model.is_relative_to(out.resolve()):
        raise UserError(f"One of {out} and {model} lies in the other. Give another --out.")
    ours = _WRITTEN if is_exported(out) else set()
    if out.exists() and not (out.is_dir() and {path.name for path in out.iterdir()} <= ours):
        raise UserError(f"{out} holds something other than an export. Give a new or empty folder.")
    # A damaged model is refused here, and not by the server.
    Served(model)(pd.DataFrame([dict.fromkeys(kind.required, "A trial.")]))
    make_folder(out.parent)
    from mlflow.pyfunc import save_model

    logging.getLogger("mlflow").setLevel(logging.ERROR)
    with new_folder(out) as folder, warnings.catch_warnings():
        # It serves to infer a signature, and ours is given.
        warnings.filterwarnings("ignore", ".*An input example was not")
        save_model(
            folder,
            python_model=str(_PACKAGE / "serving" / "entry.py"),
            artifacts={"model": str(model)},
            # The package is on no index, where its name could fetch a stranger's.
            code_paths=[str(_PACKAGE)],
            pip_requirements=_requirements(),
            signature=_signature(kind),
        )
        for compiled in list(folder.rglob("__pycache__")):
            shutil.rmtree(compiled)


def is_exported(folder: Path) -> bool:
    return (folder / MLMODEL).is_file() and any(folder.glob(f"artifacts/*/{MANIFEST}"))


def _signature(kind: Kind) -> Any:
    from mlflow.models import ModelSignature
    from mlflow.types import ColSpec, DataType, Schema
    from mlflow.types.schema import Array

    def columns(types: dict[str, str], required: bool = True) -> list[Any]:
        return [
            ColSpec(Array(DataType.string) if held == "strings" else DataType[held], name, required)
            for name, held in types.items()
        ]

    inputs = columns(kind.required) + columns(kind.optional, required=False)
    return ModelSignature(Schema(inputs), Schema(columns(kind.outputs)))


def _requirements() -> list[str]:
    """What is installed, without a build's own mark such as +cpu, which no index has."""
    declared = map(Requirement, requires("implicit-summ") or [])
    names = [library.name for library in declared if library.marker is None]
    names += ["spacy"] * EXTRAS["masking"].present
    return [f"{name}=={Version(version(name)).public}" for name in names]
