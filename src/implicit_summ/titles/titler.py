"""A trained generator with its text preparation: raw text in, titles out."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from implicit_summ.config.parameters import GeneratorParameters
from implicit_summ.core.errors import damage_told
from implicit_summ.store.files import new_folder
from implicit_summ.store.model_folder import read_manifest, write_manifest
from implicit_summ.text.cleaning import one_line
from implicit_summ.text.preparation import Preparation
from implicit_summ.text.quotes import own_words
from implicit_summ.titles.generators.base import TitleGenerator
from implicit_summ.titles.generators.registry import generator_class
from implicit_summ.titles.style.model import Styles
from implicit_summ.titles.style.options import StyleOptions
from implicit_summ.titles.style.properties import Style
from implicit_summ.titles.style.request import Request
from implicit_summ.titles.style.steering import Wish, steered

_KIND = "titler"
_CARD = """---
library_name: {library}
pipeline_tag: summarization
---

# Title generator

Made by implicit-summ to write a title for a message. {generator}

    implicit-summ title MESSAGES --model THIS_FOLDER

| Training | |
|---|---|
{training}

It reads the first {tokens} tokens of a message, {masking}.
{styles}
A title can be wrong, and can repeat names and phrases of the training text. Share this model only
with those who may read that text.
"""
_STYLES = """
It has style control. `styles.json` holds hashes of each author's name and of their posts' first
100 words, unmasked. Someone who tries likely names and words can recover them. Unless names were
masked or `style.earlier_titles` was 0, it also holds their latest titles in the clear.
"""

logger = logging.getLogger(__name__)


@dataclass
class Titler:
    """`training` tells how the model was trained, for its card."""

    generator: TitleGenerator
    preparation: Preparation
    training: dict[str, Any]
    styles: Styles | None = None
    _warned: set[str] = field(default_factory=set, repr=False, compare=False)

    def title(self, text: str, **voice: Any) -> str:
        return self.titles([text], **voice)[0]

    def titles(self, texts: Iterable[str], *, cut: bool = True, **voice: Any) -> list[str]:
        """One title for each text, in their order. A text with nothing in it gets an empty one.

        `cut` removes quotes and signatures first. A reader has already done that for its messages.
        `voice` takes `author`, `examples`, `words`, `position` and `abstractedness`.
        """
        if isinstance(texts, str):
            raise TypeError("titles() takes a list of texts; title() takes one.")
        bodies = list(map(own_words, texts) if cut else texts)
        return self.in_styles(bodies, [StyleOptions(**voice)] * len(bodies))

    def as_their_authors(
        self, bodies: Iterable[str], authors: Iterable[Any], **asked: Any
    ) -> list[str]:
        """Each title in its own author's style, where the titler knows it, and with no warning."""
        voices = [
            StyleOptions(author if self.styles and self.styles.posts_of(author) else None, **asked)
            for author in authors
        ]
        return self.in_styles(list(bodies), voices)

    def in_styles(self, bodies: Sequence[str], voices: Sequence[StyleOptions]) -> list[str]:
        """As `titles` with no cutting, and with a voice for each."""
        requests = list(map(self._request, bodies, voices))
        prepared = self.preparation.sources(map(Request.focused, requests, bodies))
        plain: dict[int, str] = {}
        wishes: dict[int, Wish] = {}
        for row, (source, names) in enumerate(prepared):
            if source and requests[row] == Request() and voices[row].words is None:
                plain[row] = source
            elif source:
                # A predicted position or abstractedness informs the model, but picks no title.
                voice = voices[row]
                words = voice.words or requests[row].style.words
                style = Style(words, voice.position, voice.abstractedness)
                restore = partial(self.preparation.restore, names=names)
                prefix = requests[row].prefix(self.preparation.max_words)
                asked = Style(voice.words, voice.position, voice.abstractedness) != Style()
                neutral = None if asked else source
                earlier = [title for _, title in requests[row].earlier]
                wishes[row] = Wish(prefix + source, bodies[row], style, restore, neutral, earlier)
        titles = [""] * len(bodies)
        outputs = self.generator.generate(list(plain.values()), self.generator.parameters.beams)
        for row, output in zip(plain, outputs, strict=True):
            titles[row] = self.preparation.restore(output, prepared[row][1])
        for row, title in zip(wishes, steered(self.generator, [*wishes.values()]), strict=True):
            titles[row] = title
        return titles

    def save(self, path: Path) -> None:
        content = {
            "generator": self.generator.parameters.model_dump(),
            "preparation": asdict(self.preparation),
            "training": self.training,
        }
        with new_folder(path) as folder:
            self.generator.save(folder)
            if self.styles is not None:
                self.styles.save(folder)
            write_manifest(folder, _KIND, content, self._card())

    @classmethod
    def load(cls, path: Path, device: str = "auto") -> "Titler":
        manifest = read_manifest(path, _KIND)
        with damage_told(path):
            training, preparation = manifest["training"], Preparation(**manifest["preparation"])
            parameters = GeneratorParameters(**manifest["generator"])
            styles = Styles.load(path) if "style_control" in training else None
            generator = generator_class(parameters.model).load(parameters, path, device)
            return cls(generator, preparation, training, styles)

    def _request(self, body: str, voice: StyleOptions) -> Request:
        voice.check(vars(self.generator.parameters), self.styles is not None)
        if self.styles is None:
            if voice.words is not None:
                self._warn("This titler has no style control, so only its search aims at --words.")
            return Request()
        if voice.author is not None and not (voice.examples or self.styles.posts_of(voice.author)):
            self._warn(
                f"The titler does not know '{one_line(voice.author)}', and writes in its neutral "
                "style. Give a few of their titles with --example."
            )
        return self.styles.request(body, voice)

    def _warn(self, text: str) -> None:
        if text not in self._warned:
            logger.warning(text)
            self._warned.add(text)

    def _card(self) -> str:
        names_model = self.preparation.names_model
        return _CARD.format(
            library=self.generator.library,
            generator=self.generator.description(),
            training="\n".join(f"| {key} | {value} |" for key, value in self.training.items()),
            tokens=self.generator.parameters.max_source_tokens,
            masking="with quotes cut"
            + (f" and names masked by spaCy's `{names_model}`" if names_model else ""),
            styles="" if self.styles is None else _STYLES,
        )
