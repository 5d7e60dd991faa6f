"""`implicit-summ export` and `serve`."""

from pathlib import Path

import click

from implicit_summ.cli.mistakes import one_line_mistakes
from implicit_summ.serving.export import export_model


@click.command()
@click.argument("model", type=Path)
@click.option("--out", required=True, type=Path, metavar="DIR", help="Where the export goes.")
@click.option(
    "--register",
    metavar="NAME",
    help="Also copy it to the registry of MLFLOW_TRACKING_URI, or else of ./mlflow.db.",
)
def export(model: Path, out: Path, register: str | None) -> None:
    """Write a saved titler, summariser or auditor as an MLflow model."""
    with one_line_mistakes():
        click.echo(export_model(model, out, register=register))


@click.command()
@click.argument("model", required=False)
@click.option("--port", type=click.IntRange(1, 65535), default=5001, show_default=True)
@click.option(
    "--workers", type=click.IntRange(1), default=1, help="Processes, each with a copy. Default: 1."
)
@click.option(
    "--allow-host",
    "hosts",
    multiple=True,
    metavar="NAME",
    help="Also answer requests for this host name, as a proxy passes them on. Repeatable.",
)
def serve(model: str | None, port: int, workers: int, hosts: tuple[str, ...]) -> None:
    """Answer requests on 127.0.0.1, by a saved or exported model, or by models:/NAME/VERSION.

    /digest takes a thread, and needs no MODEL.
    """
    from implicit_summ.serving import server

    with one_line_mistakes():
        server.serve(model, port, workers, hosts)
