"""The generators, by the value of `generator.model`."""

from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from implicit_summ.core.errors import UserError

if TYPE_CHECKING:
    from implicit_summ.titles.generators.base import TitleGenerator

# By import path, since torch and transformers take seconds to load.
GENERATORS = {
    "transformer": "implicit_summ.titles.generators.scratch.transformer:TransformerGenerator",
    "lstm": "implicit_summ.titles.generators.scratch.lstm:LstmGenerator",
    "picker": "implicit_summ.titles.generators.picker.generator:Picker",
}
# Any other value is the name or the folder of a Hugging Face model.
_PRETRAINED = "implicit_summ.titles.generators.pretrained:PretrainedGenerator"


def generator_class(model: str) -> type["TitleGenerator"]:
    if model not in GENERATORS and model.lower() in GENERATORS and not Path(model).is_dir():
        raise UserError(f"There is no model '{model}'. Set generator.model={model.lower()}.")
    found: type[TitleGenerator] = resolve_name(GENERATORS.get(model, _PRETRAINED))
    return found
