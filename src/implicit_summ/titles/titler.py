"""A trained generator with its text preparation: raw text in, titles out."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

from implicit_summ.config.parameters import GeneratorParameters
from implicit_summ.core.errors import reporting_damage
from implicit_summ.store.files import new_folder
from implicit_summ.store.model_folder import model_card, read_manifest, write_manifest
from implicit_summ.text.cleaning import one_line
from implicit_summ.text.markup import to_text
from implicit_summ.text.preparation import Preparation
from implicit_summ.text.quotes import own_words
from implicit_summ.titles.excerpt import excerpt
from implicit_summ.titles.generators.base import TitleGenerator
from implicit_summ.titles.generators.registry import generator_class
from implicit_summ.titles.style.options import StyleOptions
from implicit_summ.titles.style.request import Request
from implicit_summ.titles.style.steering import Draft, steered
from implicit_summ.titles.unsupported import Guard
from implicit_summ.titles.unsupported.labels import without_labels
from implicit_summ.titles.unsupported.lexicon import Lexicon

if TYPE_CHECKING:
    from implicit_summ.titles.style.model import Styles

_KIND = "titler"
# The beams, and the other first tokens, of a second search where no title of the first may pass.
_WIDER_BEAMS, _WIDER_OPENINGS = 6, 8
# The picker finds this many at no further cost.
_PHRASES = 8
_GUARD_NOTE = (
    "A title can be wrong. implicit-summ shows none with a number, an address or a name that its "
    "message lacks."
)
_UNTRAINED = (
    "With no model, each title is a phrase picked from its message's own words; "
    "`implicit-summ train titler` would learn which words your titles use, and how long they are."
)
_STYLES_NOTE = (
    "`styles.json` holds figures on each author's titles, such as their lengths, and no text. "
    "Authors are stored as hashes: someone who guesses a name can confirm it."
)

logger = logging.getLogger(__name__)


@dataclass
class _Reading:
    """One message as the generator reads it. With no `guard`, any output may be shown."""

    source: str
    names: Mapping[str, str]
    preparation: Preparation
    guard: Guard | None
    refused: list[str] = field(default_factory=list)

    def title(self, output: str) -> str:
        return self.preparation.restore(output, self.names)

    def allowed(self, output: str) -> str | None:
        """The output if it may be shown, or else what may be shown of it without its labels."""
        if self.guard is None:
            return output
        for each in chain([output], without_labels(output)):
            if self.guard.passes(self.title(each)):
                return each
        self.refused.append(self.title(output))
        return None

    def passing_titles(self, outputs: Sequence[str]) -> list[str]:
        return [self.title(each) for each in map(self.allowed, outputs) if each is not None]


@dataclass
class Titler:
    """`training` tells how the model was trained, for its card."""

    generator: TitleGenerator
    preparation: Preparation
    training: dict[str, Any]
    styles: "Styles | None" = None
    _warned: set[str] = field(default_factory=set, repr=False, compare=False)

    @classmethod
    def untrained(cls) -> "Titler":
        """The picker with the weights that ship. It needs no download, and no torch."""
        from implicit_summ.titles.generators.picker.generator import LIMITS, Picker

        parameters = GeneratorParameters(model="picker", beams=_PHRASES, **LIMITS)
        preparation = Preparation(parameters.max_source_tokens, prose=True)
        return cls(Picker.untrained(parameters, []), preparation, {})

    @property
    def description(self) -> str:
        """One line for its user."""
        return self.generator.description() if self.training else _UNTRAINED

    def title(self, text: str, **style: Any) -> str:
        return self.titles([text], **style)[0]

    def titles(
        self, texts: Iterable[str], *, cut: bool = True, guard: bool = True, **style: Any
    ) -> list[str]:
        """One title for each text, in their order. A text with nothing in it gets an empty one.

        `cut` removes quotes and signatures first. A reader has already done that for its messages.
        Without `guard` a title is the generator's own, as in the papers, and can give away numbers
        and names of the training text.
        `style` takes `author`, `examples`, `words`, `position` and `abstractedness`.
        """
        if isinstance(texts, str):
            raise TypeError("titles() takes a list of texts; title() takes one.")
        bodies = list(map(own_words, map(to_text, texts)) if cut else texts)
        return self.in_styles(bodies, [StyleOptions(**style)] * len(bodies), guard)

    def in_styles(
        self, bodies: Sequence[str], options: Sequence[StyleOptions], guard: bool = True
    ) -> list[str]:
        """As `titles` with no cutting, and with a style for each."""
        return [found[0] if found else "" for found in self.proposals(bodies, options, guard)]

    def proposals(
        self, bodies: Sequence[str], options: Sequence[StyleOptions], guard: bool = True
    ) -> list[list[str]]:
        """For each body its title, and then the others that the search found."""
        requests = list(map(self._request, bodies, options))
        parts = map(self._part_to_read, bodies, requests)
        prepared = self.preparation.as_given(map(self.generator.source_of, parts))
        guard = guard and self.generator.can_invent
        readings = {
            row: _Reading(
                source, names, self.preparation, Guard(body, self._lexicon) if guard else None
            )
            for row, (body, (source, names)) in enumerate(zip(bodies, prepared, strict=True))
            if source
        }
        drafts = {
            row: self._draft(bodies[row], reading, requests[row], options[row])
            for row, reading in readings.items()
            if requests[row] != Request()
        }
        plain = {row: reading for row, reading in readings.items() if row not in drafts}
        found = self._plain(plain, self.generator.parameters.beams)
        if waiting := {row: reading for row, reading in plain.items() if row not in found}:
            found |= self._plain(waiting, _WIDER_BEAMS, _WIDER_OPENINGS)
        styled = zip(drafts, steered(self.generator, [*drafts.values()]), strict=True)
        found |= {row: [title] for row, title in styled if title is not None}
        for row in readings.keys() - found.keys():
            self._warn(
                "Some titles are an excerpt of their message, because all that the model proposed "
                "had a number, an address or a name that the message lacks."
            )
            found[row] = [excerpt(bodies[row], readings[row].refused, options[row].words)]
        return [list(dict.fromkeys(found.get(row, ()))) for row in range(len(bodies))]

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
        with reporting_damage(path):
            training, preparation = manifest["training"], Preparation(**manifest["preparation"])
            parameters, styles = GeneratorParameters(**manifest["generator"]), None
            if "style_control" in training:
                from implicit_summ.titles.style.model import Styles

                styles = Styles.load(path, manifest["format_version"])
            generator = generator_class(parameters.model).load(parameters, path, device)
            return cls(generator, preparation, training, styles)

    @cached_property
    def _lexicon(self) -> Lexicon:
        return Lexicon(self.generator.known_words())

    @property
    def _reads_requests(self) -> bool:
        return self.styles is not None and self.styles.learnt

    def _request(self, body: str, options: StyleOptions) -> Request:
        options.check(vars(self.generator.parameters), self.styles is not None)
        if self.styles is None:
            return Request(options.style(), firm=options.words is not None)
        author = options.author
        if author is not None and not (options.examples or self.styles.posts_of(author)):
            self._warn(
                f"The titler does not know '{one_line(author)}', and writes in its neutral "
                "style. Give a few of their titles with --example."
            )
        return self.styles.request(body, options)

    def _part_to_read(self, body: str, request: Request) -> str:
        if request.style.position is None:
            return self.preparation.part_to_read(body)
        return request.focused(body, marked=self._reads_requests)

    def _draft(
        self, body: str, reading: _Reading, request: Request, options: StyleOptions
    ) -> Draft:
        learnt = self._reads_requests
        prefix = request.prefix(self.preparation.max_words) if learnt else ""
        # A predicted position or abstractedness informs the model, but picks no title.
        style = replace(options.style(), words=request.style.words)
        neutral = None if request.firm else reading.source
        return Draft(prefix + reading.source, body, style, reading.passing_titles, neutral, learnt)

    def _plain(
        self, readings: Mapping[int, _Reading], beams: int, openings: int | None = None
    ) -> dict[int, list[str]]:
        """The titles, the best first, of those rows that have a candidate that passes."""
        sources, titles = [reading.source for reading in readings.values()], {}
        found = self.generator.candidates(sources, beams, openings=openings)
        for (row, reading), outputs in zip(readings.items(), found, strict=True):
            allowed = list(map(reading.allowed, outputs))
            if passing := [place for place, each in enumerate(allowed) if each is not None]:
                voters = [each or output for each, output in zip(allowed, outputs, strict=True)]
                best = self.generator.choose(voters, passing)
                titles[row] = [reading.title(each) for each in (best, *filter(None, allowed))]
        return titles

    def _warn(self, text: str) -> None:
        if text not in self._warned:
            logger.warning(text)
            self._warned.add(text)

    def _card(self) -> str:
        names_model = self.preparation.names_model
        reads = (
            f"It reads the first {self.generator.parameters.max_source_tokens} tokens of a message"
            + ("'s prose and error lines" if self.preparation.prose else "")
            + ", with quotes cut"
            + (f" and names masked by spaCy's `{names_model}`." if names_model else ".")
        )
        return model_card(
            "Title generator",
            f"Made by implicit-summ to write a title for a message. {self.generator.description()}",
            command="title",
            training=self.training,
            notes=[
                reads,
                _GUARD_NOTE if self.generator.can_invent else "",
                _STYLES_NOTE if self.styles else "",
            ],
            header={"library_name": self.generator.library, "pipeline_tag": "summarization"},
        )
