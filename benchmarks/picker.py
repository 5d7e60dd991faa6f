"""The picker against the opening words, on the latest tenth of each corpus.

    python benchmarks/picker.py PATH... [--design] [--untrained] [--pairs N] [--show N]

It prints a line of JSON for each: ROUGE-1 with stemming against the real titles, by characters for
Chinese. The number of opening words is the best on the scored messages themselves. A corpus with
no dates is scored whole.
"""

import argparse
import json
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd
from icu4py.breakers import WordBreaker

import implicit_summ
from implicit_summ.config.presets import resolve
from implicit_summ.core.message import Message
from implicit_summ.corpus.inputs import model_inputs
from implicit_summ.evaluation.opening import best_length, opening
from implicit_summ.evaluation.rouge import Rouge
from implicit_summ.text.cleaning import clean, one_line
from implicit_summ.text.subjects import is_reply, without_list_tags
from implicit_summ.text.words import words
from implicit_summ.titles.titler import Titler
from implicit_summ.titles.training import train_titler

ROUGE, DEV_PAIRS, DRAWS = Rouge(), 20, 1000


def titled(path: str) -> list[Message]:
    first = (each for each in implicit_summ.read(path) if not each.parent_id and each.text.strip())
    found = [each for each in first if each.title and not is_reply(each.title)]
    return sorted(found, key=lambda each: str(each.date))


def trained(messages: Sequence[Message]) -> Titler:
    rows = [(each.id, without_list_tags(each.title), clean(each.text)) for each in messages]
    pairs = pd.DataFrame(rows, columns=["id", "title", "text"]).drop_duplicates("id")
    splits = ["dev"] * DEV_PAIRS + ["train"] * (len(pairs) - DEV_PAIRS)
    pairs = pairs.assign(split=splits, weight=1.0, combined=1.0, annotations=[[]] * len(pairs))
    parameters = resolve({"source.path": "-", "generator.model": "picker", "style.control": False})
    with tempfile.TemporaryDirectory() as folder:
        inputs = model_inputs(pairs, parameters)
        return train_titler(inputs, pairs, parameters, Path(folder), pairs=pairs)[0]


def has_broken_word(title: str, text: str) -> bool:
    """Whether it has a word that its message lacks, with words as ICU finds them in each."""
    ours, theirs = (set(WordBreaker(one_line(each).lower(), "und")) for each in (title, text))
    return any(word.isalnum() for word in ours - theirs)


def scores(outputs: Sequence[str], titles: Sequence[str]) -> np.ndarray:
    return np.array([ROUGE.rouge1(a, [b]) for a, b in zip(outputs, titles, strict=True)])


def measured(path: str, arguments: argparse.Namespace) -> dict[str, object]:
    messages = titled(path)
    tenth = 8 if arguments.design else 9
    start, end = (len(messages) * n // 10 for n in (tenth, tenth + 1))
    scored = messages[start:end] if messages[0].date else messages
    texts, titles = [each.text for each in scored], [without_list_tags(e.title) for e in scored]
    length = best_length(texts, titles, ROUGE)
    baseline = scores([opening(text, length) for text in texts], titles)
    result: dict[str, object] = {"corpus": Path(path).name, "scored": len(scored)}
    result["opening"] = {"words": length, "rouge1": round(baseline.mean(), 4)}
    titlers = {"untrained": implicit_summ.load_titler()}
    if not arguments.untrained:
        started, earlier = time.process_time(), messages[:start][-arguments.pairs :]
        titlers["trained"] = trained(earlier)
        result["training"] = {
            "pairs": len(earlier),
            "seconds": round(time.process_time() - started),
        }
    for name, titler in titlers.items():
        started, outputs = time.process_time(), titler.titles(texts, cut=False)
        seconds, gains = time.process_time() - started, scores(outputs, titles) - baseline
        means = np.random.default_rng(0).choice(gains, (DRAWS, len(gains))).mean(axis=1)
        result[name] = {
            "rouge1": round((gains + baseline).mean(), 4),
            "gain": round(gains.mean(), 4),
            "gain_95": np.quantile(means, [0.025, 0.975]).round(4).tolist(),
            "words": round(np.mean([len(words(output)) for output in outputs]), 1),
            "broken": sum(map(has_broken_word, outputs, texts)),
            "titles_a_second": round(len(texts) / seconds),
        }
        for row in np.linspace(0, len(texts) - 1, arguments.show, dtype=int):
            print(f"{name}: {outputs[row]}\t{titles[row]}", file=sys.stderr)
    return result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+")
    parser.add_argument("--design", action="store_true", help="Score the tenth before the latest.")
    parser.add_argument("--untrained", action="store_true", help="Train nothing.")
    parser.add_argument("--pairs", type=int, default=6000, help="Train on the latest so many.")
    parser.add_argument("--show", type=int, default=0, help="Print this many titles.")
    arguments = parser.parse_args()
    for path in arguments.paths:
        print(json.dumps(measured(path, arguments)), flush=True)


if __name__ == "__main__":
    main()
