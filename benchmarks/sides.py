"""The sides of speed.py that are no command of their own. Each imports only what it needs."""

import csv
import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

CLIENTS, REQUESTS_ALONE = 8, 30
GB = 1e9 if sys.platform == "darwin" else 1e6


def measured(*command: str) -> None:
    _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
    seconds = round(usage.ru_utime + usage.ru_stime, 2)
    print(json.dumps({"seconds": seconds, "peak_gb": round(usage.ru_maxrss / GB, 2)}))
    sys.exit(bool(status))


def rows(path: str) -> list[dict[str, str]]:
    csv.field_size_limit(2**30)
    with Path(path).open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def timed(step: Callable[[], object]) -> None:
    started = time.process_time()
    step()
    leave(seconds=round(time.process_time() - started, 2))


def leave(**figures: Any) -> None:
    Path("figures.json").write_text(json.dumps(figures))


def mailbox(path: str) -> None:
    """It decodes each mail, and cuts no quote or signature."""
    import email.policy
    from mailbox import mbox

    for mail in mbox(
        path, lambda file: email.message_from_binary_file(file, policy=email.policy.default)
    ):
        print(json.dumps([mail["From"], mail["Subject"], mail.get_body().get_content()]))


def sumy(path: str) -> None:
    import nltk
    from sumy.nlp.tokenizers import Tokenizer
    from sumy.parsers.plaintext import PlaintextParser
    from sumy.summarizers.lex_rank import LexRankSummarizer

    # Punkt untrained needs no download, and is no slower.
    nltk.tokenize.PunktTokenizer = lambda language: nltk.tokenize.PunktSentenceTokenizer()
    tokenizer, lexrank = Tokenizer("english"), LexRankSummarizer()
    for row in rows(path):
        print(*lexrank(PlaintextParser.from_string(row["text"], tokenizer).document, 3))


def tf_idf(path: str) -> None:
    import pandas as pd
    from sklearn.feature_extraction.text import TfidfVectorizer

    table, vectors = pd.read_csv(path, keep_default_na=False), TfidfVectorizer()
    cosines = vectors.fit_transform(table["text"]).multiply(vectors.transform(table["title"]))
    table.assign(score=cosines.sum(1).A1).nlargest(len(table) * 4 // 5, "score").to_csv("kept.csv")


def style(path: str) -> None:
    import pandas as pd

    from implicit_summ.titles.style import analysis

    styles = analysis.measured(pd.DataFrame(rows(path)))
    print(analysis.variation_table(styles), analysis.profiles(styles))


def train(path: str, peer: bool = False) -> None:
    from generator_speed import train_ours, train_peer

    from implicit_summ.config.presets import resolve, with_pretrained
    from implicit_summ.core.generator import Example
    from implicit_summ.titles.generators.pretrained import PretrainedGenerator

    parameters = resolve({"source.path": path, "preset": "plain" if peer else "default"})
    generator = PretrainedGenerator(with_pretrained(parameters).generator)
    examples = [
        Example(row["id"], " ".join(row["text"].split()), row["title"]) for row in rows(path)
    ]
    timed(lambda: (train_peer if peer else train_ours)(generator, examples, Path(f"state-{peer}")))


def train_peer(path: str) -> None:
    train(path, peer=True)


def title(model: str, path: str, peer: bool = False) -> None:
    from generator_speed import generate_peer

    import implicit_summ

    titler, texts = (
        implicit_summ.load_titler(model),
        [" ".join(r["text"].split()) for r in rows(path)],
    )
    timed(
        lambda: generate_peer(titler.generator, texts) if peer else titler.titles(texts, cut=False)
    )


def title_peer(model: str, path: str) -> None:
    title(model, path, peer=True)


def one_by_one(model: str, path: str) -> None:
    """Timed on some of the rows and scaled, since each takes its own time."""
    import implicit_summ

    titler, every = implicit_summ.load_titler(model), rows(path)
    titler.title("The first title loads the weights.")
    started, some = time.process_time(), every[:100]
    for row in some:
        titler.title(row["text"])
    leave(seconds=round((time.process_time() - started) * len(every) / len(some), 2))


def serve(model: str, path: str) -> None:
    """Any answer but a title raises an error."""
    from concurrent.futures import ThreadPoolExecutor
    from statistics import median, quantiles

    import psutil

    sys.path.append(str(Path(__file__).parents[1] / "tests" / "support"))
    from running import call, free_port, server

    ours, port = Path(sys.executable).with_name("implicit-summ"), free_port()
    subprocess.run([ours, "export", model, "--out=export"], check=True)
    url, texts = f"http://127.0.0.1:{port}", [row["text"] for row in rows(path)]

    def ask(text: str) -> float:
        started, body = time.perf_counter(), json.dumps({"dataframe_records": [{"text": text}]})
        json.loads(call(f"{url}/invocations", body.encode()))["predictions"][0]["title"]
        return time.perf_counter() - started

    with server([ours, "serve", "export", f"--port={port}"], f"{url}/ping"):
        processes = psutil.Process().children(recursive=True)

        def spent() -> float:
            return sum(sum(process.cpu_times()[:2]) for process in processes)

        at_first = spent()
        alone, before = list(map(ask, texts[:REQUESTS_ALONE])), spent()
        with ThreadPoolExecutor(CLIENTS) as clients:
            waits = list(clients.map(ask, texts))
        seconds = spent() - before
        gain = (before - at_first) / len(alone) / (seconds / len(waits))
        leave(
            seconds=round(seconds, 2),
            peak_gb=round(sum(process.memory_info().rss for process in processes) / 1e9, 2),
            note=f"no error; median wait {median(alone):.2f} s alone, and {median(waits):.2f} s "
            f"among {CLIENTS} clients, 95% within {quantiles(waits, n=20)[-1]:.2f} s; they get "
            f"{gain:.1f} times as many titles from a second of processor time as one does",
        )


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
