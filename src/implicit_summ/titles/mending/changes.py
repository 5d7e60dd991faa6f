"""A new title as a row that its tracker imports, under the export's own id and title columns."""

from collections.abc import Mapping
from dataclasses import dataclass

from implicit_summ.config.source import Columns
from implicit_summ.core.message import Message
from implicit_summ.sources.tables.cells import cell_text
from implicit_summ.sources.tables.columns import match_columns, plain, unpack

# Jira and GitHub know a ticket by these. The `id` beside them is for their own programs.
_PUBLIC_IDS = ("key", "number")


@dataclass(frozen=True)
class Change:
    """`columns` name the id, the new title and the old one. `made_up` tells of the id."""

    columns: tuple[str, str, str]
    id: str
    title: str
    old: str
    made_up: bool

    def record(self) -> dict[str, str]:
        return dict(zip(self.columns, (self.id, self.title, self.old), strict=True))


def change_of(message: Message, title: str, old: str, given: Columns) -> Change:
    row = unpack(message.row or {}, given)
    layout = match_columns(row, given)
    ids = layout.get("id", ())
    public = [name for name in ids if plain(name) in _PUBLIC_IDS]
    # Where each row is a comment, the title belongs to its ticket.
    key = _first_filled(row, [*public, *layout.get("ticket_id", ()), *ids])
    titles = layout.get("title", ("title",))
    name = _first_filled(row, list(titles)) or titles[0]
    columns = (key or "id", name, f"old_{name}" if name.islower() else f"Old {name}")
    value = cell_text(row[key]).strip() if key else message.id
    return Change(columns, value, title, old, made_up=message.row is not None and key is None)


def _first_filled(row: Mapping[str, object], names: list[str]) -> str | None:
    simple = (name for name in names if not isinstance(row.get(name), dict | list))
    return next((name for name in simple if cell_text(row.get(name)).strip()), None)
