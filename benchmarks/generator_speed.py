"""Training and generation beside transformers' `Seq2SeqTrainer` and `generate`, in one run.

Both train the same model on the same examples of AESLC, in the same batch size, and write titles
for the same development mails with the same search. The peer reads 128 tokens, and has
transformers' defaults otherwise. Ours has the `default` preset. Times are processor time on one
thread, so that other load on the machine changes little.
"""

import argparse
import json
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import torch
from transformers import DataCollatorForSeq2Seq, Seq2SeqTrainer, Seq2SeqTrainingArguments

from implicit_summ.config.parameters import CurriculumParameters, GeneratorParameters
from implicit_summ.config.presets import resolve, with_pretrained
from implicit_summ.core.generator import Example
from implicit_summ.corpus.splits import fixed_subset
from implicit_summ.corpus.tables import of_split, references_of
from implicit_summ.evaluation.rouge import Rouge
from implicit_summ.evaluation.significance import compare
from implicit_summ.text.cleaning import one_line
from implicit_summ.titles.curriculum.stages import train_by_curriculum
from implicit_summ.titles.generators.pretrained import PretrainedGenerator

BATCH, PEER_GENERATION_BATCH = 8, 32


def timed(step: Callable[[], Any]) -> tuple[Any, float]:
    started = time.process_time()
    return step(), round(time.process_time() - started, 1)


def train_ours(generator: PretrainedGenerator, examples: list[Example], folder: Path) -> None:
    once = CurriculumParameters(schedule="none", segments=1, budget=len(examples), batch_size=BATCH)
    train_by_curriculum(generator, examples, [0] * len(examples), lambda: 0, once, 1, folder)


def train_peer(holder: PretrainedGenerator, examples: list[Example], folder: Path) -> None:
    tokenizer, limits = holder.tokenizer, holder.parameters
    rows = [
        dict(tokenizer(example.source, truncation=True, max_length=limits.max_source_tokens))
        | {"labels": tokenizer(example.target).input_ids[: limits.max_title_tokens]}
        for example in examples
    ]
    arguments = Seq2SeqTrainingArguments(
        str(folder), per_device_train_batch_size=BATCH, num_train_epochs=1, report_to="none", seed=1
    )
    collator = DataCollatorForSeq2Seq(tokenizer, holder.model)
    with redirect_stdout(sys.stderr):
        Seq2SeqTrainer(holder.model, arguments, collator, rows).train()


@torch.no_grad()
def generate_peer(holder: PretrainedGenerator, sources: list[str]) -> list[str]:
    options = {"truncation": True, "max_length": holder.parameters.max_source_tokens}
    titles = []
    for start in range(0, len(sources), PEER_GENERATION_BATCH):
        batch = sources[start : start + PEER_GENERATION_BATCH]
        inputs = holder.tokenizer(batch, padding=True, return_tensors="pt", **options)
        written = holder.model.eval().generate(**inputs.to(holder.device))
        titles += holder.tokenizer.batch_decode(written, skip_special_tokens=True)
    return titles


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--examples", type=int, default=2000)
    parser.add_argument("--titles", type=int, default=1000)
    parser.add_argument("--param", action="append", default=[], metavar="KEY=VALUE")
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    pairs = pd.read_parquet(max(Path("data/03_primary/aeslc").glob("title_pairs.parquet/*/*")))
    train = fixed_subset(of_split(pairs, "train"), arguments.examples)
    dev = fixed_subset(of_split(pairs, "dev"), arguments.titles)
    examples = list(map(Example, train["id"], map(one_line, train["text"]), train["title"]))
    sources, rouge = list(map(one_line, dev["text"])), Rouge()
    changes = dict(each.split("=") for each in arguments.param)
    parameters = with_pretrained(
        resolve({"source.path": "aeslc", "generator.consensus": False} | changes)
    ).generator
    ours = PretrainedGenerator(parameters)
    shared = parameters.model_dump(include={"model", "beams", "min_title_tokens", "length_penalty"})
    peer = PretrainedGenerator(GeneratorParameters(**shared))
    seconds, titles = {}, {}
    with tempfile.TemporaryDirectory() as folder:
        _, seconds["train_ours"] = timed(lambda: train_ours(ours, examples, Path(folder, "ours")))
        _, seconds["train_peer"] = timed(lambda: train_peer(peer, examples, Path(folder, "peer")))
    titles["ours"], _ = timed(lambda: ours.generate(sources, parameters.beams))
    # Generation is timed on one model, the peer's, with each side's own settings.
    titles["peer"], seconds["generate_peer"] = timed(lambda: generate_peer(peer, sources))
    ours.model.load_state_dict(peer.model.state_dict())
    ours._int8 = None
    titles["peer_in_ours"], seconds["generate_ours"] = timed(
        lambda: ours.generate(sources, parameters.beams)
    )
    scores = {
        name: np.array(list(map(rouge.rouge1, written, references_of(dev))))
        for name, written in titles.items()
    }
    result = {
        "generator": parameters.model_dump(exclude={"scratch"}),
        "threads": torch.get_num_threads(),
        "examples": len(examples),
        "titles": len(sources),
        "seconds": seconds,
        "times_as_fast": {
            step: round(seconds[f"{step}_peer"] / seconds[f"{step}_ours"], 2)
            for step in ("train", "generate")
        },
        "rouge1": {name: round(values.mean(), 4) for name, values in scores.items()},
        "minus_peer": {
            name: asdict(compare(scores[name], scores["peer"])) for name in ("ours", "peer_in_ours")
        },
    }
    print(json.dumps(result, indent=1))


if __name__ == "__main__":
    main()
