"""The one way from a writer's own words to a generator's input, in training and in use."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from implicit_summ.text.cleaning import one_line
from implicit_summ.text.identifiers import IDENTIFIERS, find_identifiers
from implicit_summ.text.masking import NAME_KINDS, mask, mask_title, unmask
from implicit_summ.text.names import find_names
from implicit_summ.text.prose import prose_text
from implicit_summ.text.words import has_words

# Bounds the work on a text with no spaces. No tokenizer packs this much into a token.
_MAX_CHARACTERS_PER_WORD = 100


@dataclass(frozen=True)
class Preparation:
    """`names_model` is the spaCy model that masks names, or None for no masking.

    `identifiers` are what is masked beside names: addresses, phones, tickets. With `prose`, code
    and logs are passed over, but for an error's own line.
    """

    max_words: int
    names_model: str | None = None
    identifiers: Sequence[str] = ()
    prose: bool = False

    def sources(
        self, texts: Iterable[str], kept_names: Path | None = None, cluster: str | None = None
    ) -> list[tuple[str, dict[str, str]]]:
        """Each text as the model reads it, with the names behind its tags."""
        return self.as_given(map(self.part_to_read, texts), kept_names, cluster)

    def part_to_read(self, text: str) -> str:
        """A message that is nothing but code is read as it is."""
        return prose if self.prose and has_words(prose := prose_text(text)) else text

    def as_given(
        self, texts: Iterable[str], kept_names: Path | None = None, cluster: str | None = None
    ) -> list[tuple[str, dict[str, str]]]:
        """As `sources`, for texts in which the part to read has been chosen."""
        starts = [self._start(text) for text in texts]
        if self.names_model is None:
            return [(start, {}) for start in starts]
        found = find_names(starts, self.names_model, kept_names, cluster)
        return [
            mask(start, names | find_identifiers(start, self.identifiers), self._kinds())
            for start, names in zip(starts, found, strict=True)
        ]

    def target(self, title: str, names: Mapping[str, str]) -> str:
        return mask_title(one_line(title), names)

    def restore(self, output: str, names: Mapping[str, str]) -> str:
        """A model's output as a person reads it."""
        return one_line(
            output if self.names_model is None else unmask(output, names, self._kinds())
        )

    def _kinds(self) -> list[str]:
        return [*NAME_KINDS, *(IDENTIFIERS[choice][0] for choice in self.identifiers)]

    def _start(self, text: str) -> str:
        start = " ".join(one_line(text).split(maxsplit=self.max_words)[: self.max_words])
        return start[: self.max_words * _MAX_CHARACTERS_PER_WORD]
