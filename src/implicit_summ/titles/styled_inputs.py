"""The training pairs of a generator that learns to follow a style."""

import json
import random
from collections import defaultdict
from collections.abc import Iterator

import pandas as pd

from implicit_summ.config.parameters import Parameters
from implicit_summ.corpus.inputs import preparation_for
from implicit_summ.corpus.tables import of_split
from implicit_summ.titles.style.authors import author_keys, oldest_first
from implicit_summ.titles.style.earlier import Alike, Post
from implicit_summ.titles.style.properties import style_of
from implicit_summ.titles.style.request import Request


def styled_inputs(
    inputs: pd.DataFrame, pairs: pd.DataFrame, parameters: Parameters
) -> pd.DataFrame:
    """A training pair asks for its own style. The others stay neutral, as in `title`."""
    train, style = of_split(pairs, "train"), parameters.style
    # An earlier title would show the model names that no tag of this body stands for.
    shows_titles = style.earlier_titles and not parameters.masking.enabled
    earlier = dict(
        earlier_titles(train, style.earlier_titles, style.history) if shows_titles else ()
    )
    known = {
        name: Request(style_of(title, text), earlier.get(name, ()))
        for name, title, text in zip(train["id"], train["title"], train["text"], strict=True)
    }
    texts = list(pairs.set_index("id")["text"][inputs["id"]])
    requests = [
        known.get(name, Request()).thinned(random.Random(f"{parameters.seed} {name}"))
        for name in inputs["id"]
    ]
    sources, targets, names = (list(inputs[column]) for column in ("source", "target", "names"))
    moved = [row for row, request in enumerate(requests) if request.style.position is not None]
    preparation, titles = preparation_for(parameters), list(inputs["title"])
    again = preparation.as_given(requests[row].focused(texts[row]) for row in moved)
    for row, (source, found) in zip(moved, again, strict=True):
        sources[row], names[row] = source, json.dumps(found, ensure_ascii=False)
        targets[row] = preparation.target(titles[row], found)
    sources = [
        request.prefix(preparation.max_words) + source
        for request, source in zip(requests, sources, strict=True)
    ]
    return inputs.assign(source=sources, target=targets, names=names)


def earlier_titles(pairs: pd.DataFrame, count: int, history: int) -> Iterator[tuple[str, Alike]]:
    """Each id, with titles from among the `history` that its author wrote last before it."""
    pairs = oldest_first(pairs)
    posts: defaultdict[str, list[Post]] = defaultdict(list)
    for name, key, post in zip(
        pairs["id"], author_keys(pairs), map(Post.of, pairs["title"], pairs["text"]), strict=True
    ):
        if pd.notna(key):
            yield name, post.most_alike(posts[key][-history:], count)
            posts[key].append(post)
