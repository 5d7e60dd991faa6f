"""Which of a table's columns hold the id, the output and the references."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from string import digits

from implicit_summ.config.source import Columns
from implicit_summ.core.errors import UserError, suggest
from implicit_summ.evaluation.records import LINES, Table, text_in
from implicit_summ.sources.tables.columns import USUAL_NAMES, match_columns, plain
from implicit_summ.sources.tables.rows import Row
from implicit_summ.text.cleaning import one_line

_FURTHER_IDS = "doc_id document_id example_id item_id sample_id uid guid"
_TITLES = "title titles subject headline short_description ticket_subject ticket_title issue_title"
# Groups of names, the likeliest first. Two columns of one group leave the choice to the user.
_OUTPUTS = (
    "output prediction pred hypothesis hyp candidate generated generation system_output "
    "model_output generated_text generated_title generated_summary predicted_title "
    "predicted_summary summary_text outputs predictions hypotheses",
    f"{_TITLES} summary",
    f"text {LINES}",
)
_REFERENCES = {
    "references": "reference references ref refs gold target targets ground_truth "
    f"reference_title reference_summary gold_title gold_summary {LINES}",
    "annotations": "annotation annotations ann",
    "summaries": "summary summaries tldr highlights abstract",
    "title": _TITLES,
}
_KIND_OF = {plain(name): kind for kind, names in _REFERENCES.items() for name in names.split()}
_USUAL_NAMES = " ".join([USUAL_NAMES["id"], USUAL_NAMES["ticket_id"], _FURTHER_IDS, *_OUTPUTS])
_USUAL = frozenset(map(plain, _USUAL_NAMES.split()))


def among(columns: Iterable[str], names: Iterable[str]) -> list[str]:
    """The columns that have one of these names, in any case and spacing, in the names' order."""
    present = [(plain(column), column) for column in columns]
    found = (column for name in map(plain, names) for key, column in present if key == name)
    return list(dict.fromkeys(found))


def reference_kind(column: str) -> str | None:
    """`ref_2` is of the same kind as `ref`."""
    return _KIND_OF.get(plain(column).rstrip(digits))


def body_column(columns: Iterable[str], given: Columns) -> str | None:
    columns = list(columns)
    found = match_columns(columns, given).get("text") or among(columns, ("document", "article"))
    return found[0] if found else None


@dataclass
class Named:
    """The columns that the user named. Each file uses those that it has, and else usual names."""

    ids: Sequence[str] = ()
    outputs: Sequence[str] = ()
    references: Sequence[str] = ()
    # For each option, the columns of the files that it applies to.
    _seen: dict[str, list[str]] = field(default_factory=dict, init=False)

    def known(self, name: str) -> bool:
        """Whether this is the name of a column that may be wanted."""
        named = (*self.ids, *self.outputs, *self.references)
        return bool(plain(name) in _USUAL or reference_kind(name) or among([name], named))

    def id_column(self, table: Table) -> str | None:
        usual = match_columns(table.columns, Columns())
        found = [
            *self._named("--id-column", self.ids, table),
            *usual.get("id", ()),
            *usual.get("ticket_id", ()),
            *among(table.columns, _FURTHER_IDS.split()),
        ]
        return found[0] if found else None

    def output_columns(self, table: Table) -> list[str]:
        """Several only where the user named several: each is then a system."""
        if named := self._named("--output-column", self.outputs, table):
            return named
        groups = (among(table.columns, names.split()) for names in _OUTPUTS)
        found = next(filter(None, groups), [])
        if len(found) == 1:
            return found
        trouble = "the output may be in any of" if found else "no column such as 'output' among"
        raise UserError(
            f"{table.name}: {trouble} {listed(found or table.columns, 20)}. "
            "Name its column with --output-column, and keep the column names at the top."
        )

    def reference_columns(self, table: Table) -> list[str]:
        return self._named("--reference-column", self.references, table)

    def check_all_found(self) -> None:
        """A mistyped name must not give way to a usual one unnoticed."""
        options = ("--id-column", "--output-column", "--reference-column")
        for option, names in zip(options, (self.ids, self.outputs, self.references), strict=True):
            seen = [one_line(column) for column in self._seen.get(option, ()) if column != LINES]
            if absent := [name for name in names if not among(seen, [name])]:
                shown = [column[:60] for column in dict.fromkeys(seen)][:40]
                mend = suggest(absent[0], shown) if shown else "It is for tables: leave it out."
                raise UserError(f"{option}: no file has a column '{absent[0]}'. {mend}")

    def _named(self, option: str, names: Sequence[str], table: Table) -> list[str]:
        self._seen.setdefault(option, []).extend(table.columns)
        return among(table.columns, names)


def id_in(row: Row, column: str) -> str:
    if not (found := text_in(row.place, column, row.values.get(column)).strip()):
        raise UserError(f"{row.place}: the column '{column}' is empty. Give every row an id.")
    return found


def listed(names: Sequence[str], most: int = 5) -> str:
    """The first few, safe to print on one line."""
    shown = ", ".join(f"'{one_line(name)[:80]}'" for name in names[:most])
    return shown if len(names) <= most else f"{shown} and {len(names) - most:,} more"
