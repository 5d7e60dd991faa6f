"""The default recipe beside plain fine-tuning on AESLC, and what title length alone is worth.

It takes the latest titlers of two finished runs, and has them write with other searches too. The
output holds figures only, none of the corpus's text.
"""

import argparse
import json
from itertools import combinations
from pathlib import Path
from typing import Any

import pandas as pd
from arms import records

from implicit_summ import load_titler
from implicit_summ.corpus.splits import fixed_subset
from implicit_summ.corpus.tables import of_split, pairs_fingerprint, references_of
from implicit_summ.evaluation.results import difference_table, example_scores, result_table
from implicit_summ.evaluation.rouge import Rouge
from implicit_summ.research.ran_on import ran_on
from implicit_summ.titles.appropriateness.folds import load_estimator
from implicit_summ.titles.generators.consensus import most_agreed
from implicit_summ.titles.titler import Titler

DATA, ROUGE, DEV_EXAMPLES = Path("data"), Rouge(), 300
UNTUNED = {"min_title_tokens": 1, "length_penalty": 1.0}
LENGTHS = [{"min_title_tokens": tokens, "length_penalty": 2.0} for tokens in (3, 4, 5, 6)]


def latest(name: str, table: str) -> pd.DataFrame:
    return pd.read_parquet(max(DATA.glob(f"*/{name}/{table}.parquet/*/*")))


def titles(titler: Titler, pairs: pd.DataFrame, search: dict[str, Any]) -> list[str]:
    titler.generator.parameters = titler.generator.parameters.model_copy(update=search)
    return titler.titles(pairs["text"], cut=False)


def choices(titler: Titler, dev: pd.DataFrame, name: str) -> dict[str, float]:
    """Development ROUGE-1 of three ways to choose among the same beams."""
    estimator = load_estimator(max(DATA.glob(f"*/{name}/estimator/*/*")))
    generator, beams = titler.generator, titler.generator.parameters.beams
    sources = [source for source, _ in titler.preparation.sources(dev["text"])]
    found = generator.candidates(sources, beams)
    liked = estimator.score(
        list(dev["text"].repeat(beams)), [title for row in found for title in row]
    )
    picks = liked.reshape(-1, beams).argmax(1)
    chosen = {
        "likeliest": [row[0] for row in found],
        "consensus": list(map(most_agreed, found)),
        "estimator": [row[pick] for row, pick in zip(found, picks, strict=True)],
    }
    return {
        way: round(ROUGE.mean_rouge1(outputs, references_of(dev)), 4)
        for way, outputs in chosen.items()
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("openings", help="the `name` of a run with generator.openings=16")
    parser.add_argument(
        "plain", help="the `name` of a run with preset=plain,curriculum.schedule=none"
    )
    names = vars(parser.parse_args())
    pairs, folders = latest(names["openings"], "title_pairs"), DATA / "06_models"
    dev, test = fixed_subset(of_split(pairs, "dev"), DEV_EXAMPLES), of_split(pairs, "test")
    ours, plain = (load_titler(folders / name / "latest") for name in names.values())
    if plain.training["schedule"] != "none":
        parser.error("The plain run has a curriculum. Run it with curriculum.schedule=none.")
    tested = {
        label: list(
            latest(name, "example_scores")
            .query("system == 'titler'")
            .set_index("id")["output"][test["id"]]
        )
        for label, name in names.items()
    }
    as_run = plain.generator.parameters.model_dump(include=set(UNTUNED))
    tried = [ROUGE.mean_rouge1(titles(plain, dev, each), references_of(dev)) for each in LENGTHS]
    tuned = LENGTHS[tried.index(max(tried))]
    outputs = {
        "plain, length left alone": titles(plain, test, UNTUNED),
        "plain, length tuned": tested["plain"] if tuned == as_run else titles(plain, test, tuned),
        "default": titles(ours, test, {"openings": 0}),
        "openings": tested["openings"],
    }
    scores = example_scores(test, outputs, ROUGE)
    differences = pd.concat(
        difference_table(scores[scores["system"].isin(pair)], pair[1], ROUGE, "test")
        for pair in combinations(outputs, 2)
    )
    rounds = {label: latest(name, "training_rounds") for label, name in names.items()}
    result = {
        "ran_on": ran_on("auto") | {"data": pairs_fingerprint(pairs)},
        "training": {"openings": ours.training, "plain": plain.training},
        "rounds": {k: records(v.drop(columns="losses")) for k, v in rounds.items()},
        "lengths_tried": [
            each | {"dev": round(n, 4)} for each, n in zip(LENGTHS, tried, strict=True)
        ],
        "choices_tried": choices(ours, dev, names["openings"]),
        "results": records(result_table(scores, ROUGE, "test")),
        "differences": records(differences.query("metric == 'rouge1'")),
    }
    print(json.dumps(result, indent=1))


if __name__ == "__main__":
    main()
