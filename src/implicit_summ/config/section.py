"""What every group of parameters is made of."""

import os
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict


def _as_text(value: Any) -> Any:
    return os.fspath(value) if isinstance(value, os.PathLike) else value


def as_list(value: Any) -> Any:
    values = value if isinstance(value, list | tuple) else [] if value is None else [value]
    return list(map(_as_text, values))


def several(value: Any) -> Any:
    """`--params` is split at commas, so there a list is written a+b."""
    return value.split("+") if isinstance(value, str) else as_list(value)


Paths = Annotated[list[str], BeforeValidator(as_list)]
# A file or folder. For a model, its name will also do.
OnePath = Annotated[str, BeforeValidator(_as_text)]


class Section(BaseModel):
    model_config = ConfigDict(
        extra="forbid", frozen=True, coerce_numbers_to_str=True, allow_inf_nan=False
    )
