"""MLflow's server, started on loopback and with its telemetry off."""

import os
import socket
import sys
import sysconfig
from pathlib import Path
from typing import NoReturn

from implicit_summ import tracking
from implicit_summ.core.errors import UserError
from implicit_summ.serving.export import is_exported

HOST = "127.0.0.1"
# MLflow's own minute is too short for a full request to a titler.
_REQUEST_SECONDS = 1800


def serve(model: str, port: int, workers: int) -> NoReturn:
    """Become `mlflow models serve`. `model` is an exported folder, or a models:/ URI."""
    if not model.startswith("models:/") and not is_exported(Path(model)):
        raise UserError(
            f"{model} is no exported model. Make one with: implicit-summ export MODEL --out DIR"
        )
    try:
        socket.create_server((HOST, port)).close()
    except OSError as error:
        raise UserError(
            f"Port {port} cannot be used: {error.strerror}. Give another --port."
        ) from error
    environment = os.environ | {
        # MLflow starts uvicorn by its name, also where the environment was never activated.
        "PATH": os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()]),
        "MLFLOW_TRACKING_URI": tracking.store_of(Path.cwd()),
    }
    options = [f"--host={HOST}", f"--port={port}", f"--workers={workers}"]
    options += ["--env-manager=local", f"--timeout={_REQUEST_SECONDS}"]
    command = [sys.executable, "-m", "mlflow", "models", "serve", f"--model-uri={model}", *options]
    os.execve(sys.executable, command, environment)
