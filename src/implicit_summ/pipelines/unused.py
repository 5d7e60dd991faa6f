"""Warnings of parameters that the user set, and that the run never reads.

A parameter that is named nowhere here counts as read, so a new one gives no false warning.
"""

import logging
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

from implicit_summ.config.parameters import Parameters
from implicit_summ.config.presets import dotted
from implicit_summ.titles.generators.registry import GENERATORS

# Names of parameters or of their groups, and what they are for.
Unused = Iterator[tuple[Sequence[str], str]]


def _in(section: str, names: str) -> list[str]:
    return [f"{section}.{name}" for name in names.split()]


_TITLES = ("curriculum", "study", "style", "writer")
_REPLY_LIMITS = _in("pairs", "post_words_over reply_words_over")
_STYLE_TRIALS = _in("style", "sets split posts_per_author other_posts")
# The pipelines that read each name. The longest name that fits a parameter decides.
_READERS: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(["pairs", "split"], (*_TITLES, "quotes", "ingest")),
    "language": (*_TITLES, "quotes"),
    **dict.fromkeys(_REPLY_LIMITS, ("quotes", "ingest")),
    "seed": (*_TITLES, "quotes", "audit"),
    "device": (*_TITLES, "quotes", "audit", "digest"),
    "minutes": ("curriculum", "quotes", "audit", "writer"),
    **dict.fromkeys(["cluster", "masking.model", "evaluation.test_examples"], (*_TITLES, "quotes")),
    "estimator": (*_TITLES, "audit"),
    **dict.fromkeys(["masking", "scores", "curriculum", "generator", "evaluation"], _TITLES),
    "style": ("curriculum", "study", "style"),
    **dict.fromkeys([*_STYLE_TRIALS, *_in("style", "compare sweep_posts lstm_budget")], ("style",)),
    **dict.fromkeys(["summarizer", "ranker", "iqe"], ("quotes",)),
    "study": ("study",),
    "digest": ("digest",),
    "writer": ("writer",),
}
_OF_THE_NETWORK = _in(
    "estimator",
    "embedding_size hidden_size vectors vocabulary_size match_features max_words dropout epochs "
    "batch_size learning_rate",
)
_OF_A_PRETRAINED = _in(
    "generator", "frozen_embeddings frozen_share dropout int8 consensus openings"
)
_NOT_OF_THE_PICKER = [
    *_in(
        "generator", "precision max_source_tokens max_title_tokens min_title_tokens length_penalty"
    ),
    *_in("curriculum", "budget best_share schedule segments"),
]
_OF_THE_LSTM = _in("generator.scratch", "embedding_size vectors")
_OF_THE_TRANSFORMER = _in("generator.scratch", "layers heads feedforward_size")

logger = logging.getLogger(__name__)


def warn_of_unused(
    given: Mapping[str, Any],
    runs: Sequence[Parameters],
    pipelines: Collection[str],
    shared: Mapping[str, Any] | None = None,
) -> None:
    """One warning for each parameter that none of the pipelines reads in any of the runs.

    `shared` are those of a file that serves several pipelines, so one that is for another
    pipeline is no mistake.
    """
    asked = dotted(given)
    for name in asked | dotted(shared or {}):
        readers = _readers(name)
        reading = [pipeline for pipeline in pipelines if readers is None or pipeline in readers]
        reasons = [_why_unused(name, run, pipeline) for run in runs for pipeline in reading]
        if readers and not reading and name in asked:
            why = f"the pipeline {' or '.join(readers)}"
        elif reasons and all(reasons):
            why = reasons[0]
        else:
            continue
        logger.warning("%s has no effect in this run: it is for %s.", name, why)


def _fits(name: str, group: str) -> bool:
    return f"{name}.".startswith(f"{group}.")


def _readers(name: str) -> tuple[str, ...] | None:
    groups = [group for group in _READERS if _fits(name, group)]
    return _READERS[max(groups, key=len)] if groups else None


def _why_unused(name: str, parameters: Parameters, pipeline: str) -> str:
    """Empty if the parameter is read."""
    for groups, why in _unused(parameters, pipeline):
        if any(_fits(name, group) for group in groups):
            return why
    return ""


