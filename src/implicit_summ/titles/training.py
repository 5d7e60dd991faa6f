"""Training of a titler: the curriculum's stage loop around a generator."""

import json
import logging
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from implicit_summ.config.parameters import Parameters
from implicit_summ.config.style import StyleParameters
from implicit_summ.core.errors import UserError
from implicit_summ.core.generator import Example
from implicit_summ.core.version import VERSION
from implicit_summ.corpus.inputs import names_of, preparation_for
from implicit_summ.corpus.splits import fixed_subset
from implicit_summ.corpus.tables import of_split, references_of
from implicit_summ.evaluation.rouge import Rouge
from implicit_summ.store.fingerprint import fingerprint
from implicit_summ.titles.curriculum.checkpoint import Round, kept_score
from implicit_summ.titles.curriculum.plan import Plan
from implicit_summ.titles.curriculum.selection import chosen_pairs, loss_weights
from implicit_summ.titles.curriculum.stages import train_by_curriculum
from implicit_summ.titles.generators.base import TitleGenerator
from implicit_summ.titles.generators.choice import choose
from implicit_summ.titles.generators.registry import generator_class
from implicit_summ.titles.style.authors import has_authors
from implicit_summ.titles.style.model import Styles
from implicit_summ.titles.styled_inputs import styled_inputs
from implicit_summ.titles.titler import Titler

logger = logging.getLogger(__name__)


def train_titler(
    inputs: pd.DataFrame,
    scores: pd.DataFrame,
    parameters: Parameters,
    checkpoints: Path,
    on_round: Callable[[Sequence[Round]], None] = lambda rounds: None,
    pairs: pd.DataFrame | None = None,
    kind: type[TitleGenerator] | None = None,
) -> tuple[Titler, list[Round]]:
    """Train on the table that `model_inputs` gives, sorted by a column of `scores`.

    The checkpoint is the folder of `checkpoints` that `titler.training["fingerprint"]` names. It
    stays, for the caller to remove once the titler is safe. Style control needs the `pairs` that
    `inputs` were made of. `kind` is a generator to use in place of the registry's.
    """
    if set(inputs["preparation"]) != {repr(preparation_for(parameters))}:
        raise UserError(
            "The stored model inputs were made with other masking or length parameters. "
            "Run the pipeline from the node mask_names."
        )
    inputs, parameters = _for_the_generator(inputs, pairs, parameters)
    curriculum, styles = parameters.curriculum, _styles(pairs, parameters.style)
    # Habits alone change nothing here, so whoever has none gets exactly the plain model's titles.
    if pairs is not None and styles is not None and styles.learnt:
        inputs = styled_inputs(inputs, pairs, parameters)
        # A model can be asked only for the lengths that it has met.
        curriculum = curriculum.model_copy(update={"each_length": True})
    train = of_split(inputs, "train")
    dev = fixed_subset(of_split(inputs, "dev"), curriculum.dev_examples)
    train = train.assign(order=scores.set_index("id")[curriculum.score].loc[train["id"]].array)
    train = train.iloc[chosen_pairs(list(train["title"]), list(train["order"]), curriculum)]
    if curriculum.budget and curriculum.max_passes:
        budget = min(curriculum.budget, curriculum.max_passes * len(train))
        curriculum = curriculum.model_copy(update={"budget": budget})
    order = train["order"].astype(float).tolist()
    if curriculum.weighted:
        train = train.assign(weight=train["weight"] * loss_weights(order))
    columns = [list(train[name]) for name in ("id", "source", "target", "weight")]
    sources, names, references = list(dev["source"]), names_of(dev), references_of(dev)
    preparation, rouge = preparation_for(parameters), Rouge(parameters.evaluation.stemming)
    examples = list(map(Example, *columns))
    generator = (kind or generator_class(parameters.generator.model)).untrained(
        parameters.generator, examples, parameters.seed, parameters.device
    )
    origin = generator.origin()
    key = fingerprint(
        [VERSION, columns, sources, names, references, rouge.stemming, *origin.values()],
        # Not the scores themselves, whose last digits differ from one processor to another.
        Plan(order, curriculum, parameters.seed).pools,
        parameters.model_dump(include={"seed", "masking", "curriculum", "generator"}),
    )

    def validate() -> float:
        outputs = generator.generate(sources, curriculum.dev_beams)
        return rouge.mean_rouge1(list(map(preparation.restore, outputs, names)), references)

    rounds = train_by_curriculum(
        generator,
        examples,
        order,
        validate,
        curriculum,
        parameters.seed,
        checkpoints / key,
        on_round,
    )
    training: dict[str, Any] = {
        "schedule": curriculum.schedule,
        "score": curriculum.score,
        "segments": curriculum.segments,
        "seed": parameters.seed,
        "precision": generator.precision,
        "language": parameters.language,
        "training_pairs": len(train),
        "examples_seen": rounds[-1].seen,
        "dev_examples": len(dev),
        "dev_rouge1": round(kept_score(rounds), 4),
        "fingerprint": key,
        **origin,
    }
    if styles is not None:
        training |= {"style_control": "learnt" if styles.learnt else "in the search"}
        training["authors"] = len(styles.authors)
    if parameters.minutes is not None:
        tested = parameters.evaluation.test_examples
        training |= {"minutes": parameters.minutes, "test_examples": tested}
    return Titler(generator, preparation, training, styles), rounds


def _for_the_generator(
    inputs: pd.DataFrame, pairs: pd.DataFrame | None, parameters: Parameters
) -> tuple[pd.DataFrame, Parameters]:
    """Settle which generator trains. For one with settings of its own, read the bodies again."""
    train = of_split(inputs, "train")
    choice = choose(parameters, list(train["title"]), list(train["source"]))
    if choice.why is not None:
        logger.info(choice.why)
    chosen, kind = choice.parameters, generator_class(choice.parameters.generator.model)
    if not kind.settings(chosen, len(train)):
        return inputs, chosen
    if pairs is None:
        raise TypeError(f"The {chosen.generator.model} needs the whole bodies. Give `pairs` too.")
    preparation = preparation_for(chosen)
    parts = map(preparation.part_to_read, pairs.set_index("id")["text"][inputs["id"]])
    sources, names = zip(*preparation.as_given(map(kind.source_of, parts)), strict=True)
    return inputs.assign(
        source=sources,
        target=list(map(preparation.target, inputs["title"], names)),
        names=[json.dumps(found, ensure_ascii=False) for found in names],
    ), chosen


def _styles(pairs: pd.DataFrame | None, parameters: StyleParameters) -> Styles | None:
    if pairs is None:
        if parameters.control is True:
            raise TypeError("Style control needs the whole bodies. Give `pairs` too.")
        return None
    wanted = has_authors(pairs) if parameters.control == "auto" else parameters.control
    return Styles.fit(of_split(pairs, "train"), parameters) if wanted else None
