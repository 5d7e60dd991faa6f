"""The three LSTMs of Tellols et al.: plain, with the author, and with the reference's style."""

import logging
import shutil
from functools import partial
from pathlib import Path

import pandas as pd

from implicit_summ.config.parameters import CurriculumParameters, GeneratorParameters, Parameters
from implicit_summ.core.generator import Example
from implicit_summ.corpus.splits import fixed_subset
from implicit_summ.corpus.tables import pairs_fingerprint
from implicit_summ.evaluation.rouge import Rouge
from implicit_summ.research.style_trials.sets import Outputs, kept
from implicit_summ.store.fingerprint import fingerprint
from implicit_summ.text.cleaning import one_line
from implicit_summ.titles.curriculum.stages import train_by_curriculum
from implicit_summ.titles.generators.scratch.lstm import LstmGenerator
from implicit_summ.titles.generators.scratch.tagged import TaggedGenerator, tagged
from implicit_summ.titles.style.analysis import measured
from implicit_summ.titles.style.properties import PROPERTIES

SYSTEMS = {"plain": [], "author embedding": ["known"], "oracle style": list(PROPERTIES)}
# The paper's counts of values, 999 positions among them, are those of three decimals.
_DECIMALS = 3
# The paper validates ten times. With no budget, ten epochs may bring no gain.
_VALIDATIONS = 10
_BATCH, _BEAMS, _DEV_EXAMPLES = 32, 5, 1000

logger = logging.getLogger(__name__)


def paper_titles(pairs: pd.DataFrame, parameters: Parameters, work: Path) -> Outputs:
    """Each model's titles for the scored pairs of `with_sets`."""
    given = parameters.generator.model_dump(
        include={"precision", "max_source_tokens", "max_title_tokens", "scratch"}
    )
    generator = GeneratorParameters(model="lstm", min_title_tokens=1, length_penalty=1.0, **given)
    budget, seed = parameters.style.lstm_budget, parameters.seed
    curriculum = CurriculumParameters(
        schedule="none", segments=_VALIDATIONS, budget=budget, batch_size=_BATCH
    )
    tags, texts = _tags(pairs), pairs["text"].map(one_line)
    train, scored = pairs[pairs["split"] == "train"], pairs["set"].notna()
    dev, rouge = fixed_subset(pairs[pairs["split"] == "dev"], _DEV_EXAMPLES), Rouge()
    key = [pairs_fingerprint(pairs), tags.to_numpy().tolist(), given, curriculum.model_dump(), seed]
    start: list[LstmGenerator] = []

    def titles(system: str) -> list[str]:
        logger.info("The LSTM: %s.", system)
        if not start:
            plain = list(map(Example, train["id"], texts[train.index], train["title"]))
            start.append(LstmGenerator.untrained(generator, plain, seed, parameters.device))
        shown = tags[SYSTEMS[system]]
        model = TaggedGenerator(start[0], (shown.max() + 1).tolist(), seed)
        sources = pd.Series(map(tagged, shown.to_numpy().tolist(), texts), index=pairs.index)
        examples = list(map(Example, train["id"], sources[train.index], train["title"]))

        def validate() -> float:
            outputs = model.generate(list(sources[dev.index]), 1)
            return rouge.mean_rouge1(outputs, [[title] for title in dev["title"]])

        folder = work / "checkpoints" / fingerprint(key, system)
        train_by_curriculum(
            model, examples, [0] * len(examples), validate, curriculum, seed, folder
        )
        written = model.generate(list(sources[scored]), _BEAMS)
        shutil.rmtree(folder)
        return written

    ids = list(pairs["id"][scored])
    found = {system: kept(work, [key, system, ids], partial(titles, system)) for system in SYSTEMS}
    return {system: dict(zip(ids, written, strict=True)) for system, written in found.items()}


def _tags(pairs: pd.DataFrame) -> pd.DataFrame:
    """Each value that the training pairs have, numbered from 1. Any other is 0: `unknown`."""
    values = measured(pairs)[list(PROPERTIES)].round(_DECIMALS).assign(known=pairs["known"])
    numbers = {}
    for name, column in values.items():
        met = sorted(column[pairs["split"] == "train"].dropna().unique())
        numbers[name] = (
            column.map({value: n for n, value in enumerate(met, 1)}).fillna(0).astype(int)
        )
    return pd.DataFrame(numbers)
