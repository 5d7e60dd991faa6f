"""What the mending of titles gives, and the files that take it back to a tracker."""

import logging
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from implicit_summ.api import PathLike
from implicit_summ.core.message import Message

if TYPE_CHECKING:
    from implicit_summ.titles.mending.changes import Change

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Mended:
    """`title` is the proposal if `replaced`. Otherwise it is the original, and `kept` says why.

    `score` and `reasons` judge the original. `unsupported` is of the proposal.
    """

    id: str
    title: str
    original: str
    score: float
    replaced: bool
    reasons: list[str]
    unsupported: list[str]
    private: bool = False
    kept: str = ""
    # The language model that wrote the proposal, if one did.
    writer: str | None = None


class Mending(list[Mended]):
    """A result for each of the `messages`, of which those that score under `below` were tried."""

    def __init__(
        self, results: Iterable[Mended], messages: Sequence[Message], below: float
    ) -> None:
        super().__init__(results)
        self.messages, self.below = messages, below

    def refusals(self) -> dict[str, int]:
        """How many poor titles stay, for each reason."""
        from implicit_summ.titles.mending.choice import A_REPLY

        poor = (each.kept for each in self if each.score < self.below and not each.replaced)
        return dict(Counter(why for why in poor if why != A_REPLY).most_common())

    def write_changes(self, path: PathLike, columns: Mapping[str, Any] | None = None) -> None:
        """A table of the changed rows only. `columns` are those that `read` was given."""
        from implicit_summ.output.tables import write_table

        self._spare(Path(path))
        changes, names = self._changes(columns)
        if any(change.made_up for change in changes.values()):
            logger.warning(
                "%s: some rows have no id, so a tracker cannot tell which they are. "
                "Name the ids' column with --id-column.",
                path,
            )
        mark = self._mark()
        write_table(
            Path(path), (each.record() | mark for each in changes.values()), [*names, *mark]
        )

    def write_review(
        self, path: PathLike, columns: Mapping[str, Any] | None = None, name: str = "changes.csv"
    ) -> None:
        """A page on which a reader decides on each change, and saves them as the CSV `name`."""
        from implicit_summ.output.pages import write_page
        from implicit_summ.report.review.page import Proposal, review_page
        from implicit_summ.titles.audit.titles import body_of

        self._spare(Path(path))
        changes, names = self._changes(columns)
        proposals = [
            Proposal(change, body_of(self.messages[n]), self[n].reasons, self[n].private)
            for n, change in changes.items()
        ]
        write_page(Path(path), review_page(proposals, names, self.refusals(), name, self._mark()))

    def _mark(self) -> dict[str, str]:
        """A further column, where a language model wrote the new titles."""
        name = next((each.writer for each in self if each.writer), None)
        return {"written_by_model": name} if name else {}

    def _spare(self, path: Path) -> None:
        from implicit_summ.output.losses import refuse_emptying

        if not self.messages:
            refuse_emptying(path)

    def _changes(self, columns: Mapping[str, Any] | None) -> tuple[dict[int, "Change"], list[str]]:
        """By their places, and the table's header, which it has also when nothing changes."""
        from implicit_summ.config.presets import check
        from implicit_summ.config.source import Columns
        from implicit_summ.titles.mending.changes import change_of

        given = check(Columns, columns or {})
        changes = {
            place: change_of(message, each.title, each.original, given)
            for place, (message, each) in enumerate(zip(self.messages, self, strict=True))
            if each.replaced
        }
        first = self.messages[0] if self.messages else Message("", "")
        shown = changes.values() or [change_of(first, "", "", given)]
        return changes, list(dict.fromkeys(name for change in shown for name in change.columns))
