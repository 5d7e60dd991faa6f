"""Switches that other libraries read from the environment when they are imported."""

import os

from implicit_summ.core.terminal import guard_warnings

_SWITCHES = {
    "KEDRO_DISABLE_TELEMETRY": "true",
    "MLFLOW_DISABLE_TELEMETRY": "true",
    # With MLflow's seven, a server that is down is told of after four minutes.
    "MLFLOW_HTTP_REQUEST_MAX_RETRIES": "4",
    # An export would take the current folder's project files along.
    "MLFLOW_UV_AUTO_DETECT": "false",
    "MLFLOW_ENABLE_ARTIFACTS_PROGRESS_BAR": "false",
    "HF_HUB_DISABLE_TELEMETRY": "1",
    # Without this, transformers asks the hub to convert a model's weights, in the background.
    "DISABLE_SAFETENSORS_CONVERSION": "1",
    # Every training step allocates large tensors anew; huge pages make that cheaper on Linux.
    "THP_MEM_ALLOC_ENABLE": "1",
    # cuBLAS repeats its results only with a fixed workspace.
    "CUBLAS_WORKSPACE_CONFIG": ":4096:8",
}


def set_defaults() -> None:
    """Set each switch that the user has not set, and keep terminal codes out of warnings."""
    guard_warnings()
    for name, value in _SWITCHES.items():
        os.environ.setdefault(name, value)
