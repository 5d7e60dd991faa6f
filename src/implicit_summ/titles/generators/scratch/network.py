"""What the generator needs from a network."""

from abc import ABC, abstractmethod

from torch import Tensor, nn


class Network(nn.Module, ABC):
    """`padding` is true at the places of a batch of sources that hold no token."""

    embedding: nn.Embedding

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
