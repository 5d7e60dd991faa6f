"""The picker as a generator: it starts from the weights that ship, and learns a corpus's titles."""

from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import Any, Self

import numpy as np
from safetensors.numpy import load_file, save_file

from implicit_summ.config.parameters import GeneratorParameters, Parameters
from implicit_summ.core.generator import Example
from implicit_summ.store.files import read_json, write_compact_json
from implicit_summ.titles.excerpt import excerpt
from implicit_summ.titles.generators.base import TitleGenerator
from implicit_summ.titles.generators.picker import reading
from implicit_summ.titles.generators.picker.features import features
from implicit_summ.titles.generators.picker.network import Lesson, Network
from implicit_summ.titles.generators.picker.phrases import Chooser
from implicit_summ.titles.generators.picker.reading import Message, read, terms_of
from implicit_summ.titles.generators.picker.statistics import Statistics, reached

# scripts/fit_picker.py writes it.
SHIPPED = Path(__file__).with_name("weights.json")
_WEIGHTS_FILE, _OPTIMISER_FILE, _WORDS_FILE = "model.safetensors", "adam.safetensors", "words.json"
LIMITS: dict[str, Any] = {"max_source_tokens": 2 * reading.MOST_WORDS, "max_title_tokens": 64}
_USUAL_RATE = 0.003
_PASSES, _MOST_EXAMPLES = 3, 16_000
# The terms in a title, where no corpus tells: words, or the characters of a script with no spaces.
_USUAL_LENGTHS = {"spaced": 6.0, "unspaced": 16.0}


class Picker(TitleGenerator):
    can_invent = False
    precision = "float32"

    def __init__(
        self,
        parameters: GeneratorParameters,
        network: Network,
        statistics: Statistics | None = None,
        usual_lengths: dict[str, float] | None = None,
    ) -> None:
        self.parameters, self.network = parameters, network
        self.statistics = statistics or Statistics()
        self.usual_lengths = _USUAL_LENGTHS | (usual_lengths or {})

    @classmethod
    def settings(cls, parameters: Parameters, pairs: int) -> dict[str, Any]:
        """It reads far and learns in a minute, and its counts of words need every pair."""
        budget = min(_PASSES * max(pairs, 10), _MOST_EXAMPLES)
        return {
            "generator": LIMITS,
            "curriculum": {"budget": budget, "best_share": 1.0, "schedule": "none", "segments": 1},
            # A request in front of the source would only be more words to pick.
            "style.control": parameters.style.control and "auto",
        }

    @classmethod
    def source_of(cls, text: str) -> str:
        return reading.source_of(text)

    @classmethod
    def untrained(
        cls,
        parameters: GeneratorParameters,
        examples: Sequence[Example],
        seed: int = 0,
        device: str = "auto",
    ) -> Self:
        weights = {name: np.array(rows, np.float32) for name, rows in read_json(SHIPPED).items()}
        statistics = Statistics.of((read(each.source), each.target) for each in examples)
        lengths: dict[str, list[int]] = {}
        for each in examples:
            lengths.setdefault(_script(read(each.target)), []).append(len(terms_of(each.target)))
        usual = {script: max(fmean(found), 1) for script, found in lengths.items()}
        return cls(parameters, Network(weights), statistics, usual)

    @classmethod
    def load(cls, parameters: GeneratorParameters, folder: Path, device: str) -> Self:
        stored, network = (
            read_json(folder / _WORDS_FILE),
            Network(load_file(folder / _WEIGHTS_FILE)),
        )
        return cls(parameters, network, Statistics(stored["counts"]), stored["usual_lengths"])

    def save(self, folder: Path) -> None:
        save_file(self.network.weights, folder / _WEIGHTS_FILE)
        stored = {"usual_lengths": self.usual_lengths, "counts": self.statistics.counts}
        write_compact_json(folder / _WORDS_FILE, stored)

    def save_state(self, folder: Path) -> None:
        save_file(self.network.weights, folder / _WEIGHTS_FILE)
        save_file(self.network.optimiser, folder / _OPTIMISER_FILE)

    def load_state(self, folder: Path) -> None:
        self.network = Network(*(load_file(folder / n) for n in (_WEIGHTS_FILE, _OPTIMISER_FILE)))

    def description(self) -> str:
        return (
            "It picks a phrase of the message and leaves words out, so it cannot invent. "
            f"`{_WORDS_FILE}` counts how often words reach titles. It has only the first six "
            "letters of words that five messages or more hold, and no number or address."
        )

    def lengths(self, sources: Sequence[str]) -> list[int]:
        # Nothing is padded, so a batch may mix short and long messages.
        return [1] * len(sources)

    def learn(self, batch: Sequence[Example], rate_share: float, seed: int) -> float:
        lessons = [found for example in batch if (found := lesson(example, self.statistics))]
        rate = rate_share * (self.parameters.learning_rate or _USUAL_RATE)
        return self.network.learn(lessons, rate) if lessons else 0.0

    def candidates(
        self,
        sources: Sequence[str],
        beams: int,
        shortest: int | None = None,
        openings: int | None = None,
    ) -> list[list[str]]:
        """With `shortest`, the phrases are about that many words long."""
        return [self._titles(source, beams, shortest) for source in sources]

    def choose(self, candidates: Sequence[str], among: Sequence[int]) -> str:
        return candidates[among[0]]

    def _titles(self, source: str, count: int, length: int | None) -> list[str]:
        message, found = read(source), []
        if message.words:
            chances = self.network.chances(features(message, self.statistics.columns(message)))
            usual = self.usual_lengths[_script(message)]
            found = Chooser(message, chances.tolist(), usual, length).titles(count)
        # Only links or signs are left.
        return found or [excerpt(reading.first_sentence(source), length=length)]


def lesson(example: Example, statistics: Statistics) -> Lesson | None:
    """`statistics` are empty, or have counted this example. One with no words teaches nothing."""
    if not (message := read(example.source)).words:
        return None
    labels = reached(message, example.target)
    # A long message counts for more than a short one, but not by all its words.
    shares = np.full(len(labels), example.weight * len(labels) ** -0.5, np.float32)
    return features(message, statistics.columns(message, labels)), labels, shares


def _script(message: Message) -> str:
    unspaced = sum(word.unspaced for word in message.words)
    return "unspaced" if 2 * unspaced > len(message.words) else "spaced"
