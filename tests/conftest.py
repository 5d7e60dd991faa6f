"""Tiny models and a small corpus, so that no test downloads anything."""

import gc
import logging
import os
import random
import shutil
import sys
from pathlib import Path
from unittest.mock import patch

# Its import closes every log handler. Under CliRunner, absl's would close pytest's stderr with it.
import kedro.framework.project  # noqa: F401
import pytest
import tiny
import warm
from hypothesis import settings
from tiny import FILLER, TOPICS

os.environ["HF_HUB_OFFLINE"] = "1"
os.environ.pop("MLFLOW_TRACKING_URI", None)
# The models are so small that a second thread only waits.
os.environ["OMP_NUM_THREADS"] = "1"

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

# The libraries hold a million objects, which Python's own thresholds would search again and again.
gc.set_threshold(100_000, 20, 100)

ROOT = Path(__file__).parents[1]


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture(autouse=True)
def warnings_reach_caplog(monkeypatch):
    """A Kedro run in an earlier test leaves the package's log on a stream of its own."""
    monkeypatch.setattr(logging.getLogger("implicit_summ"), "propagate", True)
    monkeypatch.setattr(logging.getLogger("implicit_summ"), "handlers", [])


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def sample():
    return tiny.SAMPLE


@pytest.fixture(scope="session")
def tokenizer():
    return tiny.tokenizer()


@pytest.fixture(scope="session")
def tiny_bart(tmp_path_factory):
    return tiny.bart(tmp_path_factory.mktemp("bart"))


@pytest.fixture(scope="session")
def tiny_t5(tmp_path_factory):
    return tiny.t5(tmp_path_factory.mktemp("t5"))


@pytest.fixture(scope="session")
def tiny_bert(tmp_path_factory):
    return tiny.bert(tmp_path_factory.mktemp("bert"))


@pytest.fixture(scope="session")
def tiny_params(tiny_bart):
    return {"generator.model": tiny_bart} | tiny.PARAMS


@pytest.fixture(scope="session")
def topics_csv(tmp_path_factory):
    return tiny.topics(tmp_path_factory.mktemp("tables") / "topics.csv")


@pytest.fixture(scope="session")
def released():
    """The folder of saved models in the first format."""
    return ROOT / "tests" / "released" / "format-1"


@pytest.fixture(scope="session")
def hub(tmp_path_factory):
    """A Hugging Face cache in which the usual names lead to tiny models."""
    return tiny.hub(tmp_path_factory.mktemp("hub"))


@pytest.fixture(scope="module")
def checked_by_a_stand_in():
    """Written sentences are checked by the real rules, but with no pretrained model."""
    from checking import StandIn

    from implicit_summ.summaries.written.check import checker

    with patch.object(checker, "Pretrained", lambda _: StandIn()):
        yield


def _users_environment(hub, tried):
    kept = {name: value for name, value in os.environ.items() if not name.startswith("HF_")}
    return kept | {
        "HF_HUB_CACHE": str(hub),
        "PATH": os.pathsep.join([str(Path(sys.executable).parent), kept["PATH"]]),
        "PYTHONPATH": str(ROOT / "tests" / "support" / "watched"),
        "CONNECTIONS_TRIED": str(tried),
    }


@pytest.fixture
def as_a_user(hub, tmp_path):
    """An environment with no offline switch, in which a connection off this machine fails."""
    tried = tmp_path / "connections"
    yield _users_environment(hub, tried)
    assert not tried.exists(), tried.read_text()


@pytest.fixture(scope="session")
def warm_commands(hub, tmp_path_factory):
    tried = tmp_path_factory.mktemp("imports") / "connections"
    with warm.commands(_users_environment(hub, tried)) as folder:
        yield folder
    assert not tried.exists(), tried.read_text()


@pytest.fixture
def in_a_warm_shell(as_a_user, warm_commands):
    """As `as_a_user`, with commands that start in no time."""
    return as_a_user | {"PATH": os.pathsep.join([str(warm_commands), as_a_user["PATH"]])}


@pytest.fixture
def checkout(tmp_path):
    """A copy of the project, as it is before any run."""
    folder = tmp_path / "checkout"
    shutil.copytree(ROOT / "conf", folder / "conf", ignore=shutil.ignore_patterns("local"))
    shutil.copy(ROOT / "pyproject.toml", folder)
    for empty in ("src", "notebooks", "data/01_raw"):
        (folder / empty).mkdir(parents=True)
    for name in ("sample.mbox", "sample-threads.mbox", "sample-tickets.csv"):
        shutil.copy(tiny.SAMPLE.with_name(name), folder / "data/01_raw")
    return folder


@pytest.fixture(scope="session")
def planted():
    """Make pairs whose reply answers one sentence of four: (sentences, its place, the reply).

    Every sentence names a topic, so only the word "urgent" tells which one will be answered.
    """

    def make(count, seed):
        rng, pairs = random.Random(seed), []
        for _ in range(count):
            topics, place = rng.sample(TOPICS, 4), rng.randrange(4)
            sentences = [[topic, f"{topic}s", *rng.sample(FILLER, 3)] for topic in topics]
            sentences[place][-1] = "urgent"
            reply = [*sentences[place][:2], *rng.sample(["yes", "fine", "done", "soon"], 2)]
            texts = [" ".join(rng.sample(text, len(text))) + "." for text in (*sentences, reply)]
            pairs.append((texts[:-1], place, texts[-1]))
        return pairs

    return make
