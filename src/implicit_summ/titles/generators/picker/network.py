"""One hidden layer that gives each word its chance of being in the title.

It is in numpy, since importing torch takes many times as long as titling a message.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from implicit_summ.titles.generators.picker.features import Floats

# For each word of a message: its features, how much of it the title has, and its weight.
Lesson = tuple[Floats, Floats, Floats]

_HIDDEN = 32
_FIRST_DECAY, _SECOND_DECAY, _WEIGHT_DECAY = 0.9, 0.999, 0.05


@dataclass
class Network:
    """`optimiser` is the state of AdamW, which only a checkpoint keeps."""

    weights: dict[str, Floats]
    optimiser: dict[str, Floats] = field(default_factory=dict)

    @classmethod
    def random(cls, inputs: int, seed: int) -> "Network":
        rng = np.random.default_rng(seed)
        weights = {
            "hidden": rng.normal(0, inputs**-0.5, (inputs, _HIDDEN)),
            "hidden_bias": np.zeros(_HIDDEN),
            "output": rng.normal(0, _HIDDEN**-0.5, _HIDDEN),
            "output_bias": np.full(1, -2),
        }
        return cls({name: values.astype(np.float32) for name, values in weights.items()})

    def chances(self, rows: Floats) -> Floats:
        return self._forward(rows)[1]

    def learn(self, lessons: Sequence[Lesson], rate: float) -> float:
        """Take one step, and return the loss before it."""
        rows, labels, shares = map(np.concatenate, zip(*lessons, strict=True))
        loss, gradients = self.gradients(rows, labels, shares / max(shares.sum(), 1e-9))
        self._step(gradients, rate)
        return loss

    def gradients(
        self, rows: Floats, labels: Floats, shares: Floats
    ) -> tuple[float, dict[str, Floats]]:
        """The cross-entropy, in which each row has its share, and its slope by each weight."""
        hidden, chances = self._forward(rows)
        errors = (chances - labels) * shares
        back = np.outer(errors, self.weights["output"]) * (hidden > 0)
        safe = chances.clip(1e-6, 1 - 1e-6)
        loss = -shares @ (labels * np.log(safe) + (1 - labels) * np.log1p(-safe))
        return float(loss), {
            "hidden": rows.T @ back,
            "hidden_bias": back.sum(axis=0),
            "output": errors @ hidden,
            "output_bias": errors.sum(keepdims=True),
        }

    def _step(self, gradients: dict[str, Floats], rate: float) -> None:
        state = self.optimiser
        steps = state["steps"] = state.get("steps", np.zeros(1, np.float32)) + 1
        for name, slope in gradients.items():
            mean = _FIRST_DECAY * state.get(f"{name}.mean", 0) + (1 - _FIRST_DECAY) * slope
            square = _SECOND_DECAY * state.get(f"{name}.square", 0) + (1 - _SECOND_DECAY) * slope**2
            state[f"{name}.mean"], state[f"{name}.square"] = mean, square
            spread = np.sqrt(square / (1 - _SECOND_DECAY**steps)) + 1e-8
            change = mean / (1 - _FIRST_DECAY**steps) / spread + _WEIGHT_DECAY * self.weights[name]
            self.weights[name] = (self.weights[name] - rate * change).astype(np.float32)

    def _forward(self, rows: Floats) -> tuple[Floats, Floats]:
        hidden = np.maximum(rows @ self.weights["hidden"] + self.weights["hidden_bias"], 0)
        odds = hidden @ self.weights["output"] + self.weights["output_bias"]
        return hidden, (1 + np.tanh(odds / 2)) / 2
