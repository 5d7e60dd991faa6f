"""A writer that was trained here: a titler's generator, on a longer target."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from implicit_summ.config.parameters import GeneratorParameters
from implicit_summ.core.errors import reporting_damage
from implicit_summ.core.progress import quietly
from implicit_summ.store.cache import Cache
from implicit_summ.store.files import new_folder
from implicit_summ.store.model_folder import model_card, read_manifest, write_manifest
from implicit_summ.summaries.digest.turns import is_english
from implicit_summ.summaries.written.brief import Brief
from implicit_summ.summaries.written.cast import Cast
from implicit_summ.summaries.written.remarks import Remarks
from implicit_summ.summaries.written.writer import Passage
from implicit_summ.text.preparation import Preparation
from implicit_summ.titles.generators.registry import generator_class

if TYPE_CHECKING:
    from implicit_summ.titles.generators.base import TitleGenerator

_KIND = "writer"
# What a writer reads at a time.
THREADS, REMARKS = "threads", "remarks"
# With its stand-ins and punctuation, a thread has about this many words to a token.
_WORDS_PER_TOKEN = 0.7
_AT_ONCE = 8


def cast_of(brief: Brief, parameters: GeneratorParameters) -> Cast:
    """Of as much of the thread as the model reads."""
    return Cast(brief.within(int(_WORDS_PER_TOKEN * parameters.max_source_tokens)))


@dataclass
class TrainedWriter:
    """`training` tells how the model was trained, for its card. `cache` keeps its outputs."""

    generator: "TitleGenerator"
    preparation: Preparation
    training: dict[str, Any]
    cache: Cache = field(default=Cache(None))

    @property
    def name(self) -> str:
        return f"{Path(self.generator.parameters.model).name}, fine-tuned"

    def passages(self, briefs: Sequence[Brief], words: int) -> Iterator[list[Passage]]:
        for start in range(0, len(briefs), _AT_ONCE):
            batch = briefs[start : start + _AT_ONCE]
            able = list(filter(self._can_write, batch))
            retells = self.training["reads"] == REMARKS
            found = iter(self._retold(able, words) if retells else self._whole(able))
            yield from (next(found) if self._can_write(brief) else [] for brief in batch)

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
    def load(cls, path: Path, device: str = "auto") -> "TrainedWriter":
        manifest = read_manifest(path, _KIND)
        with reporting_damage(path):
            parameters = GeneratorParameters(**manifest["generator"])
            generator = generator_class(parameters.model).load(parameters, path, device)
            return cls(generator, Preparation(**manifest["preparation"]), manifest["training"])

    def _whole(self, briefs: Sequence[Brief]) -> list[list[Passage]]:
        """They are as long as the summaries that it learnt from."""
        casts = [cast_of(brief, self.generator.parameters) for brief in briefs]
        found = self._outputs([cast.source() for cast in casts])
        return [
            [Passage(list(map(cast.restored, outputs)))]
            for cast, outputs in zip(casts, found, strict=True)
        ]

    def _retold(self, briefs: Sequence[Brief], words: int) -> list[list[Passage]]:
        threads = [Remarks(brief, words) for brief in briefs]
        found = iter(self._outputs([source for each in threads for source in each.sources]))
        return [each.passages(list(islice(found, len(each.sources)))) for each in threads]

    def _outputs(self, texts: Sequence[str]) -> list[list[str]]:
        generator, prepared = self.generator, self.preparation.sources(texts)
        sources = [text for text, _ in prepared]
        with quietly():
            found = self.cache.once(
                [self.training["fingerprint"], sources],
                lambda: generator.candidates(sources, generator.parameters.beams),
            )
        return [
            [self.preparation.restore(each, names) for each in self._ranked(outputs)]
            for (_, names), outputs in zip(prepared, found, strict=True)
        ]

    def _ranked(self, outputs: list[str]) -> list[str]:
        ranked: list[str] = []
        while left := [place for place, output in enumerate(outputs) if output not in ranked]:
            ranked.append(self.generator.choose(outputs, left))
        return ranked

    def _can_write(self, brief: Brief) -> bool:
        """An English model breaks the words of any other language."""
        text = " ".join(sentence for said in brief.messages[:2] for sentence in said.sentences)
        return self.training["language"] != "en" or is_english(text, True)

    def _card(self) -> str:
        return model_card(
            "Summary writer",
            "Made by implicit-summ to write a few sentences on a thread. "
            + self.generator.description(),
            training=self.training,
            notes=[
                "    implicit-summ digest MESSAGES --writer THIS_FOLDER",
                "It reads stand-ins for the speakers' names. It can be wrong, so implicit-summ "
                "checks each sentence against the messages.",
            ],
            header={"library_name": self.generator.library, "pipeline_tag": "summarization"},
        )
