"""Fit the weights that the picker starts from, and write them into the package.

    python scripts/fit_picker.py titanium.jsonl r-devel r-help-es.jsonl v2ex-zh.jsonl

These are Titanium's tickets (tidev/jira-archive), the lists R-devel and R-help-es, and the forum
V2EX (lonnyzhang423/v2ex-hot-hub). The weights are of places, shapes and kinds of words, and name no
word. The latest fifth of each corpus is left for benchmarks/picker.py.
"""

import json
import random
import sys

import implicit_summ
from implicit_summ.core.generator import Example
from implicit_summ.text.preparation import Preparation
from implicit_summ.text.subjects import is_reply, without_list_tags
from implicit_summ.titles.generators.picker.features import VIEWS_OF_STATISTICS
from implicit_summ.titles.generators.picker.generator import SHIPPED, Picker, lesson
from implicit_summ.titles.generators.picker.network import Lesson, Network
from implicit_summ.titles.generators.picker.statistics import COLUMNS, Statistics

OF_EACH, STEPS, BATCH, RATE = 2000, 4000, 8, 0.005


def lessons_of(path: str, rng: random.Random) -> list[Lesson]:
    first = (each for each in implicit_summ.read(path) if each.date and not each.parent_id)
    titled = [each for each in first if each.title and each.text and not is_reply(each.title)]
    early = sorted(titled, key=lambda each: str(each.date))[: len(titled) * 8 // 10]
    prose = Preparation(0, prose=True).part_to_read
    examples = (
        Example(each.id, Picker.source_of(prose(each.text)), without_list_tags(each.title))
        for each in rng.sample(early, min(OF_EACH, len(early)))
    )
    return [found for each in examples if (found := lesson(each, Statistics()))]


def main(paths: list[str]) -> None:
    rng = random.Random(0)
    lessons = [each for path in paths for each in lessons_of(path, rng)]
    network = Network.random(lessons[0][0].shape[1], seed=0)
    for step in range(STEPS):
        done = (step + 0.5) / STEPS
        network.learn(rng.sample(lessons, BATCH), RATE * min(done / 0.05, 1, (1 - done) / 0.2))
    # No corpus's statistics were shown, so training on one starts with them unused.
    network.weights["hidden"][-VIEWS_OF_STATISTICS * COLUMNS :] = 0
    weights = {name: rows.astype(float).round(3).tolist() for name, rows in network.weights.items()}
    SHIPPED.write_text(json.dumps(weights, separators=(",", ":")) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1:])
