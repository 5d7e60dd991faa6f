"""A network and its vocabulary as a generator."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from functools import cached_property
from pathlib import Path
from typing import ClassVar, Self

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from torch.nn.attention import SDPBackend, sdpa_kernel
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pad_sequence

from implicit_summ.config.parameters import GeneratorParameters
from implicit_summ.core.errors import reporting_damage
from implicit_summ.core.generator import Example
from implicit_summ.core.progress import progress
from implicit_summ.nn.batching import bounded_batches
from implicit_summ.nn.learner import Learner
from implicit_summ.store.files import read_json, write_json
from implicit_summ.titles.generators.base import TitleGenerator
from implicit_summ.titles.generators.scratch.search import Search
from implicit_summ.titles.generators.scratch.vocabulary import PADDING, START, Vocabulary, split

_VOCABULARY_FILE, _WEIGHTS_FILE = "vocabulary.json", "model.safetensors"
# Kano 2022, section 4.3.2.
_RATE = 7e-4
# A larger batch goes through the model in parts, which bounds the memory. A GPU has room for more.
_CPU_TOKENS, _GPU_TOKENS = 4608, 36_864


class Network(nn.Module, ABC):
    """`padding` is true at the places of a batch of sources that hold no token.

    A subclass is built from a `Vocabulary` and the `ScratchParameters`.
    """

    embedding: nn.Embedding
    # The names of the other weights that have a row for each word that it can write.
    by_title_word: ClassVar[tuple[str, ...]]

    @abstractmethod
    def encode(self, sources: Tensor, padding: Tensor) -> Tensor:
        """From tokens (source, place) to the memory (source, place, width)."""

    @abstractmethod
    def decode(self, titles: Tensor, memory: Tensor, padding: Tensor) -> Tensor:
        """From tokens (source, beam, place) to the state after each (source, beam, place, width).

        A source's beams share its memory, which is far longer than they are.
        """

    @abstractmethod
    def logits(self, states: Tensor) -> Tensor:
        """For the next token. Apart from `decode`, so that only the states in use pay for it."""


class ScratchGenerator(TitleGenerator):
    """A subclass names its network, and says in `description` what it is."""

    network: ClassVar[type[Network]]

    def __init__(
        self, parameters: GeneratorParameters, vocabulary: Vocabulary, device: str = "auto"
    ) -> None:
        super().__init__(parameters, device)
        self.vocabulary = vocabulary
        self._max_tokens = _CPU_TOKENS if self.device.type == "cpu" else _GPU_TOKENS
        self.model = self.network(vocabulary, parameters.scratch).to(self.device)

    @classmethod
    def untrained(
        cls,
        parameters: GeneratorParameters,
        examples: Sequence[Example],
        seed: int = 0,
        device: str = "auto",
    ) -> Self:
        """`examples` give it its words."""
        sizes = parameters.scratch.vocabulary_size, parameters.scratch.title_vocabulary_size
        vocabulary = Vocabulary.of(*tokens_of(examples, parameters), *sizes)
        torch.manual_seed(seed)
        return cls(parameters, vocabulary, device)

    @classmethod
    def load(cls, parameters: GeneratorParameters, folder: Path, device: str) -> Self:
        with reporting_damage(folder):
            generator = cls(parameters, Vocabulary(**read_json(folder / _VOCABULARY_FILE)), device)
            generator.model.load_state_dict(load_file(folder / _WEIGHTS_FILE))
        return generator

    def description(self) -> str:
        count = len(self.vocabulary.to_share()[0].title_words)
        return (
            f"It was trained from scratch, and can write only {count} words and marks, all from "
            f"the training titles. `{_VOCABULARY_FILE}` lists single words of the training text, "
            "in the alphabet's order and with no long number. `from_pretrained` does not open it."
        )

    def save(self, folder: Path) -> None:
        words, rows = self.vocabulary.to_share()
        content = {"title_words": words.title_words, "other_words": words.other_words}
        write_json(folder / _VOCABULARY_FILE, content)
        weights = {name: weight.cpu() for name, weight in self.model.state_dict().items()}
        weights["embedding.weight"] = weights["embedding.weight"][rows]
        for name in self.model.by_title_word:
            weights[name] = weights[name][rows[: words.title_size]]
        save_file(weights, folder / _WEIGHTS_FILE)

    @cached_property
    def learner(self) -> Learner:
        # AdamW without decay is Adam.
        return Learner(self.model, self.parameters.learning_rate or _RATE, weight_decay=0.0)

    def lengths(self, sources: Sequence[str]) -> list[int]:
        return [len(tokens) for tokens in self._encode(sources)]

    def learn(self, batch: Sequence[Example], rate_share: float, seed: int) -> float:
        # On a processor, the fused kernel's backward pass is the slower for texts this short.
        with sdpa_kernel(SDPBackend.MATH) if self.device.type == "cpu" else nullcontext():
            return self.learner.step(self._losses(batch), rate_share, seed)

    @torch.no_grad()
    def candidates(
        self,
        sources: Sequence[str],
        beams: int,
        shortest: int | None = None,
        openings: int | None = None,
    ) -> list[list[str]]:
        self.model.eval()
        asked = self.parameters
        shortest = (shortest or asked.min_title_tokens) if beams > 1 else 1
        search = Search(beams, shortest, asked.max_title_tokens, asked.length_penalty)
        encoded = self._encode(sources)
        outputs: list[list[str]] = [[] for _ in sources]
        sizes = [len(tokens) + beams * asked.max_title_tokens for tokens in encoded]
        with progress("Writing titles", len(sources), "titles") as bar:
            for batch in bounded_batches(sizes, 2 * self._max_tokens):
                found = self._search([encoded[row] for row in batch], search)
                for row, titles in zip(batch, found, strict=True):
                    outputs[row] = list(map(self.vocabulary.text, titles))
                bar.update(len(batch))
        return outputs

    def save_state(self, folder: Path) -> None:
        self.learner.save(folder)

    def load_state(self, folder: Path) -> None:
        self.learner.load(folder)

    def _encode(self, sources: Sequence[str]) -> list[list[int]]:
        return [self.vocabulary.source(text, self.parameters.max_source_tokens) for text in sources]

    def _pad(self, texts: list[list[int]]) -> Tensor:
        rows = [torch.tensor(tokens) for tokens in texts]
        return pad_sequence(rows, batch_first=True, padding_value=PADDING).to(self.device)

    def _read(self, sources: list[list[int]]) -> tuple[Tensor, Tensor]:
        tokens = self._pad(sources)
        padding = tokens == PADDING
        return self.model.encode(tokens, padding), padding

    def _search(self, sources: list[list[int]], search: Search) -> list[list[list[int]]]:
        memory, padding = self._read(sources)

        def next_token(rows: Tensor, titles: Tensor) -> Tensor:
            states = self.model.decode(titles, memory[rows], padding[rows])
            return self.model.logits(states[:, :, -1]).log_softmax(2)

        return search.run(next_token, len(sources), self.device)

    def _losses(self, batch: Sequence[Example]) -> Iterator[Tensor]:
        """Parts that add up to the batch's weighted loss per title token."""
        sources = self._encode([example.source for example in batch])
        limit = self.parameters.max_title_tokens
        targets = [self.vocabulary.title(example.target, limit) for example in batch]
        tokens = sum(map(len, targets))
        for part in bounded_batches([len(source) for source in sources], self._max_tokens):
            titles = self._pad([[START, *targets[row]] for row in part])
            labels = titles[:, 1:]
            real = labels != PADDING
            with torch.autocast(self.device.type, torch.bfloat16, self.precision == "bfloat16"):
                memory, padding = self._read([sources[row] for row in part])
                states = self.model.decode(titles[:, None, :-1], memory, padding)[:, 0]
                logits = self.model.logits(states[real]).float()
            losses = cross_entropy(logits, labels[real], reduction="none")
            weights = torch.tensor([batch[row].weight for row in part], device=self.device)
            yield (losses * weights[:, None].expand_as(labels)[real]).sum() / tokens


def tokens_of(
    examples: Sequence[Example], parameters: GeneratorParameters
) -> tuple[list[list[str]], list[list[str]]]:
    """Of the sources, and of the titles."""
    return (
        [split(example.source, parameters.max_source_tokens) for example in examples],
        [split(example.target, parameters.max_title_tokens) for example in examples],
    )
