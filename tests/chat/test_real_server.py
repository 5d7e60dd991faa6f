"""A real model behind `transformers serve`. `.ci/run` downloads one, and names it for this."""

import os
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest
from talks import talk

import implicit_summ
from implicit_summ.summaries.written.brief import brief_of
from implicit_summ.summaries.written.served import ServedWriter
from implicit_summ.titles.served import ServedTitler

MODEL = os.environ.get("TEST_CHAT_MODEL")
JAM = "The printer on the second floor jams on every page."

pytestmark = pytest.mark.skipif(not MODEL, reason="TEST_CHAT_MODEL names no downloaded model.")


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    log = tmp_path_factory.mktemp("server") / "log"
    command = [Path(sys.executable).with_name("transformers"), "serve", MODEL, "--device=cpu"]
    command += ["--host=127.0.0.1", f"--port={port}", "--dtype=float32", "--max-model-len=350"]
    with log.open("w") as file, subprocess.Popen(command, stdout=file, stderr=file) as server:
        try:
            deadline = time.monotonic() + 300
            while "Uvicorn running" not in log.read_text():
                assert server.poll() is None and time.monotonic() < deadline, log.read_text()
                time.sleep(0.2)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.kill()


def test_a_thread_longer_than_the_context_is_summarised(url, caplog):
    more = [f"Al: Tray {n} of the printer jams too, with thick paper and thin." for n in range(12)]
    writer = ServedWriter(url, MODEL, cache=False)
    ((whole,),) = writer.passages([brief_of(talk(f"Jo: {JAM}", *more), {})], 15)
    (draft,) = whole.drafts
    assert writer.name == MODEL.split("/")[-1] and not caplog.records
    assert "printer" in draft.lower() and draft.endswith(".")


def test_messages_are_titled(url):
    """So small a model misspells some words, and then its title is refused."""
    texts = ["Could we get more chairs for the meeting room?", "My order has not arrived yet."]
    titler = ServedTitler(url, MODEL, cache=False)
    titled = implicit_summ.title_messages([implicit_summ.Message(t, t) for t in texts], titler)
    written = " ".join(each.title.lower() for each in titled if titler.wrote(each.title))
    assert "chairs" in written or "order" in written
