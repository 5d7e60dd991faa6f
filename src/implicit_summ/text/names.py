"""People, places and organisations in a text, as spaCy finds them."""

import json
from collections.abc import Iterator, Sequence
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from joblib import Parallel, delayed

from implicit_summ.core.cluster import in_order
from implicit_summ.core.errors import UserError
from implicit_summ.core.extras import require
from implicit_summ.core.progress import progress
from implicit_summ.store.cache import Batch, Cache
from implicit_summ.store.fingerprint import fingerprint

if TYPE_CHECKING:
    from spacy.language import Language

Names = dict[str, str]

_CHUNK = 256
# Each further process takes seconds to load spaCy.
_WORTH_MORE_CORES = 2000
# spaCy's English models use the first labels, and most of its others PER and LOC.
_KINDS = {
    "PERSON": "Person",
    "PER": "Person",
    "GPE": "Place",
    "LOC": "Place",
    "FAC": "Place",
    "ORG": "Org",
}


@cache
def load_recogniser(model: str) -> "Language":
    require("masking")
    import spacy

    try:
        recogniser = spacy.load(model)
    except OSError as error:
        raise UserError(
            f"Masking needs the spaCy model '{model}', which is not installed. "
            f"Run: python -m spacy download {model}"
        ) from error
    needed = [name for name in ("transformer", "entity_ruler", "ner") if recogniser.has_pipe(name)]
    if not needed:
        raise UserError(f"The spaCy model '{model}' finds no names. Set masking.model to another.")
    recogniser.select_pipes(enable=needed)
    return recogniser


def find_names(
    texts: Sequence[str], model: str, kept: Path | None = None, cluster: str | None = None
) -> list[Names]:
    """For each text, the kind of each name in it.

    `kept` is an SQLite file of earlier answers. `cluster` is the address of a Dask scheduler.
    """
    version = load_recogniser(model).meta["version"]

    def answer(new: list[str]) -> Iterator[Batch]:
        starts, recognise = range(0, len(new), _CHUNK), partial(_recognise, model=model)
        chunks = [new[start : start + _CHUNK] for start in starts]
        if cluster is None:
            cores = Parallel(-1 if len(new) > _WORTH_MORE_CORES else 1, return_as="generator")
            found = cores(map(delayed(recognise), chunks))
        else:
            found = in_order(cluster, recognise, chunks)
        with progress("Finding names", len(new), "texts") as bar:
            for start, names in zip(starts, found, strict=True):
                yield enumerate(names, start)
                bar.update(len(names))

    keys = [fingerprint(model, version, text) for text in texts]
    return list(map(json.loads, Cache(kept, "names").answers(keys, texts, answer)))


def _recognise(texts: list[str], model: str) -> list[str]:
    found = (
        {entity.text: _KINDS[entity.label_] for entity in document.ents if entity.label_ in _KINDS}
        for document in load_recogniser(model).pipe(texts, batch_size=64)
    )
    return list(map(json.dumps, found))
