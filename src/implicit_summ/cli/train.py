"""`implicit-summ train`, with a command for each kind of model."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from implicit_summ import api
from implicit_summ.cli.shared import reads_messages
from implicit_summ.core.errors import UserError


@click.group()
def train() -> None:
    """Train a model on your messages."""


def _add(
    name: str,
    trainer: Callable[..., api.Training],
    about: str,
    example: str,
    presets: str = "quick, default, best, plain or thesis.",
) -> click.Command:
    @train.command(name, help=f"{about} The same command goes on after an interruption.")
    @click.option("--out", required=True, type=Path, metavar="DIR", help="Where the model goes.")
    @click.option("--preset", default="default", metavar="NAME", help=presets)
    @click.option(
        "--param",
        "params",
        multiple=True,
        metavar="KEY=VALUE",
        help=f"Change a parameter of the preset, such as {example}. Repeatable.",
    )
    @click.option("--minutes", type=float, metavar="N", help="Fit the run to about this time.")
    @click.option("--work", type=Path, metavar="DIR", help="The working folder. Default: OUT.work.")
    @reads_messages
    def command(
        paths: tuple[str, ...],
        source: dict[str, Any],
        out: Path,
        preset: str,
        params: tuple[str, ...],
        minutes: float | None,
        work: Path | None,
        **more: Any,
    ) -> None:
        changes: dict[str, Any] = dict(map(_parse_param, params))
        if minutes is not None:
            changes["minutes"] = minutes
        trained = trainer(paths, out, preset=preset, params=changes, work=work, **more, **source)
        click.echo(f"Model: {trained.model}\nReport: {trained.report}")
        if trained.verdict:
            click.echo(trained.verdict, err=True)

    return command


def _parse_param(text: str) -> tuple[str, str | None]:
    """The value stays text: the parameter's own type says how to read it."""
    key, equals, value = text.partition("=")
    if not equals:
        raise UserError(f"--param {text} has no value. Write it as KEY=VALUE.")
    return key.strip(), None if value == "null" else value


_add("titler", api.train_titler, "Train a title generator.", "curriculum.budget=2000")
_add("auditor", api.train_auditor, "Learn to judge titles.", "estimator.kind=combined")
_add("summarizer", api.train_summarizer, "Learn a summariser from replies.", "summarizer.model=iqe")
_writer = _add(
    "writer",
    api.train_writer,
    "Learn to write summaries of threads, from TL;DRs or from summaries that you have.",
    "curriculum.budget=3000",
    "quick, default or best.",
)
_writer.params[1:1] = [
    click.Option(
        ["--summaries"],
        type=Path,
        multiple=True,
        metavar="FILE",
        help="A file with a thread's `id` and its `summaries` in each row. Repeatable.",
    ),
    click.Option(
        ["--summary-column"], metavar="NAME", help="The table's column with a ticket's summary."
    ),
]
