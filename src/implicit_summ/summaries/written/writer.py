"""What the digest needs from a writer."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

from implicit_summ.summaries.written.brief import Brief
from implicit_summ.summaries.written_text import Written


@dataclass(frozen=True, slots=True)
class Passage:
    """A summary or a part of one, in several wordings, the best first. None has been checked.

    The passages of a summary are shown in the order of their `place`. `quote` stands in for one
    that the summary cannot do without, if none of its wordings passes the check.
    """

    drafts: Sequence[str]
    place: tuple[int, ...] = ()
    quote: Written | None = None


class Writer(Protocol):
    @property
    def name(self) -> str:
        """The model, as the outputs name it. It holds no address, path or key."""

    def passages(self, briefs: Sequence[Brief], words: int) -> Iterator[list[Passage]]:
        """For each thread, in their order, enough for about `words`, the most important first.

        There are none for a thread that could not be summarised.
        """
