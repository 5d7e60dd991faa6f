"""The whole contract of a title generator: no caller asks which one it holds."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import Any, ClassVar, Self

from implicit_summ.config.parameters import GeneratorParameters, Parameters
from implicit_summ.core.generator import Example, Generator
from implicit_summ.titles.generators.consensus import most_agreed


class TitleGenerator(Generator, ABC):
    """A subclass also has `lengths`, `learn`, `save_state` and `load_state` of `Generator`."""

    # The library that opens its folder, for the model card.
    library: ClassVar[str] = "implicit-summ"
    # After this many passes over its pairs it only memorises them. None leaves it to `max_epochs`.
    most_passes: ClassVar[int | None] = None
    # Whether a title can hold a word that its message lacks, and so must be checked.
    can_invent: ClassVar[bool] = True

    def __init__(self, parameters: GeneratorParameters, device: str = "auto") -> None:
        from implicit_summ.nn.device import pick_device, pick_precision

        self.parameters = parameters
        self.device = pick_device(device)
        self.precision = pick_precision(parameters.precision, self.device)
        # Whether the title is the one that its candidates agree on most, or else the first.
        self.by_consensus = False

    @classmethod
    def check(cls, parameters: GeneratorParameters) -> None:
        """Raise a `UserError` for parameters that cannot serve, without building anything."""

    @classmethod
    def settings(cls, parameters: Parameters, pairs: int) -> dict[str, Any]:
        """Changes to the parameters that it always trains with, given this many pairs."""
        return {}

    @classmethod
    def source_of(cls, text: str) -> str:
        """What it needs of a text's layout must be marked here, since a source is one line."""
        return text

    @classmethod
    @abstractmethod
    def untrained(
        cls,
        parameters: GeneratorParameters,
        examples: Sequence[Example],
        seed: int = 0,
        device: str = "auto",
    ) -> Self:
        """A new one, which will train on `examples`."""

    @classmethod
    @abstractmethod
    def load(cls, parameters: GeneratorParameters, folder: Path, device: str) -> Self:
        """Open what `save` wrote."""

    @abstractmethod
    def save(self, folder: Path) -> None:
        """Write into an existing folder. No file may hold a title or passage of the examples."""

    @abstractmethod
    def candidates(
        self,
        sources: Sequence[str],
        beams: int,
        shortest: int | None = None,
        openings: int | None = None,
    ) -> list[list[str]]:
        """For each source up to `beams` titles, the best first, then any with other first tokens.

        `shortest` takes the place of `min_title_tokens`, and `openings` that of its parameter.
        A generator that cannot follow one of the two ignores it.
        """

    @abstractmethod
    def description(self) -> str:
        """A sentence or two for the model card: what it is, and what its files hold."""

    def origin(self) -> dict[str, Any]:
        """Whatever it started from that its parameters do not tell, such as a model's revision."""
        return {}

    def known_words(self) -> list[str]:
        """Words of the language at large, with their case, the commonest first.

        They tell names from ordinary words. With none, a title keeps to its message's words.
        """
        return []

    def choose(self, candidates: Sequence[str], among: Sequence[int]) -> str:
        """The best of the candidates at these places."""
        return most_agreed(candidates, among) if self.by_consensus else candidates[among[0]]

    def generate(self, sources: Sequence[str], beams: int) -> list[str]:
        return [self.choose(found, range(len(found))) for found in self.candidates(sources, beams)]
