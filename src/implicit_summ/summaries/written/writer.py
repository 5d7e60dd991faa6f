"""What the digest needs from a writer."""

from collections.abc import Iterator, Sequence
from typing import Protocol

from implicit_summ.summaries.written.brief import Brief


class Writer(Protocol):
    @property
    def name(self) -> str:
        """The model, as the outputs name it. It holds no address, path or key."""

    def drafts(self, briefs: Sequence[Brief], words: int) -> Iterator[list[str]]:
        """For each thread, in their order, its summaries of at most about `words`, the best first.

        They have not been checked. There are none for a thread that could not be summarised.
        """
