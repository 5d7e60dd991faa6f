"""The server, on loopback. Of an export it takes the saved model, and runs none of its code."""

import json
import os
import signal
import socket
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import uvicorn
from starlette.applications import Starlette

from implicit_summ.core.errors import UserError
from implicit_summ.serving.answers import Summaries, open_answerer
from implicit_summ.serving.app import application, host_name
from implicit_summ.serving.batching import Batcher
from implicit_summ.serving.export import model_in
from implicit_summ.serving.threads import Digests

HOST = "127.0.0.1"
# How further processes learn what to serve.
_SETTINGS = "IMPLICIT_SUMM_SERVED"


def serve(model: str | None, port: int, workers: int = 1, hosts: Sequence[str] = ()) -> None:
    """`model` is a saved or exported model's folder, a models:/ URI, or None for the digest."""
    allowed = [host_name(host) for host in hosts]
    if None in allowed:
        raise UserError("--allow-host takes one name, such as titles.example.org. Repeat it.")
    try:
        socket.create_server((HOST, port)).close()
    except OSError as error:
        raise UserError(
            f"Port {port} cannot be used: {error.strerror}. Give another --port."
        ) from error
    with _saved_model(model) as folder:
        os.environ[_SETTINGS] = json.dumps([folder and str(folder.resolve()), allowed])
        # Also with several processes, so that a damaged model is told once and in one line.
        app: Starlette | str = from_environment()
        if workers > 1:
            app = f"{__name__}:{from_environment.__name__}"
        print(f"POST to http://{HOST}:{port}/invocations or /digest", file=sys.stderr, flush=True)
        uvicorn.run(
            app,
            host=HOST,
            port=port,
            workers=workers,
            factory=workers > 1,
            log_level="warning",
            server_header=False,
            timeout_graceful_shutdown=5,
        )


def from_environment() -> Starlette:
    folder, allowed = json.loads(os.environ[_SETTINGS])
    return app_for(folder and Path(folder), allowed)


def app_for(folder: Path | None, allowed: Sequence[str] = ()) -> Starlette:
    model = None if folder is None else open_answerer(folder)
    digests = Batcher(Digests(folder if isinstance(model, Summaries) else None))
    invocations = digests if model is None else Batcher(model)
    return application({"/invocations": invocations, "/digest": digests}, allowed)


@contextmanager
def _saved_model(model: str | None) -> Iterator[Path | None]:
    if model is None or not model.startswith("models:/"):
        yield None if model is None else model_in(Path(model))
        return
    from mlflow.artifacts import download_artifacts
    from mlflow.exceptions import MlflowException

    from implicit_summ import tracking

    os.environ["MLFLOW_TRACKING_URI"] = tracking.store_of(Path.cwd())
    # uvicorn passes on the signal that stopped it, which would leave the copy behind.
    for stop in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(stop, lambda number, _: sys.exit(128 + number))
    with tempfile.TemporaryDirectory() as scratch:
        try:
            export = download_artifacts(model, dst_path=scratch)
        except MlflowException as error:
            raise UserError(
                f"{model} cannot be fetched ({error.message}). Give the name that "
                "`implicit-summ export --register` printed, in the same folder."
            ) from error
        yield model_in(Path(export))
