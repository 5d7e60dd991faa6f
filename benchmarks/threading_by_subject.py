"""Take the reply headers off a mailing list, link its mail again, and compare with the headers.

    python benchmarks/threading_by_subject.py data/01_raw/r-devel --since 2019-01-01

The rules were chosen on r-devel's mail of 2018. A reply whose writer's program sent no headers
has no known parent, so a link from it counts as wrong in the strict figures.
"""

import argparse
from dataclasses import replace

from implicit_summ.config.source import SourceParameters
from implicit_summ.core.message import Message
from implicit_summ.corpus.parents import link_quoted_parents
from implicit_summ.corpus.tables import message_table
from implicit_summ.corpus.threads import thread_ids
from implicit_summ.sources import read_source


def share(hits: list[bool]) -> str:
    return f"{sum(hits) / max(len(hits), 1):.3f} ({sum(hits):,} of {len(hits):,})"


def threads_of(messages: list[Message]) -> dict[str, str]:
    return dict(zip((m.id for m in messages), thread_ids(message_table(messages)), strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", nargs="+")
    parser.add_argument("--since")
    parser.add_argument("--until")
    source = SourceParameters(**vars(parser.parse_args()))
    true = [item for item in read_source(source) if isinstance(item, Message)]
    found = list(link_quoted_parents(replace(m, parent_id=None, ancestor_ids=()) for m in true))
    true_thread, found_thread = threads_of(true), threads_of(found)
    parents = {m.id: m.parent_id for m in true if m.parent_id}
    links = [
        (m.id, other)
        for m in found
        for other in (m.parent_id, *m.ancestor_ids)
        if other in true_thread
    ]
    named = [(m.id, m.parent_id) for m in found if m.parent_id]
    present = [(id, parent) for id, parent in parents.items() if parent in true_thread]
    figures = {
        "Links within the true thread": [
            true_thread[id] == true_thread[other] for id, other in links if id in parents
        ],
        "The same, strict": [true_thread[id] == true_thread[other] for id, other in links],
        "Parents that are the true one": [parents[id] == to for id, to in named if id in parents],
        "The same, where the header's parent is in the archive": [
            parents[id] == to for id, to in named if parents.get(id) in true_thread
        ],
        "The same, strict ": [parents.get(id) == to for id, to in named],
        "Replies in their parent's thread": [
            found_thread[id] == found_thread[to] for id, to in present
        ],
        "Replies with their true parent": list(map(set(named).__contains__, present)),
    }
    print(f"{len(true):,} mails\n\n| Measure | Share |\n|---|---|")
    for name, hits in figures.items():
        print(f"| {name.strip()} | {share(hits)} |")


if __name__ == "__main__":
    main()
