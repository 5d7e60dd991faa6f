"""From the configuration to the ordered list of cells."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from importlib.resources import files
from itertools import product
from typing import Any

import yaml

from implicit_summ.config.presets import check, merge, resolve, with_pretrained
from implicit_summ.config.study import Block, StudyParameters
from implicit_summ.core.errors import UserError, suggest
from implicit_summ.research.study.cell import Cell
from implicit_summ.research.study.keys import changed, settings_of

# The first varies slowest: a block that is stopped early has whole seeds.
_AXES = {
    "seed": "seed",
    "corpus": "name",
    "generator": "generator.model",
    "segments": "curriculum.segments",
    "schedule": "curriculum.schedule",
    "score": "curriculum.score",
}
_OF_THE_CORPUS = ("name", "source", "pairs", "split")


def plan_cells(given: Mapping[str, Any]) -> list[Cell]:
    """The cells, in the order in which they run, from parameters with no preset laid under them.

    Later ones win: the preset, the grid's parameters, the given ones, the corpus's, the block's,
    and the axes.
    """
    study = resolve(given).study
    shipped = yaml.safe_load((files(__package__) / "grids.yml").read_text(encoding="utf-8"))
    grid = _grid(study, shipped["grids"])
    base = merge(merge({}, grid.get("params", {})), given)
    base["preset"] = grid.get("preset", base.get("preset", "default"))
    base.pop("study", None)
    corpora = merge(shipped["corpora"], study.corpora)
    cells: dict[str, Cell] = {}
    for block in _blocks([*grid["blocks"], *study.blocks], study.change):
        try:
            for cell in _cells(block, base, corpora, study.split):
                cells[cell.name] = _merged(cells[cell.name], cell) if cell.name in cells else cell
        except UserError as error:
            raise UserError(f"Block '{block.name}': {error}") from error
    _check_arms(list(cells.values()))
    return list(cells.values())


def chosen(cells: Sequence[Cell], only: Sequence[str]) -> set[str]:
    """The names of the cells that are in one of these blocks, or match one of these patterns."""
    names = set() if only else {cell.name for cell in cells}
    for wish in only:
        found = {cell.name for cell in cells if wish in cell.blocks or fnmatchcase(cell.name, wish)}
        if not found:
            blocks = dict.fromkeys(block for cell in cells for block in cell.blocks)
            raise UserError(
                f"study.only={wish} is no block, and matches no cell's name, such as "
                f"{cells[0].name}. {suggest(wish, blocks)}"
            )
        names |= found
    return names


def _grid(study: StudyParameters, grids: Mapping[str, dict[str, Any]]) -> dict[str, Any]:
    if study.grid is None:
        return {"blocks": []} if study.blocks else grids["sample"]
    if study.grid not in grids:
        raise UserError(f"Unknown study.grid '{study.grid}'. {suggest(study.grid, grids)}")
    return grids[study.grid]


def _blocks(written: list[dict[str, Any]], changes: Mapping[str, dict[str, Any]]) -> list[Block]:
    blocks: dict[str, Block] = {}
    for number, fields in enumerate(written, start=1):
        name = str(fields.get("name", number))
        try:
            block = check(Block, merge(merge({}, fields), changes.get(name, {})))
        except UserError as error:
            raise UserError(f"Block '{name}': {error}") from error
        if block.name in blocks:
            raise UserError(f"Two blocks are named '{name}'. Rename one.")
        blocks[block.name] = block
    controls = [block.against for block in blocks.values() if block.against]
    for name in (*changes, *controls):
        if name not in blocks:
            raise UserError(f"The study has no block '{name}'. {suggest(name, blocks)}")
    return list(blocks.values())


def _cells(
    block: Block, base: dict[str, Any], corpora: Mapping[str, Any], split: str
) -> Iterator[Cell]:
    axes = {name: getattr(block, axis) for axis, name in _AXES.items() if getattr(block, axis)}
    for values in product(*axes.values()):
        point, under = dict(zip(axes, values, strict=True)), base
        if corpus := point.get("name"):
            if corpus not in corpora:
                raise UserError(f"study.corpora has no '{corpus}'. {suggest(corpus, corpora)}")
            shared = {key: value for key, value in base.items() if key not in _OF_THE_CORPUS}
            under = merge(shared, corpora[corpus])
        # A cell's name and key must not depend on the corpus's language.
        parameters = with_pretrained(resolve(merge(merge(under, block.params), point)))
        settings = settings_of(parameters)
        yield Cell(
            parameters, settings, block.split or split, (block.name,), block.label, block.against
        )


def _merged(first: Cell, second: Cell) -> Cell:
    _check_alike(first, second)
    blocks = tuple(dict.fromkeys(first.blocks + second.blocks))
    return replace(first, blocks=blocks, against=first.against or second.against)


def _check_arms(cells: Sequence[Cell]) -> None:
    """Seeds are averaged, so they must differ in nothing else; and a control must be comparable."""
    firsts: dict[str, Cell] = {}
    for cell in cells:
        _check_alike(firsts.setdefault(cell.arm, cell), cell)
        if cell.against and not any(
            cell.against in other.blocks and same_examples(cell, other) for other in cells
        ):
            raise UserError(
                f"Block '{cell.against}' has no cell that is scored on the same examples as "
                f"{cell.arm}. Give both the same corpus, split and evaluation parameters."
            )


def same_examples(first: Cell, second: Cell) -> bool:
    ours, theirs = (
        (cell.corpus_key, cell.split, cell.parameters.evaluation) for cell in (first, second)
    )
    return ours == theirs


def _check_alike(first: Cell, second: Cell) -> None:
    differing = [name for name in changed(first.settings, second.settings) if name != "seed"]
    if first.corpus_key != second.corpus_key:
        differing.append("their corpus's parameters")
    if differing:
        raise UserError(
            f"'{first.blocks[0]}' and '{second.blocks[0]}' both have {first.arm}, but differ in "
            f"{', '.join(differing)}. Give one of the blocks a label."
        )
