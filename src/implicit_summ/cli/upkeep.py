"""`implicit-summ doctor`, `download` and `prune`."""

import sys
from itertools import groupby
from pathlib import Path

import click

from implicit_summ.api import operations
from implicit_summ.cli.mistakes import one_line_mistakes
from implicit_summ.cli.shared import print_json


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print JSON Lines.")
def doctor(as_json: bool) -> None:
    """Say which libraries, extras, models and devices are here."""
    from implicit_summ.upkeep.health import BROKEN

    findings = operations.doctor()
    for group, members in groupby(findings, lambda finding: finding.group):
        if not as_json:
            click.secho(group.capitalize(), bold=True)
        for finding in members:
            if as_json:
                print_json(vars(finding))
            else:
                click.echo(f"  {finding.state:<7}{finding.name:<15}{finding.detail}")
    sys.exit(any(finding.state == BROKEN for finding in findings))


@click.command()
@click.argument("names", metavar="[NAME]...", nargs=-1)
@click.option("--to", type=Path, metavar="DIR", help="A folder to carry to another machine.")
def download(names: tuple[str, ...], to: Path | None) -> None:
    """Fetch all pretrained models now, for work with no network. `doctor` lists the names."""
    with one_line_mistakes():
        click.echo("\n".join(operations.download_models(names, to)))
    if to is not None:
        click.echo(f"To use them, set HF_HUB_CACHE={to.resolve()}", err=True)


@click.command()
@click.argument("folder", type=Path, default=".")
@click.option("--keep", default=1, metavar="N", help="Versions of each entry to keep. Default: 1.")
@click.option("--yes", is_flag=True, help="Remove them. Without this, they are only listed.")
def prune(folder: Path, keep: int, yes: bool) -> None:
    """List the old versions in a project or a training's OUT.work, and with --yes remove them."""
    with one_line_mistakes():
        old = operations.prune(folder, keep=keep, remove=yes)
    for version in old:
        click.echo(f"{version.size / 1e6:9.1f} MB  {version.path}")
    total = (
        f"{len(old)} old version{'s' * (len(old) != 1)}, {sum(o.size for o in old) / 1e6:.1f} MB"
    )
    hint = ". Add --yes to remove." if old else "."
    click.echo(f"Removed {total}." if yes else total + hint, err=True)
