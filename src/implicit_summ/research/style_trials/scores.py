"""ROUGE, the differences in style and the distinct words of each system's titles."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict
from typing import Any

import pandas as pd

from implicit_summ.evaluation.rouge import METRICS, Rouge
from implicit_summ.evaluation.significance import compare
from implicit_summ.research.style_trials.sets import KNOWN, OTHERS, Outputs
from implicit_summ.text.words import words
from implicit_summ.titles.style.properties import PROPERTIES, style_of

ERRORS = [f"{name}_error" for name in PROPERTIES]
_SEEN, _UNSEEN = f"{KNOWN}, subject seen in training", f"{KNOWN}, subject never seen"
_CONTROL = "plain"


def example_table(
    pairs: pd.DataFrame, outputs: Mapping[str, Outputs], rouge: Rouge
) -> pd.DataFrame:
    """A row for each generator, system and pair. An error is missing where either style is."""
    by_id = pairs[pairs["set"].notna()].set_index("id").to_dict("index")
    rows = []
    for generator, systems in outputs.items():
        for system, titles in systems.items():
            for name, title in titles.items():
                pair = by_id[name]
                row = {"generator": generator, "system": system, "id": name, "output": title}
                row |= {key: pair[key] for key in ("title", "known", "set", "seen")}
                scores = rouge.each(title, [pair["title"]])
                rows.append(
                    row | {key: values[0] for key, values in scores.items()} | _errors(title, pair)
                )
    return pd.DataFrame(rows).astype(dict.fromkeys(ERRORS, float))


def result_table(examples: pd.DataFrame, rouge: Rouge, split: str) -> pd.DataFrame:
    """Means, and the paired differences from the plain model in ROUGE-1 and in length error."""
    rows = []
    for generator, of_generator in examples.groupby("generator", sort=False):
        for name, part in _parts(of_generator):
            plain = part[part["system"] == _CONTROL].set_index("id")
            for system, posts in part.groupby("system", sort=False):
                written = list(map(words, posts["output"]))
                row: dict[Any, Any] = {"generator": generator, "set": name, "system": system}
                row |= {"posts": len(posts), "authors": posts["known"].nunique()}
                row |= posts[[*METRICS, *ERRORS]].mean().to_dict()
                row["words"] = sum(map(len, written)) / len(posts)
                row["distinct_words"] = len(set().union(*written))
                for figure in ("rouge1", "words_error") if system != _CONTROL else ():
                    gap = asdict(compare(posts[figure], plain[figure][posts["id"]]))
                    row |= {f"{figure}_gap_{key}": gap[key] for key in ("mean", "low", "high")}
                rows.append(row | {"signature": rouge.signature("subject", split, len(posts))})
    return pd.DataFrame(rows)


def control_table(sweep: pd.DataFrame) -> pd.DataFrame:
    """For each value asked, what the titles had. `near` is within one word, or within 0.2."""
    off = (sweep["got"] - sweep["asked"]).abs()
    near = off <= sweep["control"].map(lambda name: 1 if name == "words" else 0.2 + 1e-9)
    by_ask = sweep.assign(near=near).groupby(["control", "asked"], sort=False)
    return by_ask.agg(
        posts=("near", "size"),
        got=("got", "mean"),
        low=("got", lambda got: got.quantile(0.1)),
        high=("got", lambda got: got.quantile(0.9)),
        near=("near", "mean"),
    ).reset_index()


def _parts(examples: pd.DataFrame) -> Iterator[tuple[str, pd.DataFrame]]:
    known = examples[examples["set"] == KNOWN]
    yield KNOWN, known
    yield _UNSEEN, known[~known["seen"]]
    yield _SEEN, known[known["seen"]]
    yield OTHERS, examples[examples["set"] == OTHERS]


def _errors(title: str, pair: Mapping[Any, Any]) -> dict[str, float | None]:
    got, wanted = (asdict(style_of(one, pair["text"])) for one in (title, pair["title"]))
    return {
        f"{name}_error": None
        if None in (got[name], wanted[name])
        else abs(got[name] - wanted[name])
        for name in PROPERTIES
    }
