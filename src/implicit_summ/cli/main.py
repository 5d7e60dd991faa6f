"""The `implicit-summ` command: thin, over the public functions."""

import click

from implicit_summ import api
from implicit_summ.cli.audit import audit
from implicit_summ.cli.blind import blind
from implicit_summ.cli.digest import digest
from implicit_summ.cli.evaluate import evaluate
from implicit_summ.cli.mistakes import one_line_mistakes
from implicit_summ.cli.read import read
from implicit_summ.cli.serving import export, serve
from implicit_summ.cli.style import style
from implicit_summ.cli.summarize import summarize
from implicit_summ.cli.title import title
from implicit_summ.cli.train import train
from implicit_summ.cli.upkeep import doctor, download, prune
from implicit_summ.core.version import VERSION


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(VERSION)
def main() -> None:
    """Learn titles and summaries from your own mail, tickets and posts, on your own machine.

    A PATH is a file, a folder, an archive, - for standard input, or reddit://NAME.
    """


@main.command()
@click.argument("corpus", required=False)
@click.option(
    "--to", default="data/01_raw", metavar="DIR", show_default=True, help="Where it goes."
)
@click.option("--from", "origin", metavar="URL|PATH", help="A mirror, or a copy that you have.")
def fetch(corpus: str | None, to: str, origin: str | None) -> None:
    """Download a public corpus, or say where to get it. With no name, list them all."""
    from implicit_summ.sources.corpora.public import CORPORA

    if corpus is None:
        for name, known in CORPORA.items():
            click.echo(f"{name}: {known.about} {known.url or ''}".strip())
        return
    with one_line_mistakes():
        folder = api.fetch(corpus, to, origin)
    click.echo(f"{CORPORA[corpus].about}\nUnpacked into {folder}.")


for command in (
    *(audit, blind, digest, evaluate, read, style, summarize, title, train),
    *(doctor, download, export, prune, serve),
):
    main.add_command(command)
