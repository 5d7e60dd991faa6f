"""`implicit-summ evaluate`."""

from collections.abc import Callable, Sequence
from functools import wraps
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from implicit_summ.api import evaluation as api
from implicit_summ.cli.mistakes import one_line_mistakes
from implicit_summ.cli.out import force_option
from implicit_summ.cli.shared import print_json

if TYPE_CHECKING:
    from implicit_summ.evaluation.scoring import Evaluation

_METRICS = ("ROUGE-1", "ROUGE-2", "ROUGE-L")


def reads_outputs(command: Callable[..., None]) -> Callable[..., None]:
    """Add OUTPUTS... and the options for reading them, under the public functions' names."""

    @wraps(command)
    def with_source(text_column: str | None, **options: Any) -> None:
        source = {name: options.pop(name) for name in ("format", "encoding", "sheet")}
        source["columns"] = {"text": text_column}
        with one_line_mistakes():
            command(**options, **{key: value for key, value in source.items() if value})

    def repeated(*names: str, help: str) -> Callable[..., Any]:
        return click.option(*names, multiple=True, metavar="NAME", help=help)

    decorators = [
        click.argument("outputs", metavar="OUTPUTS...", nargs=-1, required=True),
        repeated("--name", "names", help="Once for each system. Default: its file's name."),
        repeated("--id-column", help="The ids' column. Repeat it for files that differ."),
        repeated("--output-column", help="The outputs' column. Two in one file are two systems."),
        click.option("--text-column", metavar="NAME", help="The column of the messages' bodies."),
        click.option("--format", help="Of the messages or references. Default: by each file."),
        click.option("--sheet", metavar="NAME", help="Their sheet, in an XLSX file."),
        click.option("--encoding", help="Of text that does not state its own. Default: UTF-8."),
    ]
    decorated: Callable[..., None] = with_source
    for decorator in reversed(decorators):
        decorated = decorator(decorated)
    return decorated


def print_table(rows: Sequence[Sequence[str]], names: int = 1) -> None:
    """The first row is the heading. The first `names` columns go left, and the others right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for number, row in enumerate(rows):
        cells = (
            cell.ljust(width) if place < names else cell.rjust(width)
            for place, (cell, width) in enumerate(zip(row, widths, strict=True))
        )
        click.secho("  ".join(cells).rstrip(), bold=not number)


@click.command()
@click.option(
    "--references",
    required=True,
    multiple=True,
    metavar="PATH",
    help="A table, plain lines or a corpus. Repeat it for several references.",
)
@click.option(
    "--against",
    type=click.Choice(api.AGAINST),
    default="auto",
    help="Which references to use, where there are several kinds.",
)
@click.option("--reference-column", multiple=True, metavar="NAME", help="May be repeated.")
@click.option("--subset", is_flag=True, help="Leave out references that no system has output for.")
@click.option("--stemming/--no-stemming", default=True, help="Porter stemming. Default: on.")
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each system.")
@click.option(
    "--out", type=Path, metavar="FILE", help="Each example's scores: .jsonl, .csv, .xlsx."
)
@click.option("--report", type=Path, metavar="FILE.html", help="A side-by-side page.")
@click.option("--no-text", is_flag=True, help="Keep words and ids out of --out and --report.")
@force_option
@reads_outputs
def evaluate(as_json: bool, no_text: bool, **options: Any) -> None:
    """Score any systems' titles or summaries by ROUGE, and tell which is better.

    Each of OUTPUTS is a table with an id and an output in each row, or text with one to a line.
    """
    evaluation = api.evaluate(text=not no_text, **options)
    if as_json:
        for record in evaluation.system_records():
            print_json(record)
    else:
        _print(evaluation)


def _print(evaluation: "Evaluation") -> None:
    systems = evaluation.system_records()
    click.echo(f"Examples: {len(evaluation.examples):,}. References: {evaluation.references}.")
    for over, signature in evaluation.signatures.items():
        several = len(evaluation.signatures) > 1
        click.echo(f"\nF-measure [95% interval]{f', {over} of the references' if several else ''}")
        rows = [["system", *_METRICS, "words", "empty"]]
        for system in systems:
            figures = [_interval(row, "") for row in system["results"] if row["over"] == over]
            sizes = f"{system['words']:.1f}", f"{system['empty']:,}"
            rows.append([system["system"], *figures, *sizes])
        print_table(rows)
        differences = [row for row in evaluation.differences if row["over"] == over]
        for (name, other), gaps in groupby(differences, itemgetter("system", "against")):
            click.echo()
            rows = [[f"{name} minus {other}", "paired difference", "verdict", "thesis's test"]]
            for metric, gap in zip(_METRICS, gaps, strict=True):
                draws = f"{gap['thesis_verdict']} (won {gap['wins']}, lost {gap['losses']})"
                rows.append([metric, _interval(gap, "+"), gap["verdict"], draws])
            print_table(rows, names=4)
        click.echo(f"\nSignature: {signature}")


def _interval(row: dict[str, Any], sign: str) -> str:
    return f"{row['mean']:{sign}.3f} [{row['low']:{sign}.3f}, {row['high']:{sign}.3f}]"
