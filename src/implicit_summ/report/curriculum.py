"""The report on a titler's or a writer's training."""

from typing import Any

import pandas as pd

from implicit_summ.corpus.splits import fixed_subset
from implicit_summ.corpus.tables import of_split
from implicit_summ.report import figures
from implicit_summ.report.page import FEW_TEST_EXAMPLES, drop_groups, render
from implicit_summ.report.verdict import TRIALS, verdict
from implicit_summ.titles.curriculum.schedules import cut_segments

_PAIRS_SHOWN, _TITLES_SHOWN = 8, 12


def curriculum_report(
    pairs: pd.DataFrame,
    dropped: pd.DataFrame,
    scores: pd.DataFrame,
    estimator_figures: dict[str, dict[str, float]],
    rounds: pd.DataFrame,
    examples: pd.DataFrame,
    results: pd.DataFrame,
    differences: pd.DataFrame,
    parameters: dict[str, Any],
) -> str:
    train = of_split(pairs, "train")[["id", "title", "text"]].merge(scores, on="id")
    ranked = train.sort_values("appropriateness")
    kind = differences["system"].iloc[0]
    titled = examples[examples["system"] == kind].merge(pairs, on="id")
    main = "annotations_mean" if "annotations_mean.rouge1" in examples else TRIALS[kind].references
    return render(
        "curriculum",
        parameters,
        pairs,
        verdict=verdict(examples, differences, len(train), parameters),
        kind=kind,
        checks=titled.filter(["kept", "dropped", "limit"]).to_dict("records"),
        generator=titled["generator"].iloc[0],
        sizes=pairs["split"].value_counts().to_dict(),
        drops=drop_groups(dropped),
        histograms=_histograms(train, parameters),
        estimator=estimator_figures,
        worst=ranked.head(_PAIRS_SHOWN).to_dict("records"),
        best=ranked[::-1].head(_PAIRS_SHOWN).to_dict("records"),
        development_curve=figures.development_curve(rounds),
        loss_curve=figures.loss_curve(rounds),
        rounds=rounds.to_dict("records"),
        main=main,
        results=results.to_dict("records"),
        differences=differences.to_dict("records"),
        tested=len(titled),
        few_tested=len(titled) < FEW_TEST_EXAMPLES,
        samples=fixed_subset(titled, _TITLES_SHOWN).to_dict("records"),
    )


def _histograms(train: pd.DataFrame, parameters: dict[str, Any]) -> dict[str, str]:
    """Appropriateness, and the score that sorted the pairs or else the extraction rate."""
    curriculum = parameters["curriculum"]
    sorted_by = curriculum["score"]
    values = list(train[sorted_by])
    segments = cut_segments(values, curriculum["segments"], parameters["seed"])
    staged = curriculum["schedule"] not in ("none", "filtering")
    cuts = [values[segment[0]] for segment in segments[1:]] if staged else []
    second = "extraction_rate" if sorted_by == "appropriateness" else sorted_by
    return {
        name: figures.histogram(train[name], name, cuts if name == sorted_by else [])
        for name in ("appropriateness", second)
    }
