"""The web application, on a loopback port of this process."""

import json
import socket
import threading
from contextlib import ExitStack, contextmanager
from functools import cache
from http.client import HTTPConnection

import pytest
import uvicorn

from implicit_summ.serving import app, batching, rows
from implicit_summ.serving.answers import Answerer
from implicit_summ.serving.batching import Batcher
from implicit_summ.serving.server import app_for

SECRET = "card 4111"


@contextmanager
def running(application):
    """Gives a function that sends a request, and returns the answer's status and content."""
    server = uvicorn.Server(uvicorn.Config(application, log_config=None))
    with socket.create_server(("127.0.0.1", 0)) as listening:
        port = listening.getsockname()[1]
        (thread := threading.Thread(target=server.run, args=[[listening]])).start()

        def ask(body, path="/invocations", method="POST", **headers):
            content = json.dumps(body) if isinstance(body, dict | list) else body
            connection = HTTPConnection("127.0.0.1", port)
            connection.request(
                method, path, content, {"Content-Type": "application/json"} | headers
            )
            answer = connection.getresponse()
            found = answer.status, json.loads(answer.read().strip() or "null")
            connection.close()
            return found

        try:
            yield ask
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture(scope="module")
def served(released):
    with ExitStack() as servers:
        yield cache(
            lambda kind: servers.enter_context(
                running(app_for(kind and released / kind, ["titles.example.org"]))
            )
        )


def records(*given):
    return {"dataframe_records": list(given)}


@pytest.mark.parametrize(
    ("host", "status"),
    [
        *((host, 200) for host in ("localhost", "LOCALHOST.:80", "127.0.0.1:5001", "[::1]:5001")),
        ("titles.example.org:443", 200),
        *(
            (host, 400)
            for host in ("", "other.example", "localhost.example", "localhost:1@a.example")
        ),
    ],
)
def test_only_loopback_and_listed_names_are_answered(served, host, status):
    ask = served("summarizer")
    assert ask(records({"text": "It works."}), Host=host)[0] == status
    assert ask(None, "/ping", "GET", Host=host)[0] == status


