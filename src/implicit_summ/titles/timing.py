"""The budget and the numbers of examples to score that fit into `minutes`."""

import logging
import math
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from implicit_summ.config.parameters import Parameters
from implicit_summ.config.presets import merge
from implicit_summ.core.generator import Example
from implicit_summ.corpus.tables import of_split, pairs_fingerprint
from implicit_summ.nn.timing import lasting_plan, seconds_of
from implicit_summ.titles.generators.choice import choose
from implicit_summ.titles.generators.registry import generator_class

# The most of the time that validating, and testing, may each take; and what is held back.
_SCORING_SHARE, _SPARE_SHARE = 0.1, 0.05
_FEWEST_SCORED, _TRIAL_TITLES, _TRIAL_BATCHES, _POOL = 20, 16, 4, 400
# Saving, opening and copying the finished model take about as long as this many stages' saves.
_HANDLINGS, _REPORT_SECONDS = 4, 10

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Costs:
    """In seconds. `stage` and `run` are what each takes whatever its size."""

    example: float
    dev_title: float
    test_title: float
    stage: float
    run: float


def fit_to_minutes(
    inputs: pd.DataFrame, test_pairs: int, parameters: Parameters, seconds: float, work: Path
) -> Parameters:
    """The parameters, changed so that training and testing take about the `seconds` left.

    A generator that sets its own budget keeps it.
    """
    train, dev = of_split(inputs, "train"), of_split(inputs, "dev")
    curriculum = parameters.curriculum
    chosen = choose(parameters, list(train["title"]), list(train["source"])).parameters
    kind = generator_class(chosen.generator.model)
    if "budget" in kind.settings(chosen, len(train)).get("curriculum", ()):
        return parameters
    parameters = chosen
    passes = curriculum.max_passes or kind.most_passes or curriculum.max_epochs
    tested = min(test_pairs, parameters.evaluation.test_examples or test_pairs)

    def make() -> dict[str, int]:
        started = time.monotonic()
        costs = _measure(train, dev, parameters)
        left = seconds - (time.monotonic() - started)
        return share_out(left, costs, curriculum.segments, len(dev), tested)

    plan = lasting_plan(work, [pairs_fingerprint(inputs), parameters.model_dump()], make)
    fewest = curriculum.segments * curriculum.batch_size
    if plan["budget"] < fewest:
        logger.warning("%g minutes are too few, so the run will take longer.", parameters.minutes)
    budget = max(
        min(plan["budget"], passes * math.ceil(curriculum.best_share * len(train))), fewest
    )
    logger.info("The time allows %d examples, and a test on %d messages.", budget, plan["test"])
    changes = {
        "curriculum": {"budget": budget, "dev_examples": plan["dev"]},
        "evaluation": {"test_examples": plan["test"]},
    }
    return Parameters(**merge(parameters.model_dump(), changes))


def share_out(seconds: float, costs: Costs, stages: int, dev: int, test: int) -> dict[str, int]:
    """`dev` and `test` are the most examples to score. Training gets the rest of the time."""
    scoring = _SCORING_SHARE * seconds
    dev = min(dev, max(int(scoring / stages / costs.dev_title), _FEWEST_SCORED))
    test = min(test, max(int(scoring / costs.test_title), _FEWEST_SCORED))
    fixed = stages * (costs.stage + dev * costs.dev_title) + test * costs.test_title + costs.run
    budget = int((seconds * (1 - _SPARE_SHARE) - fixed) / costs.example)
    return {"budget": budget, "dev": dev, "test": test}


def _measure(train: pd.DataFrame, dev: pd.DataFrame, parameters: Parameters) -> Costs:
    """On a generator that is then thrown away."""
    examples = list(map(Example, train["id"], train["source"], train["target"]))
    started, kind = time.monotonic(), generator_class(parameters.generator.model)
    generator = kind.untrained(parameters.generator, examples, device=parameters.device)
    opening = time.monotonic() - started
    pool, size = examples[:: len(examples) // _POOL + 1], parameters.curriculum.batch_size
    by_length = np.argsort(generator.lengths([example.source for example in pool]))
    # From short to long, as the batches of a run are.
    batches = [
        [pool[row] for row in part[max(len(part) - size, 0) // 2 :][:size]]
        for part in np.array_split(by_length, min(_TRIAL_BATCHES, len(pool)))
    ]
    generator.learn(batches[0], 1.0, 0)
    training = seconds_of(lambda: [generator.learn(batch, 1.0, 0) for batch in batches])
    sources = list(dev["source"][:_TRIAL_TITLES])
    with tempfile.TemporaryDirectory(prefix="implicit-summ-") as folder:
        saving = seconds_of(lambda: generator.save_state(Path(folder)))
    starting = seconds_of(lambda: generator.generate(sources[:1], 1))
    validating = seconds_of(lambda: generator.generate(sources, parameters.curriculum.dev_beams))
    testing = seconds_of(lambda: generator.generate(sources, parameters.generator.beams))
    return Costs(
        example=training / sum(map(len, batches)),
        dev_title=validating / len(sources),
        test_title=testing / len(sources),
        stage=saving + starting,
        run=opening + _HANDLINGS * (saving + starting) + _REPORT_SECONDS,
    )
