"""Served titles a second by the clock, for eight clients and for one. Run it on an idle machine.

    python benchmarks/served_titles.py TITLER PATH [--messages N] [--layouts]

`--layouts` times the 8-bit search alone in place of the server, with the cores working on one
batch together, as they do in the product, and with each core on a part of the batch.
"""

import argparse
import json
import sys
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import islice
from pathlib import Path

import psutil

import implicit_summ

sys.path.append(str(Path(__file__).parents[1] / "tests" / "support"))
from running import call, free_port, server

CLIENTS = 8


def compared(one: float, eight: float) -> dict[str, float]:
    return {"one": round(one, 2), "eight": round(eight, 2), "times": round(eight / one, 2)}


def served(model: Path, texts: Sequence[str]) -> dict[str, object]:
    command, port = Path(sys.executable).with_name("implicit-summ"), free_port()
    url = f"http://127.0.0.1:{port}"

    def ask(text: str) -> str:
        body = json.dumps({"dataframe_records": [{"text": text}]}).encode()
        return json.loads(call(f"{url}/invocations", body))["predictions"][0]["title"]

    with server([command, "serve", model, f"--port={port}"], f"{url}/ping"):
        processes, seconds = psutil.Process().children(recursive=True), []

        def now() -> tuple[float, float]:
            return time.perf_counter(), sum(sum(each.cpu_times()[:2]) for each in processes)

        for clients in (1, CLIENTS):
            before = now()
            with ThreadPoolExecutor(clients) as pool:
                list(pool.map(ask, texts))
            seconds.append([end - start for start, end in zip(before, now(), strict=True)])
    return {
        name: compared(*(len(texts) / each for each in taken))
        for name, *taken in zip(("clock", "processor"), *seconds, strict=True)
    }


def layouts(model: Path, texts: Sequence[str]) -> dict[str, object]:
    import torch
    from ctranslate2 import Translator

    titler, cores = implicit_summ.load_titler(model, "cpu"), torch.get_num_threads()
    generator, found = titler.generator, {}
    sources = [source for source, _ in titler.preparation.sources(texts)]
    generator.candidates(sources[:1], 1)
    int8 = generator._int8

    def rate(size: int) -> float:
        started = time.perf_counter()
        for start in range(0, len(sources), size):
            generator.candidates(sources[start : start + size], generator.parameters.beams)
        return len(sources) / (time.perf_counter() - started)

    for name, parts, threads in (("together", 1, cores), ("apart", cores, 1)):
        int8._translator = Translator(
            str(model / "int8"), inter_threads=parts, intra_threads=threads
        )
        int8.search = partial(type(int8).search, int8, max_batch_size=-(-CLIENTS // parts))
        found[name] = compared(rate(1), rate(CLIENTS))
    return {"cores": cores, **found}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("titler", type=Path)
    parser.add_argument("path")
    parser.add_argument("--messages", type=int, default=64)
    parser.add_argument("--layouts", action="store_true")
    given = parser.parse_args()
    first = (each.text for each in implicit_summ.read(given.path) if each.title and each.text)
    measure = layouts if given.layouts else served
    print(json.dumps(measure(given.titler, list(islice(first, given.messages)))))


if __name__ == "__main__":
    main()