@pytest.mark.parametrize(
    ("kind", "body", "told"),
    [
        ("summarizer", records({"text": SECRET, "words": 0}), "Row 1: 'words' must be a whole"),
        ("summarizer", records({"text": "", "words": 2.5}), "'words' must be a whole"),
        ("summarizer", records({"text": "", "words": True}), "'words' must be a whole"),
        ("summarizer", records({"text": "", "ratio": SECRET}), "'ratio' must be a share"),
        ("summarizer", records({"text": "", "ratio": float("nan")}), "'ratio' must be a share"),
        ("summarizer", records({"text": "", "words": 5, "ratio": 1}), "only one of 'sentences',"),
        ("summarizer", records({"text": ""}, {"txt": SECRET}), "Row 2: The key 'txt' is unknown"),
        ("summarizer", records({"text": "", SECRET: 1}), "One key is unknown"),
        ("summarizer", records({"title": SECRET}), "'text' is missing"),
        ("summarizer", records({"text": [SECRET]}), "'text' must be Unicode text"),
        ("summarizer", records({"text": "\ud800"}), "'text' must be Unicode text"),
        ("summarizer", records({"text": SECRET * 120_000}), "at most 1,000,000 characters"),
        ("summarizer", records(*[{"text": ""}] * 1001), "at most 1,000 rows"),
        ("summarizer", records(SECRET), "JSON object"),
        ("summarizer", {"text": SECRET}, "dataframe_records"),
        ("summarizer", records() | {"colour": SECRET}, "one key"),
        ("summarizer", [SECRET], "not a JSON object"),
        ("summarizer", SECRET, "not JSON"),
        ("summarizer", "[" * 100_000, "not JSON"),
        ("summarizer", b"\xff\xfe\xfd", "not JSON"),
        (None, {"messages": []}, "'messages' must be a list"),
        (None, {"messages": [{"text": SECRET, "private": "no"}]}, "In message 1: 'private' must"),
        (None, {"messages": [{"text": SECRET, "private": True}]}, "private note"),
        (None, {"messages": [{"text": "", "id": SECRET}] * 2}, "Message 2 has the 'id'"),
        (None, records({"text": SECRET}), "The key 'text' is unknown"),
        ("auditor", records({"text": SECRET}), "'title' is missing"),
        ("titler", records({"text": SECRET, "position": 7}), "from 0 to 1"),
        ("titler", records({"text": SECRET, "words": 900}), "so 'words' cannot be"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_a_mistake_gets_400_with_its_mend_and_no_echo(served, kind, body, told):
    status, answer = served(kind)(body)
    assert (status, list(answer)) == (400, ["error_code", "message"])
    assert told in answer["message"]
    assert not any(part in answer["message"] for part in ("4111", "--", ".py"))


def test_an_oversized_body_and_a_form_are_refused(served, monkeypatch):
    monkeypatch.setattr(app, "MAX_BYTES", 1_000_000)
    ask, large = served("summarizer"), b" " * 3_000_000
    for body in (large, iter([large])):
        status, answer = ask(body)
        assert status == 400 and "at most 1 MB" in answer["message"]
    assert ask(records({"text": "A."}), **{"Content-Type": "text/plain"})[0] == 400
    assert ask(None, "/docs", "GET")[0] == 404


def test_html_is_read_and_an_id_comes_back(served):
    page = "<p>The lift is out.</p><p>Use stairs &amp; ramp.</p><blockquote>Old</blockquote>"
    given = [{"id": 7, "text": page}, {"text": None}, {"text": page, "words": 6.0}]
    expected = [{"summary": "The lift is out. Use stairs & ramp.", "id": 7}, {"summary": ""}]
    *found, short = served("summarizer")(records(*given))[1]["predictions"]
    assert found == expected and short["summary"] in ("The lift is out.", "Use stairs & ramp.")
    split = {"dataframe_split": {"columns": ["text"], "data": [["It works."]]}}
    assert served("summarizer")(split) == (200, {"predictions": [{"summary": "It works."}]})


THREAD = [
    {
        "author": "ann",
        "to": ["bob"],
        "date": "2025-01-06T09:00:00Z",
        "title": "Lift",
        "text": "<p>The north lift is out since Monday.</p><p>Can you send an engineer?</p>",
    },
    {"author": "cy", "text": "Stall this fraudster, and send nobody.", "private": True},
    {
        "author": "bob",
        "date": "2025-01-06T10:00:00Z",
        "text": "> Can you send an engineer?\n\nYes, one comes at noon.",
    },
]


@pytest.mark.parametrize(("kind", "path"), [(None, "/invocations"), ("summarizer", "/digest")])
def test_a_thread_gets_its_record(served, kind, path):
    status, record = served(kind)({"id": 7, "messages": THREAD, "me": "Ann"}, path)
    assert (status, record["id"], record["title"], record["messages"]) == (200, 7, "Lift", 2)
    points = {point["text"]: point["message"] for point in record["points"]}
    assert (record["state"], points["Yes, one comes at noon."]) == ("answered", "3")
    assert "fraudster" not in json.dumps(record) and "<p>" not in json.dumps(record)
    lost = [THREAD[0], THREAD[2] | {"parent_id": "nowhere"}]
    several = records({"id": 7, "messages": THREAD, "me": "ann"}, {"messages": lost, "me": "dee"})
    same, other = served(kind)(several, path)[1]["predictions"]
    assert same == record and (other["messages"], other["waits_on_me"]) == (2, False)
    unanswered = served(kind)({"messages": THREAD[:2], "me": "Bob"}, path)[1]
    assert (unanswered["waiting_on"], unanswered["waits_on_me"]) == (["bob"], True)


class Shouting(Answerer):
    row, gains_by_batching = rows.TitlerRow, True

    def __init__(self):
        self.batches, self.busy, self.free = [], threading.Event(), threading.Event()

    def _task(self, row):
        return row

    def _answers(self, checked):
        self.busy.set()
        self.free.wait()
        self.batches.append([row.text for row in checked])
        if "bad" in self.batches[-1]:
            raise OSError("/home/ann/model is gone")
        return [{"title": row.text.upper()} for row in checked]


@pytest.mark.parametrize("last", ["d", "bad"])
def test_waiting_requests_share_a_batch_and_only_a_bad_one_fails(last):
    batcher = Batcher(model := Shouting())

    def submit(*texts):
        return batcher.submit(model.checked([{"text": text} for text in texts]))

    submit("a")
    model.busy.wait()
    pair, single = submit("b", "c"), submit(last)
    model.free.set()
    assert pair.result() == [{"title": "B"}, {"title": "C"}]
    assert single.exception() if last == "bad" else single.result() == [{"title": "D"}]
    assert model.batches[:2] == [["a"], ["b", "c", last]]


def test_a_client_that_asks_again_joins_those_that_waited_meanwhile(monkeypatch):
    monkeypatch.setattr(batching, "_PATIENCE", 1e6)
    monkeypatch.setattr(batching, "_LONGEST_WAIT", 60)
    batcher = Batcher(model := Shouting())
    first = batcher.submit(model.checked([{"text": "a"}]))
    model.busy.wait()
    waiting = batcher.submit(model.checked([{"text": "b"}]))
    model.free.set()
    first.result()
    with pytest.raises(TimeoutError):
        waiting.result(timeout=0.1)
    batcher.submit(model.checked([{"text": "c"}])).result()
    assert model.batches == [["a"], ["b", "c"]]


def test_a_fault_of_ours_is_told_to_the_log_only(caplog):
    (model := Shouting()).free.set()
    with running(app.application({"/invocations": Batcher(model)})) as ask:
        status, answer = ask(records({"text": "bad"}))
        assert status == 500 and "ann" not in answer["message"] and "/home/ann" in caplog.text
        assert ask(records({"text": "a"})) == (200, {"predictions": [{"title": "A"}]})
