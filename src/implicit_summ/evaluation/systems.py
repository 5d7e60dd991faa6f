"""Systems' outputs, read from any table or from plain lines."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePath

from implicit_summ.config.source import SourceParameters
from implicit_summ.core.errors import UserError
from implicit_summ.evaluation.columns import Named, id_in, listed, reference_kind
from implicit_summ.evaluation.records import opened, read_table, text_in
from implicit_summ.sources.files.archives import is_archive
from implicit_summ.sources.files.compression import OPENERS
from implicit_summ.sources.files.location import Location
from implicit_summ.sources.formats import BY_ENDING
from implicit_summ.sources.tables import TABLES
from implicit_summ.text.cleaning import one_line


@dataclass(frozen=True)
class System:
    """`ids` is None for a file that has none, whose outputs go by their order."""

    name: str
    file: str
    column: str
    ids: list[str] | None
    outputs: list[str]


def read_systems(
    paths: Sequence[str], named: Named, encoding: str, names: Sequence[str] = ()
) -> list[System]:
    if not paths:
        raise UserError("No outputs were given. Name a file for each system.")
    systems = []
    for path, name in zip(paths, system_names(paths), strict=True):
        found = _read(path, named, encoding)
        for system in found:
            label = name if len(found) == 1 else f"{name}:{one_line(system.column)}"
            systems.append(replace(system, name=label))
    if not names:
        return systems
    names = [one_line(name) for name in names]
    if not len(systems) == len(names) == len(set(names)) or not all(names):
        raise UserError(f"Give one --name for each system ({len(systems)}), and no name twice.")
    return [replace(system, name=name) for system, name in zip(systems, names, strict=True)]


def write_titles(systems: Sequence[System]) -> bool:
    """Whether the outputs are titles, as far as their columns' names tell."""
    kinds = {
        "title" if "title" in system.column.casefold() else reference_kind(system.column)
        for system in systems
    }
    return "title" in kinds and "summaries" not in kinds


def system_names(paths: Sequence[str]) -> list[str]:
    """Each file's stem, or as much more of its path as tells it from the others."""
    forms = [_forms(path, number) for number, path in enumerate(paths, start=1)]
    return [
        next(
            form
            for form in choices
            if not any(form in other for other in forms if other is not choices)
            or form == choices[-1]
        )
        for choices in forms
    ]


def _forms(path: str, number: int) -> list[str]:
    whole = PurePath("stdin" if path == "-" else Location(Path(path), path).name)
    stem = (whole.with_suffix("") if whole.suffix in OPENERS else whole).stem
    forms = [stem, whole.name, str(PurePath(whole.parent.name, stem)), str(whole)]
    return [*map(one_line, forms), f"{one_line(stem)}#{number}"]


def _read(path: str, named: Named, encoding: str) -> list[System]:
    place = Location(Path(path), path)
    is_mail = BY_ENDING.get(place.ending) not in (None, *TABLES)
    if place.path.is_dir() or is_archive(place) or is_mail:
        raise UserError(
            f"{place.name} is not a file of outputs. Give a table (JSON Lines, JSON, CSV, XLSX or "
            "Parquet), or text with one output to a line."
        )
    with opened(path) as (location, kind):
        source = SourceParameters(path=[path], encoding=encoding)
        table = read_table(location, kind, source, named.known)
        id_column = named.id_column(table)
        ids: list[str] = []
        outputs: dict[str, list[str]] = {column: [] for column in named.output_columns(table)}
        for row in table.rows:
            if id_column:
                ids.append(id_in(row, id_column))
            for column, texts in outputs.items():
                texts.append(text_in(row.place, column, row.values.get(column)))
    if repeated := [each for each, count in Counter(ids).items() if count > 1]:
        raise UserError(
            f"{table.name}: ids that come more than once ({len(repeated):,}): {listed(repeated)}. "
            "Keep one output for each id."
        )
    return [System("", table.name, column, ids or None, texts) for column, texts in outputs.items()]
