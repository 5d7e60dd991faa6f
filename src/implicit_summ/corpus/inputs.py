"""The pairs as a generator reads them: cut to length and, if asked, with names masked."""

import json
from pathlib import Path

import pandas as pd

from implicit_summ.config.parameters import Parameters
from implicit_summ.corpus.splits import fixed_subset
from implicit_summ.corpus.tables import of_split
from implicit_summ.text.preparation import Preparation


def preparation_for(parameters: Parameters) -> Preparation:
    # A word is at least one token, so no more words than that can reach the model.
    max_words, masking = parameters.generator.max_source_tokens, parameters.masking
    names_model = masking.model if masking.enabled else None
    return Preparation(max_words, names_model, masking.identifiers(), parameters.generator.prose)


def model_inputs(
    pairs: pd.DataFrame, parameters: Parameters, kept_names: Path | None = None
) -> pd.DataFrame:
    """The training pairs and the development pairs to validate on.

    `source` and `target` take the place of `text`; `names` holds the name of each tag, as JSON.
    """
    dev = fixed_subset(of_split(pairs, "dev"), parameters.curriculum.dev_examples)
    used = pd.concat([of_split(pairs, "train"), dev], ignore_index=True)
    preparation = preparation_for(parameters)
    prepared = preparation.sources(used["text"], kept_names, parameters.cluster)
    sources, names = zip(*prepared, strict=True)
    return used.drop(columns="text").assign(
        source=sources,
        target=list(map(preparation.target, used["title"], names)),
        names=[json.dumps(found, ensure_ascii=False) for found in names],
        preparation=repr(preparation),
    )


def names_of(inputs: pd.DataFrame) -> list[dict[str, str]]:
    return [json.loads(names) for names in inputs["names"]]
