"""The optional parts, and the line that installs a missing one."""

import shlex
from importlib.util import find_spec
from typing import NamedTuple

from implicit_summ.core.errors import UserError


class Extra(NamedTuple):
    module: str
    requirement: str
    use: str

    @property
    def present(self) -> bool:
        return find_spec(self.module) is not None

    @property
    def install_line(self) -> str:
        # It names the library: our own name could fetch a stranger's package from an index.
        return f"pip install {shlex.quote(self.requirement)}"


# As in pyproject.toml.
EXTRAS = {
    "masking": Extra("spacy", "spacy~=3.8", "Masking names"),
    "vectors": Extra("gensim", "gensim~=4.4", "Training word vectors"),
    "dask": Extra("distributed", "distributed>=2025.4", "Running on a cluster"),
    "pst": Extra("pypff", "libpff-python>=20231205", "Reading an Outlook data file"),
    "viz": Extra("kedro_viz", "kedro-viz~=12.5", "Drawing the pipelines"),
}


def require(name: str) -> None:
    extra = EXTRAS[name]
    if not extra.present:
        raise UserError(f"{extra.use} needs the extra '{name}'. Run: {extra.install_line}")
