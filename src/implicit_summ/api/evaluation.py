"""Public functions to score any systems' outputs, and to have people compare two of them."""

import os
from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from implicit_summ.api import PathLike, as_names
from implicit_summ.core.errors import UserError, suggest
from implicit_summ.core.version import VERSION
from implicit_summ.store.files import write_json, write_text

if TYPE_CHECKING:
    from implicit_summ.config.source import SourceParameters
    from implicit_summ.evaluation.blind_ratings import Tally
    from implicit_summ.evaluation.scoring import Evaluation

Several = PathLike | Iterable[PathLike]

AGAINST = ("auto", "references", "annotations", "summaries", "title")
BLIND_PAIRS = 90


@dataclass(frozen=True)
class BlindSheet:
    """Raters get `sheet` and `instructions`, but not `key`."""

    sheet: Path
    instructions: Path
    key: Path
    pairs: int


def evaluate(
    outputs: Several,
    references: Several,
    *,
    against: str = "auto",
    stemming: bool = True,
    subset: bool = False,
    names: Sequence[str] = (),
    id_column: str | Sequence[str] = (),
    output_column: str | Sequence[str] = (),
    reference_column: str | Sequence[str] = (),
    out: PathLike | None = None,
    report: PathLike | None = None,
    text: bool = True,
    force: bool = False,
    **source: Any,
) -> "Evaluation":
    """ROUGE for each file of outputs, and the paired difference between each two.

    `out` gets each example's scores and `report` a page; with `text=False` neither holds the
    messages' words or ids. `force` lets `out` replace a workbook that another program wrote.
    `source` is as for `read`, and applies to the references.
    """
    from implicit_summ.evaluation.columns import Named
    from implicit_summ.evaluation.matching import match, with_references
    from implicit_summ.evaluation.references import FOR_SUMMARIES, FOR_TITLES, read_references
    from implicit_summ.evaluation.systems import read_systems, write_titles
    from implicit_summ.output.journal import resumable
    from implicit_summ.output.losses import forced
    from implicit_summ.output.pages import check_page, write_page
    from implicit_summ.output.tables import check_target

    files, sources = as_names(outputs), [_source(path, source) for path in as_names(references)]
    if not sources:
        raise UserError("No references were given. Name their file with --references.")
    if against not in AGAINST:
        raise UserError(f"--against cannot be '{against}'. {suggest(against, AGAINST)}")
    inputs = [*files, *(given.path[0] for given in sources)]
    if out is not None:
        check_target(Path(out), inputs)
    if report is not None:
        check_page(Path(report), inputs)
    named = Named(as_names(id_column), as_names(output_column), as_names(reference_column))
    systems = read_systems(files, named, sources[0].encoding, names)
    automatic = FOR_TITLES if write_titles(systems) else FOR_SUMMARIES
    kinds = automatic if against == "auto" else [against]
    read = [read_references(given, named, kinds) for given in sources]
    named.check_all_found()
    kind = "+".join(dict.fromkeys(found.kind for found in read))
    examples = with_references(match(systems, read, subset), kind)

    # Mistakes are told before the seconds that these take to import.
    from implicit_summ.evaluation.scoring import score

    writing = nullcontext() if out is None else resumable(Path(out), f"evaluate {VERSION}")
    with forced(force), writing as journal:
        evaluation = score(examples, [system.name for system in systems], kind, stemming, journal)
        if journal is not None:
            journal.write(evaluation.example_records(text))
    if report is not None:
        from implicit_summ.report.evaluation import evaluation_page

        write_page(Path(report), evaluation_page(evaluation, text))
    return evaluation


def export_blind(
    outputs: Several,
    messages: PathLike,
    out: PathLike,
    *,
    key: PathLike | None = None,
    pairs: int = BLIND_PAIRS,
    seed: int = 0,
    names: Sequence[str] = (),
    id_column: str | Sequence[str] = (),
    output_column: str | Sequence[str] = (),
    **source: Any,
) -> BlindSheet:
    """Write a CSV or XLSX sheet on which people compare two systems without knowing which is which.

    The key goes beside it unless `key` is given. `source` is as for `read`.
    """
    from implicit_summ.evaluation.blind_ratings import check_unrated
    from implicit_summ.evaluation.blind_sheet import (
        INSTRUCTIONS,
        Key,
        draw_pairs,
        key_beside,
        write_sheet,
    )
    from implicit_summ.evaluation.columns import Named
    from implicit_summ.evaluation.matching import check_one_body_each, match
    from implicit_summ.evaluation.references import References, read_entries
    from implicit_summ.evaluation.systems import read_systems
    from implicit_summ.output.tables import check_target, file_mistakes

    files, given, sheet = as_names(outputs), _source(os.fspath(messages), source), Path(out)
    inputs, name = [*files, *given.path], given.path[0]
    check_target(sheet, inputs, (".csv", ".xlsx"))
    key_file = key_beside(sheet) if key is None else Path(key)
    instructions = sheet.with_suffix(".instructions.txt")
    check_target(key_file, inputs, (".json",))
    if sheet.exists():
        check_unrated(sheet)
    named = Named(as_names(id_column), as_names(output_column))
    systems = read_systems(files, named, given.encoding, names)
    if len(systems) != 2:
        raise UserError(f"A blind comparison is of two systems, not {len(systems)}. Give two.")
    entries = read_entries(given, named, for_bodies=True)
    named.check_all_found()
    if not any(entry.body for entry in entries):
        raise UserError(f"{name} holds no texts to show. Name their column with --text-column.")
    examples = match(systems, [References(name, "title", entries)], subset=True)
    check_one_body_each(entries, examples, name)
    rows, drawn = draw_pairs(examples, [system.name for system in systems], pairs, seed)
    # Copies of the earlier sheet may be with raters, and are worthless without their key.
    if key_file.exists() and Key.load(key_file) != drawn:
        raise UserError(
            f"{key_file} is the key to another sheet. Choose another name, or delete it if "
            "nobody is rating that sheet."
        )
    with file_mistakes(key_file):
        write_json(key_file, asdict(drawn))
    write_sheet(sheet, rows)
    # The user may have adapted them.
    if not instructions.exists():
        with file_mistakes(instructions):
            write_text(instructions, INSTRUCTIONS)
    return BlindSheet(sheet, instructions, key_file, len(rows))


def tally_blind(
    sheets: Several, key: PathLike | None = None, *, encoding: str | None = None
) -> "list[Tally]":
    """The ratings for informativeness and for fluency, from one filled sheet for each rater.

    Without `key`, it is looked for beside the first sheet.
    """
    from implicit_summ.evaluation.blind_ratings import read_votes, tally
    from implicit_summ.evaluation.blind_sheet import Key, key_beside
    from implicit_summ.sources import check_paths

    files = as_names(sheets)
    if not files:
        raise UserError("No sheet was given. Name each filled sheet.")
    check_paths(files)
    real = [Path(name).resolve() for name in files]
    if twice := [name for name, path in zip(files, real, strict=True) if real.count(path) > 1]:
        raise UserError(f"{twice[0]} is given twice. Name each sheet once.")
    given = _source(files[0], {"encoding": encoding} if encoding else {})
    loaded = Key.load(key_beside(real[0]) if key is None else Path(key))
    return tally({name: read_votes(name, loaded, given.encoding) for name in files}, loaded)


def _source(path: str, source: dict[str, Any]) -> "SourceParameters":
    from implicit_summ.config.presets import check
    from implicit_summ.config.source import SourceParameters

    return check(SourceParameters, {**source, "path": [path]})
