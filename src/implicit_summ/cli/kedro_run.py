"""Kedro's `run` command, with a user's mistake told in one line."""

import sys
from typing import Any

import click
from kedro.framework.cli.project import run as kedro_run

from implicit_summ.cli.mistakes import one_line_mistakes
from implicit_summ.core.errors import UserError, suggest
from implicit_summ.store.files import privately

group = click.Group("implicit-summ")


@group.command(params=kedro_run.params, help=kedro_run.help)
@click.pass_context
def run(context: click.Context, /, **options: Any) -> Any:
    from implicit_summ.pipeline_registry import register_pipelines
    from implicit_summ.research.study.runner import CellsFailedError

    # --pipeline stays a documented flag here, so it is passed on without Kedro's warning.
    names = [*filter(None, [options["pipeline"]]), *(options["pipelines"] or [])]
    known = register_pipelines()
    with one_line_mistakes(), privately():
        for name in names:
            if name not in known:
                raise UserError(f"Unknown pipeline '{name}'. {suggest(name, known)}")
        try:
            return context.invoke(kedro_run, **options | {"pipeline": None, "pipelines": names})
        except CellsFailedError as error:
            click.echo(f"Error: {error}", err=True)
            sys.exit(1)
