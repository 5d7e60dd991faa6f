"""A server on loopback that answers as a test tells it to, for the faults of real ones."""

import json
import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest

from implicit_summ.chat import connection

HANG, DROP = object(), object()


def said(text, ending="stop", read=0, wrote=0, model="small", **more):
    choice = {"message": {"role": "assistant", "content": text, **more}, "finish_reason": ending}
    usage = {"prompt_tokens": read, "completion_tokens": wrote}
    return 200, {"model": model, "choices": [choice], "usage": usage}


def fault(status, message="", headers=None, **more):
    return status, {"error": {"message": message, **more}}, headers or {}


def listing(*names, owner="someone"):
    return 200, {"data": [{"id": name, "owned_by": owner} for name in names]}


class ChatServer(ThreadingHTTPServer):
    """`answer` takes a prompt, and `pages` are the answers to a GET. Text stands for `said`."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.pages, self.requests = {"/v1/models": listing("small")}, []
        self.answer, self.stopped = lambda prompt: "Jo cannot print.", threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.005], daemon=True).start()

    def in_turn(self, *answers):
        """The last one goes on for ever."""
        left = list(answers)
        self.answer = lambda prompt: left.pop(0) if len(left) > 1 else left[0]

    @property
    def bodies(self):
        return [request.body for request in self.requests if request.body]

    @property
    def prompts(self):
        return [body["messages"][-1]["content"] for body in self.bodies]

    def stop(self):
        self.stopped.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self._note(None)
        self._send(self.server.pages.get(self.path, (404, "404 page not found")))

    def do_POST(self):
        self._note(body := json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        answer = self.server.answer(body["messages"][-1]["content"])
        if answer is HANG:
            self.server.stopped.wait()
        elif answer is not DROP:
            self._send(said(answer) if isinstance(answer, str) else answer)

    def _note(self, body):
        self.server.requests.append(SimpleNamespace(path=self.path, body=body, sent=self.headers))

    def _send(self, answer):
        status, body, *headers = answer
        content = (body if isinstance(body, str) else json.dumps(body)).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(content), **dict(*headers)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    """Its `pauses` are noted and not waited for. Only loopback can be reached or looked up."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    for name in ("API_KEY", "NO_CACHE", "TIMEOUT"):
        monkeypatch.delenv(f"IMPLICIT_SUMM_{name}", raising=False)
    made, look_up = ChatServer(), socket.getaddrinfo
    made.pauses, made.looked_up, made.names = [], [], {"localhost", "127.0.0.1"}

    def only_here(host, port, *rest, **more):
        if host not in made.names:
            made.looked_up.append(host)
            raise socket.gaierror(f"A test may not reach {host}.")
        return look_up("127.0.0.1", port, *rest, **more)

    monkeypatch.setattr(socket, "getaddrinfo", only_here)
    clock = SimpleNamespace(sleep=made.pauses.append, time=lambda: 0.0)
    monkeypatch.setattr(connection, "time", clock)
    yield made
    made.stop()


@pytest.fixture
def other_server():
    made = ChatServer()
    yield made
    made.stop()
