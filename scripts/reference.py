"""Write docs/reference.md: the commands from click, and the parameters from their models."""

import argparse
import ast
import inspect
import sys
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

import click
from pydantic import BaseModel

from implicit_summ.cli.main import main as implicit_summ
from implicit_summ.cli.shared import reads_messages
from implicit_summ.config.parameters import Parameters
from implicit_summ.config.presets import PRESETS, dotted, resolve

PAGE = Path(__file__).resolve().parents[1] / "docs" / "reference.md"
VALUES = {
    preset: dotted(resolve({"preset": preset, "source.path": "-"}).model_dump())
    for preset in PRESETS
}
NO_SENTENCE = "(No description.)"
OPENING = """\
# Reference

This page lists every [command](#commands), every [parameter](#parameters) and what each
[preset](#presets) sets. `python scripts/reference.py` writes it from the code, so do not edit it.
"""
PARAMETERS = """\
## Parameters

Parameters set up a training or another Kedro run. A run starts from its preset, and takes your
changes over it:

```text
implicit-summ train titler my.mbox --out titler --preset quick --param curriculum.budget=2000
kedro run --params preset=quick,source.path=my.mbox,curriculum.budget=2000
```

Write a list of names as `a+b`, and no value as `null`. Setting one parameter never changes another.
A wrong name or value stops the run before any work, and a parameter that has no effect in the run
gets a warning. The tables give the values of the `default` preset.
"""
ABOUT_PRESETS = """\
## Presets

`quick` shows that everything works, and `default` gives a good model on a laptop. `best` has a
larger generator. `plain` is the thesis's curriculum on a small budget, and `thesis` has the papers'
settings, which want a GPU. The presets differ in these parameters only.
"""


def table(head: list[str], rows: list[list[str]]) -> str:
    cells = [[" ".join(cell.split()).replace("|", r"\|") for cell in row] for row in rows]
    return "".join(f"| {' | '.join(row)} |\n" for row in [head, ["---"] * len(head), *cells])


def commands(parent: click.Context) -> Iterator[click.Context]:
    """Those that do something, also within groups."""
    group = parent.command
    for name in group.list_commands(parent):
        command = group.get_command(parent, name)
        if not command.hidden:
            context = click.Context(command, parent, name)
            yield from commands(context) if isinstance(command, click.Group) else [context]


def options_of(context: click.Context) -> list[list[str]]:
    options = [each for each in context.command.params if isinstance(each, click.Option)]
    records = filter(None, (option.get_help_record(context) for option in options))
    return [[f"`{flags}`", meaning] for flags, meaning in records]


def command_texts() -> Iterator[str]:
    """A section for each command, and one for the options that all readers of messages share."""
    every = list(commands(click.Context(implicit_summ, info_name="implicit-summ")))
    reading = options_of(click.Context(click.command()(reads_messages(lambda: None))))
    for context in every:
        command, path, rows = context.command, context.command_path, options_of(context)
        yield f"### {path}\n"
        yield f"```text\n{' '.join([path, *command.collect_usage_pieces(context)])}\n```\n"
        yield inspect.cleandoc(command.help or "").replace("\b\n", "") + "\n"
        if all(row in rows for row in reading):
            rows = [row for row in rows if row not in reading]
            yield "It also takes the [options for reading](#options-for-reading).\n"
        if rows:
            yield table(["Option", "Meaning"], rows)
    yield "### Options for reading\n"
    yield table(["Option", "Meaning"], reading)


def descriptions(model: type[BaseModel]) -> dict[str, str]:
    """pydantic can read the docstrings too, but would then parse the source at every start."""
    (written,) = ast.parse(inspect.getsource(model)).body
    docstrings = {
        field.target.id: after.value.value
        for field, after in pairwise(written.body)
        if isinstance(field, ast.AnnAssign) and isinstance(after, ast.Expr)
    }
    fields = model.model_fields.items()
    return {name: field.description or docstrings.get(name, NO_SENTENCE) for name, field in fields}


def choices(annotation: Any) -> list[Any]:
    parts = get_args(annotation)
    if get_origin(annotation) is Literal:
        return list(parts)
    found = [choice for part in parts for choice in choices(part)]
    return [True, False, *found] if found and bool in parts else found


def shown(value: Any) -> str:
    if isinstance(value, list | dict):
        return ", ".join(map(shown, value)) or "none"
    if value is None or isinstance(value, bool):
        return {None: "`null`", True: "`true`", False: "`false`"}[value]
    return f"`{value}`"


def sections(model: type[BaseModel], prefix: str = "") -> Iterator[str]:
    rows, inner, meanings = [], [], descriptions(model)
    for name, field in model.model_fields.items():
        if inspect.isclass(field.annotation) and issubclass(field.annotation, BaseModel):
            inner += sections(field.annotation, f"{prefix}{name}.")
            continue
        meaning, path, values = meanings[name], prefix + name, choices(field.annotation)
        if not all(shown(value) in meaning for value in values):
            meaning += f" The values are {shown(values[:-1])} and {shown(values[-1])}."
        default = "" if field.is_required() else shown(VALUES["default"].get(path, {}))
        rows.append([f"`{path}`", default, meaning])
    about = inspect.cleandoc(model.__doc__ or "")
    parts = [f"### {prefix.rstrip('.') or 'The run'}\n", f"{about}\n" if about else ""]
    yield "\n".join([*filter(None, parts), table(["Parameter", "Default", "Meaning"], rows)])
    yield from inner


def preset_table() -> str:
    rows = [
        [f"`{name}`", *(shown(values[name]) for values in VALUES.values())]
        for name in VALUES["default"]
        if name != "preset"
    ]
    differing = [row for row in rows if len(set(row[1:])) > 1]
    return table(["Parameter", *map(shown, VALUES)], differing)


def page() -> str:
    parts = [OPENING, "## Commands\n", *command_texts()]
    return "\n".join([*parts, PARAMETERS, *sections(Parameters), ABOUT_PRESETS, preset_table()])


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing, and fail on drift")
    parser.add_argument("--page", type=Path, default=PAGE)
    options, text = parser.parse_args(arguments), page()
    if not options.check:
        options.page.write_text(text, encoding="utf-8")
    elif not options.page.exists() or options.page.read_text(encoding="utf-8") != text:
        sys.exit(f"{options.page} is out of date. Run: python scripts/reference.py")
    if bare := [line.split("`")[1] for line in text.splitlines() if NO_SENTENCE in line]:
        sys.exit(f"Write a sentence under each of these parameters: {', '.join(bare)}")


if __name__ == "__main__":
    main()
