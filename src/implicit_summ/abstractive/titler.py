"""A trained generator with its text preparation: raw text in, titles out."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from implicit_summ.abstractive.generators import TitleGenerator, open_generator
from implicit_summ.abstractive.scratch.generator import ScratchGenerator
from implicit_summ.core.files import new_folder
from implicit_summ.core.model_folder import read_manifest, write_manifest
from implicit_summ.core.parameters import GeneratorParameters
from implicit_summ.text.preparation import Preparation
from implicit_summ.text.quotes import own_words

_KIND = "titler"
_CARD = """---
library_name: {library}
pipeline_tag: summarization
---

# Title generator

{origin} by implicit-summ to write a title for a message.

    implicit-summ title MESSAGES --model THIS_FOLDER

| Training | |
|---|---|
{training}

It reads the first {tokens} tokens of a message, {masking}.
{note}

A title can be wrong, and can repeat names and phrases of the training text. Share this model only
with those who may read that text.
"""


@dataclass
class Titler:
    """`training` tells how the model was trained, for its card."""

    generator: TitleGenerator
    preparation: Preparation
    training: dict[str, Any]

    def title(self, text: str) -> str:
        return self.titles([text])[0]

    def titles(self, texts: Iterable[str], *, cut: bool = True) -> list[str]:
        """One title for each text, in their order. A text with nothing in it gets an empty one.

        `cut` removes quotes and signatures first. A reader has already done that for its messages.
        """
        if isinstance(texts, str):
            raise TypeError("titles() takes a list of texts; title() takes one.")
        prepared = self.preparation.sources(map(own_words, texts) if cut else texts)
        sources = [source for source, _ in prepared if source]
        outputs = iter(self.generator.generate(sources, self.generator.parameters.beams))
        return [
            self.preparation.restore(next(outputs), names) if source else ""
            for source, names in prepared
        ]

    def save(self, path: Path) -> None:
        content = {
            "generator": self.generator.parameters.model_dump(),
            "preparation": asdict(self.preparation),
            "training": self.training,
        }
        with new_folder(path) as folder:
            self.generator.save(folder)
            write_manifest(folder, _KIND, content, self._card())

    @classmethod
    def load(cls, path: Path, device: str = "auto") -> "Titler":
        manifest = read_manifest(path, _KIND)
        parameters = GeneratorParameters(**manifest["generator"])
        generator = open_generator(parameters, device, folder=path)
        return cls(generator, Preparation(**manifest["preparation"]), manifest["training"])

    def _card(self) -> str:
        names_model = self.preparation.names_model
        return _CARD.format(
            **_description(self.generator),
            training="\n".join(f"| {key} | {value} |" for key, value in self.training.items()),
            tokens=self.generator.parameters.max_source_tokens,
            masking="with quotes cut"
            + (f" and names masked by spaCy's `{names_model}`" if names_model else ""),
        )


def _description(generator: TitleGenerator) -> dict[str, str]:
    """The parts of the card that depend on the kind of generator."""
    model, own = generator.parameters.model, generator.parameters.scratch
    if not isinstance(generator, ScratchGenerator):
        return {
            "library": "transformers",
            "origin": f"`{model}`, fine-tuned",
            "note": "`from_pretrained` opens it too, but leaves out that preparation.",
        }
    start = "skip-gram" if own.vectors is None else f"`{Path(own.vectors).name}`"
    network = {
        "transformer": f"A {own.layers}-layer Transformer, {own.hidden_size} wide",
        "lstm": f"An LSTM with attention, {own.hidden_size} wide, with word vectors from {start}",
    }[model]
    return {
        "library": "implicit-summ",
        "origin": f"{network}, trained from scratch",
        "note": f"It can write only {len(generator.vocabulary.title_words)} words and marks, all "
        "from the training titles.\n`vocabulary.json` lists words of the training text in the "
        "clear. `from_pretrained` does not open it.",
    }
