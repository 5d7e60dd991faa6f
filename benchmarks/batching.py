"""Training speed with batches of like length, against padding to a fixed length.

Every way takes the same batches in turn, so that other load on the machine slows them alike.
"""

import argparse
import json
import resource
import time
from collections import defaultdict

import numpy as np

import implicit_summ
from implicit_summ.config.parameters import GeneratorParameters
from implicit_summ.core.generator import Example
from implicit_summ.nn.batching import shuffled_batches
from implicit_summ.text.cleaning import one_line
from implicit_summ.titles.generators.pretrained import IGNORED, PretrainedGenerator

BATCH_SIZE, POOL = 8, 400
WAYS = ("by_length", "bodies_fixed", "bodies_and_titles_fixed")


class Padded(PretrainedGenerator):
    way = WAYS[0]

    def pad(self, sources: list[list[int]]) -> object:
        if self.way == "by_length":
            return super().pad(sources)
        fixed = {"padding": "max_length", "max_length": self.parameters.max_source_tokens}
        inputs = self.tokenizer.pad({"input_ids": sources}, return_tensors="pt", **fixed)
        return inputs.to(self.device)

    def pad_titles(self, titles: list[list[int]]) -> object:
        width = self.parameters.max_title_tokens if self.way == WAYS[2] else 0
        return super().pad_titles([ids + [IGNORED] * (width - len(ids)) for ids in titles])


def measure(generator: Padded, examples: list[Example], count: int) -> dict[str, dict[str, float]]:
    lengths = generator.lengths([example.source for example in examples])
    batches = shuffled_batches(lengths, BATCH_SIZE, np.random.default_rng(0))
    # Evenly from the shortest to the longest, which stands for the pool better than chance does.
    batches.sort(key=lambda batch: max(lengths[row] for row in batch))
    seconds: dict[str, float] = defaultdict(float)
    for number in range(count):
        batch = [examples[row] for row in batches[int((number + 0.5) * len(batches) / count)]]
        for generator.way in WAYS:
            started = time.perf_counter()
            generator.learn(batch, 1.0, number)
            seconds[generator.way] += time.perf_counter() - started
    return {
        "examples_per_second": {w: round(count * BATCH_SIZE / seconds[w], 2) for w in WAYS},
        "times_as_fast_as": {w: round(seconds[w] / seconds[WAYS[0]], 2) for w in WAYS[1:]},
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", help="messages with titles")
    parser.add_argument("--model", default="facebook/bart-base")
    parser.add_argument("--tokens", type=int, nargs="+", default=[128, 256])
    parser.add_argument("--batches", type=int, default=5)
    arguments = parser.parse_args()
    messages = list(implicit_summ.read(arguments.path))
    drawn = [messages[row] for row in np.random.default_rng(0).permutation(len(messages))[:POOL]]
    examples = [Example(each.id, one_line(each.text), each.title) for each in drawn]
    generator = Padded(GeneratorParameters(model=arguments.model))
    # The first step allocates the optimiser's state.
    generator.learn(examples[:1], 1.0, 0)
    result: dict[str, object] = {"model": arguments.model, "device": generator.device.type}
    for tokens in arguments.tokens:
        generator.parameters = GeneratorParameters(model=arguments.model, max_source_tokens=tokens)
        generator.way = WAYS[0]
        result[f"{tokens}_tokens"] = measure(generator, examples, arguments.batches)
    result["peak_gb"] = round(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6, 1)
    print(json.dumps(result, indent=1))


if __name__ == "__main__":
    main()
