"""Print digests of threads drawn at random, each above its messages, for a reader to judge.

python benchmarks/digest_sample.py PATH... [--threads 40] [--seed 1] [--no-status]
"""

import random
from dataclasses import replace

import click

import implicit_summ
from implicit_summ.text.cleaning import one_line


@click.command()
@click.argument("paths", nargs=-1, required=True)
@click.option("--threads", default=40)
@click.option("--seed", default=1)
@click.option("--no-status", is_flag=True, help="Hide each ticket's status from the digest.")
@click.option("--characters", default=2000, help="Of a longer message, its two ends are shown.")
def main(paths: tuple[str, ...], threads: int, seed: int, no_status: bool, characters: int) -> None:
    hidden = {"status": None, "resolution": None} if no_status else {}
    made = implicit_summ.digest(replace(each, **hidden) for each in implicit_summ.read(paths))
    of_people = sorted((each for each in made if not each.automatic), key=lambda each: each.id)
    for number, thread in enumerate(random.Random(seed).sample(of_people, threads), 1):
        click.echo(f"\n#{number} {thread.title} [{thread.state} {' '.join(thread.waiting_on)}]")
        for point in thread.points:
            click.echo(f"  * {'OPEN' if point.open else point.kind}: {one_line(point.text)}")
        for message in thread.messages:
            text, half = one_line(message.text), characters // 2
            text = text if len(text) <= characters else f"{text[:half]} […] {text[-half:]}"
            to = f" to {message.to[0]} ({len(message.to)})" if message.to else ""
            click.echo(f"  > {message.author}{to}: {text}")


if __name__ == "__main__":
    main()
