"""`implicit-summ blind`."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from implicit_summ.api import evaluation as api
from implicit_summ.cli.evaluate import print_table, reads_outputs
from implicit_summ.cli.mistakes import one_line_mistakes
from implicit_summ.cli.shared import print_json
from implicit_summ.text.cleaning import one_line

if TYPE_CHECKING:
    from implicit_summ.evaluation.blind_ratings import Sides, Tally


@click.group()
def blind() -> None:
    """Have people compare two systems without knowing which is which."""


@blind.command()
@click.option(
    "--messages",
    "--references",
    "messages",
    required=True,
    metavar="PATH",
    help="The messages that the outputs are of.",
)
@click.option("--out", required=True, type=Path, metavar="FILE", help="The sheet: .xlsx or .csv.")
@click.option("--key", type=Path, metavar="FILE.json", help="Default: beside the sheet.")
@click.option("--pairs", default=api.BLIND_PAIRS, show_default=True, help="How many to draw.")
@click.option("--seed", default=0, show_default=True, help="For the draw and the sides.")
@reads_outputs
def export(**options: Any) -> None:
    """Write a sheet of shuffled pairs of two systems' differing outputs."""
    written = api.export_blind(**options)
    click.echo(
        f"Give each rater {written.sheet} ({written.pairs} pairs) and {written.instructions}."
    )
    click.echo(f"Keep {written.key} from them: it tells the systems apart.")


@blind.command()
@click.argument("sheets", metavar="SHEET...", nargs=-1, required=True)
@click.option("--key", type=Path, metavar="FILE.json", help="Default: beside the first sheet.")
@click.option("--encoding", help="Of CSV sheets. Default: UTF-8.")
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each criterion.")
def tally(sheets: tuple[str, ...], key: Path | None, encoding: str | None, as_json: bool) -> None:
    """Count the ratings on filled sheets, one for each rater, and test them by chi-square."""
    with one_line_mistakes():
        tallies = api.tally_blind(sheets, key, encoding=encoding)
    if as_json:
        for each in tallies:
            print_json(asdict(each))
    else:
        _print(tallies)


def _print(tallies: "list[Tally]") -> None:
    first, second = map(one_line, tallies[0].systems)
    steps = [f"{first} better", f"{first} slightly better"]
    steps += [f"{second} slightly better", f"{second} better"]
    rows = [["", *(each.criterion for each in tallies)]]
    rows += [[step, *(str(each.counts[n]) for each in tallies)] for n, step in enumerate(steps)]
    rows.append(["blank", *(str(each.blank) for each in tallies)])
    rows += _test_rows("totals", [each.votes for each in tallies])
    if any(each.by_pair for each in tallies):
        rows += _test_rows("pairs by majority", [each.by_pair or each.votes for each in tallies])
    print_table(rows)
    click.echo()
    for each in tallies:
        click.echo(f"{each.criterion.capitalize()}: {_verdict(each)}.")


def _test_rows(what: str, tests: "list[Sides]") -> list[list[str]]:
    return [
        [what, *(f"{test.first} : {test.second}" for test in tests)],
        ["  chi-square", *("-" if test.p is None else f"{test.chi_square:.2f}" for test in tests)],
        ["  p", *("-" if test.p is None else f"{test.p:.2g}" for test in tests)],
    ]


def _verdict(tally: "Tally") -> str:
    if tally.preferred is not None:
        return f"{one_line(tally.preferred)} is preferred (p < 0.05)"
    if not any(tally.counts):
        return "not rated"
    enough = (tally.by_pair or tally.votes).enough
    return "no significant difference" if enough else "too few decided pairs for a verdict"
