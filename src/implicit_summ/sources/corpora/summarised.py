"""Threads with people's summaries, saved as the files that a writer trains on."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from implicit_summ.store.files import write_text


@dataclass(frozen=True)
class Post:
    author: str
    text: str
    role: str | None = None


@dataclass(frozen=True)
class Summarised:
    title: str
    posts: Sequence[Post]
    summaries: Sequence[str]


def write_split(folder: Path, corpus: str, split: str, threads: Iterable[Summarised]) -> None:
    """An id holds the corpus's name, so that several corpora can be read together."""
    messages, summaries = [], []
    for number, thread in enumerate(threads):
        first, parent = f"{corpus}-{split}{number}", None
        for place, post in enumerate(thread.posts):
            name, title = (f"{first}.{place}", "") if place else (first, thread.title)
            row = {"id": name, "parent_id": parent, "author": post.author, "title": title}
            messages.append(row | {"text": post.text} | ({"role": post.role} if post.role else {}))
            parent = name
        if thread.summaries:
            summaries.append({"id": first, "summaries": list(thread.summaries)})
    for name, rows in ((split, messages), (f"{split}.summaries", summaries)):
        write_text(folder / f"{name}.jsonl", "".join(f"{json.dumps(row)}\n" for row in rows))
