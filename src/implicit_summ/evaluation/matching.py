"""Each message beside its references and every system's output, by id or else by order."""

import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from implicit_summ.core.errors import UserError
from implicit_summ.evaluation.columns import listed
from implicit_summ.evaluation.records import LINES
from implicit_summ.evaluation.references import Entry, References
from implicit_summ.evaluation.systems import System

logger = logging.getLogger(__name__)


@dataclass(slots=True)
class Example:
    """`number` is its place among the references, from 1. `outputs` goes by system."""

    number: int
    id: str
    body: str
    split: str | None
    references: list[str] = field(default_factory=list)
    outputs: dict[str, str] = field(default_factory=dict)


def match(
    systems: Sequence[System], sources: Sequence[References], subset: bool = False
) -> list[Example]:
    """The messages that have outputs, in the references' order.

    Every output needs a message, and unless `subset`, every message with a reference an output.
    """
    examples = _merged(sources, systems)
    where = " and ".join(source.name for source in sources)
    for system in systems:
        ids = system.ids or _by_order(system, list(examples), where)
        unknown = [each for each in ids if each not in examples]
        for each, output in zip(ids, system.outputs, strict=True):
            if each in examples:
                examples[each].outputs[system.name] = output
        needed = [] if subset else [each for each in examples.values() if each.references]
        missing = [each.id for each in needed if system.name not in each.outputs]
        if unknown or missing:
            raise UserError(_mismatch(system, where, unknown, missing))
    answered = [example for example in examples.values() if example.outputs]
    for system in systems:
        lacking = [each for each in answered if system.name not in each.outputs]
        if missing := [each.id for each in lacking if each.references or subset]:
            raise UserError(
                f"{system.file}: ids that only other systems have ({len(missing):,}): "
                f"{listed(missing)}. Run every system on the same messages."
            )
    return answered


def _merged(sources: Sequence[References], systems: Sequence[System]) -> dict[str, Example]:
    examples: dict[str, Example] = {}
    # A source with ids comes first, to lend them to those that have none.
    for source in sorted(sources, key=lambda each: not _has_ids(each.entries)):
        ids = _ids(source, list(examples), systems)
        seen: set[tuple[str, tuple[str, ...]]] = set()
        for each, entry in zip(ids, source.entries, strict=True):
            if each not in examples:
                examples[each] = Example(len(examples) + 1, each, "", entry.split)
            example, texts = examples[each], tuple(entry.by_kind.get(source.kind, ()))
            example.body = example.body or entry.body
            # A mail kept in two folders, or a title on each row of a ticket, counts once.
            if source.kind != "title" or (each, texts) not in seen:
                example.references += texts
            seen.add((each, texts))
    return examples


def _has_ids(entries: Sequence[Entry]) -> bool:
    return any(entry.id is not None for entry in entries)


def _ids(source: References, earlier: list[str], systems: Sequence[System]) -> list[str]:
    """Its own ids, or else those of what it is matched with by order."""
    if _has_ids(source.entries):
        return [str(entry.id) for entry in source.entries]
    count = len(source.entries)
    if earlier:
        if len(earlier) != count:
            raise UserError(_counts(source.name, count, "the other references", len(earlier)))
        return earlier
    numbers = [str(number) for number in range(1, count + 1)]
    first = next((system for system in systems if system.ids), None)
    # The readers number the rows of a table that has no ids, and so do our outputs.
    if first is None or first.ids is None or set(first.ids) == set(numbers):
        return numbers
    if len(first.ids) != count:
        raise UserError(_counts(source.name, count, first.file, len(first.ids)))
    logger.warning("%s has no ids, so it is matched with %s by order.", source.name, first.file)
    return first.ids


def _by_order(system: System, ids: list[str], where: str) -> list[str]:
    if len(system.outputs) != len(ids):
        raise UserError(_counts(system.file, len(system.outputs), where, len(ids)))
    if system.column != LINES:
        logger.warning("%s has no ids, so it is matched with %s by order.", system.file, where)
    return ids


def _counts(name: str, count: int, other: str, other_count: int) -> str:
    return (
        f"{name} has no ids, so it is matched by order, but it has {count:,} rows against "
        f"{other_count:,} in {other}. Make the counts equal, or give it ids (--id-column)."
    )


def _mismatch(system: System, where: str, unknown: list[str], missing: list[str]) -> str:
    found = {f"ids that are not in {where}": unknown, "ids with no output": missing}
    parts = [f"{what} ({len(ids):,}): {listed(ids)}" for what, ids in found.items() if ids]
    mend = (
        "Check that both files are of the same messages, and --id-column."
        if unknown
        else "Add their outputs, or give --subset to leave them out."
    )
    return f"{system.file}: {'; '.join(parts)}. {mend}"


def with_references(examples: Sequence[Example], kind: str) -> list[Example]:
    """Those that can be scored. A corpus also holds replies and mail without a subject."""
    kept = [example for example in examples if example.references]
    if not kept:
        raise UserError(f"No output's message has {kind}. Choose other references with --against.")
    if left := [example.id for example in examples if not example.references]:
        logger.warning(
            "Left out for having no %s (%s of %s): %s.",
            *(kind, f"{len(left):,}", f"{len(examples):,}", listed(left, 3)),
        )
    return kept


def check_one_body_each(entries: Sequence[Entry], examples: Sequence[Example], name: str) -> None:
    """Raters must see the text that the outputs were written for."""
    bodies = Counter(
        each for each, _ in {(entry.id, entry.body) for entry in entries if entry.body}
    )
    if several := [example.id for example in examples if bodies[example.id] > 1]:
        raise UserError(
            f"{name}: ids with several texts ({len(several):,}): {listed(several)}. "
            "Give each message an id of its own."
        )