def _unused(parameters: Parameters, pipeline: str) -> Unused:
    if not any(path.startswith("reddit://") for path in parameters.source.path):
        yield ["source.reddit"], "a path such as reddit://tifu"
    if not parameters.pairs.filter:
        yield ["pairs.near_duplicate"], "pairs.filter=true"
    if pipeline == "style":
        yield from _of_styles(parameters)
    if pipeline == "quotes":
        yield from _of_summaries(parameters)
    if pipeline in _TITLES:
        yield from _of_curriculum(parameters, pipeline)
        yield from _of_generator(parameters, pipeline)
    if parameters.estimator.kind != "attention":
        yield _OF_THE_NETWORK, "estimator.kind=attention"
    if parameters.estimator.kind not in ("encoder", "combined"):
        yield ["estimator.encoder"], "estimator.kind=encoder or combined"


def _of_curriculum(parameters: Parameters, pipeline: str) -> Unused:
    curriculum = parameters.curriculum
    if pipeline in ("curriculum", "writer") and parameters.minutes is not None:
        yield ["curriculum.budget"], "a run without `minutes`, which replaces it"
    elif curriculum.budget is not None:
        yield ["curriculum.max_epochs"], "curriculum.budget=null"
    if not curriculum.chooses():
        yield ["curriculum.each_length"], "a curriculum.best_share below 1"
        if curriculum.schedule == "none" and not curriculum.weighted:
            yield ["curriculum.score"], "a schedule that sorts, or a curriculum.best_share below 1"
    combined = parameters.scores.combine if curriculum.score == "combined" else []
    if not combined:
        yield ["scores.combine"], "curriculum.score=combined"
    if "entailment" not in (curriculum.score, *combined):
        names = _in("scores", "entailment_model entailment_tokens entailment_precision")
        yield names, "curriculum.score=entailment"
    if not parameters.masking.enabled:
        yield ["masking.model"], "masking.enabled=true"
        if pipeline != "study":
            yield ["cluster"], "a study, or masking.enabled=true"
    if pipeline != "style" and not parameters.style.control:
        yield _in("style", "history certainty"), "style.control=true or auto"
    if pipeline != "style" and parameters.style.control is not True:
        yield ["style.earlier_titles"], "style.control=true"


def _of_generator(parameters: Parameters, pipeline: str) -> Unused:
    models = {parameters.generator.model}
    if pipeline == "style" and "lstm" in parameters.style.compare:
        models.add("lstm")
    if models <= GENERATORS.keys():
        yield _OF_A_PRETRAINED, "a pretrained generator.model"
    if "lstm" not in models:
        yield _OF_THE_LSTM, "generator.model=lstm"
    if "transformer" not in models:
        yield _OF_THE_TRANSFORMER, "generator.model=transformer"
    if models == {"picker"}:
        yield _NOT_OF_THE_PICKER, "a generator.model other than picker"
    if models.isdisjoint({"lstm", "transformer"}):
        yield ["generator.scratch"], "a generator.model that is trained from scratch"


def _of_styles(parameters: Parameters) -> Unused:
    compared = parameters.style.compare
    if not compared:
        trained = ["seed", "device", "generator", "evaluation", *_STYLE_TRIALS]
        yield trained, "a style.compare that names lstm or pretrained"
    if "pretrained" not in compared:
        titler = ["masking", "estimator", "scores", "curriculum", "generator.model"]
        yield [*titler, *_OF_A_PRETRAINED, "style.sweep_posts"], "style.compare=pretrained"
    if "lstm" not in compared:
        yield ["style.lstm_budget"], "style.compare=lstm"


def _of_summaries(parameters: Parameters) -> Unused:
    summarizer, iqe = parameters.summarizer, parameters.iqe
    if not summarizer.trains_iqe():
        yield ["iqe"], "summarizer.model=iqe or summarizer.compare_iqe=true"
    if not (summarizer.trains_iqe() and iqe.masking):
        yield ["masking.model", "cluster"], "IQE's masking of names"
    if not iqe.gumbel:
        yield ["iqe.temperature"], "iqe.gumbel=true"
    if not summarizer.references:
        yield ["summarizer.min_summary_words"], "the sets in summarizer.references"
