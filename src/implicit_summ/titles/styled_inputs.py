"""Whether a titler learns style control, and its training pairs if it does."""

import json
import random

import pandas as pd

from implicit_summ.config.parameters import Parameters
from implicit_summ.corpus.inputs import preparation_for
from implicit_summ.corpus.tables import of_split
from implicit_summ.titles.style.authors import author_keys, has_authors
from implicit_summ.titles.style.model import Styles
from implicit_summ.titles.style.privacy import Names
from implicit_summ.titles.style.request import Request


def learns_control(pairs: pd.DataFrame | None, parameters: Parameters) -> bool:
    control = parameters.style.control
    if control == "auto":
        return pairs is not None and has_authors(pairs)
    if control and pairs is None:
        raise TypeError("Style control needs the whole bodies. Give `pairs` too.")
    return control


def styled_inputs(
    inputs: pd.DataFrame, pairs: pd.DataFrame, parameters: Parameters
) -> tuple[pd.DataFrame, Styles]:
    """A training pair asks for its own style. The others stay neutral, as in `title`."""
    own = parameters.style
    if parameters.masking.enabled:
        # An earlier title would show the model names that no tag of this body stands for.
        own = own.model_copy(update={"earlier_titles": 0})
    people = Names(author_keys(pairs).dropna())
    styles, known = Styles.fit(
        of_split(pairs, "train"),
        own,
        lambda title: own.earlier_titles > 0 and people.absent_from(title),
    )
    texts = list(pairs.set_index("id")["text"][inputs["id"]])
    requests = [
        known.get(name, Request()).thinned(random.Random(f"{parameters.seed} {name}"))
        for name in inputs["id"]
    ]
    sources, targets, names = (list(inputs[column]) for column in ("source", "target", "names"))
    moved = [row for row, request in enumerate(requests) if request.style.position is not None]
    preparation, titles = preparation_for(parameters), list(inputs["title"])
    again = preparation.sources(requests[row].focused(texts[row]) for row in moved)
    for row, (source, found) in zip(moved, again, strict=True):
        sources[row], names[row] = source, json.dumps(found, ensure_ascii=False)
        targets[row] = preparation.target(titles[row], found)
    sources = [
        request.prefix(preparation.max_words) + own
        for request, own in zip(requests, sources, strict=True)
    ]
    return inputs.assign(source=sources, target=targets, names=names), styles
