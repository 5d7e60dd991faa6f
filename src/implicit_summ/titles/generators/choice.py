"""Which generator `generator.model=auto` stands for, and the parameters that it trains with."""

from collections.abc import Sequence
from dataclasses import dataclass

import regex

from implicit_summ.config.parameters import Parameters
from implicit_summ.config.presets import AUTO, merge, with_pretrained
from implicit_summ.text.language import languages_of
from implicit_summ.titles.generators.registry import generator_class

_PICKER = "picker"
# The presets' models write English. They break the words of any other language, so a minority of
# such messages is enough to rule them out; but some English is always taken for another language.
_LEAST_ENGLISH, _MOST_OTHER_SCRIPT = 0.75, 0.1
_OTHER_SCRIPT = regex.compile(r"[\p{L}--[\p{Latin}\p{Common}]]{2}", regex.V1)


@dataclass(frozen=True)
class Choice:
    """`why` is a line for the user, where the preset's pretrained model was passed over."""

    parameters: Parameters
    why: str | None = None


def choose(parameters: Parameters, titles: Sequence[str], texts: Sequence[str]) -> Choice:
    """By the training pairs. A model that the user named stays."""
    model, why = parameters.generator.model, None
    parameters = with_pretrained(parameters)
    if model in (AUTO, _PICKER):
        languages = languages_of([f"{a} {b}" for a, b in zip(titles, texts, strict=True)])
        unwritable = sum(map(bool, map(_OTHER_SCRIPT.search, titles)))
        if model == AUTO and (
            languages["en"] < _LEAST_ENGLISH * languages.total()
            or unwritable > _MOST_OTHER_SCRIPT * len(titles)
        ):
            why = (
                f"{parameters.generator.model} writes only English, which many of these messages "
                "are not, so titles will be picked from their own words (generator.model=picker)."
            )
        if why or model == _PICKER:
            # It learns whatever language it is given.
            language = parameters.language and max(
                languages, key=languages.__getitem__, default=None
            )
            parameters = _changed(parameters, {"generator.model": _PICKER, "language": language})
    settings = generator_class(parameters.generator.model).settings(parameters, len(titles))
    return Choice(_changed(parameters, settings), why)


def _changed(parameters: Parameters, changes: dict[str, object]) -> Parameters:
    return Parameters(**merge(parameters.model_dump(), changes)) if changes else parameters
