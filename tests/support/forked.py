"""Processes that start in no time, from one that has imported the large libraries already."""

import multiprocessing.forkserver
import os
import runpy
import subprocess
import sys
import tempfile
from pathlib import Path
from unittest.mock import patch


def start_forkserver():
    multiprocessing.set_forkserver_preload(["preloaded"])
    with patch.dict(os.environ, PYTHONPATH=str(Path(__file__).parent)):
        multiprocessing.forkserver.ensure_running()


def run_module(module, *arguments, cwd):
    """As `python -m module` would."""
    start_forkserver()
    with tempfile.TemporaryDirectory() as scratch:
        outputs = [Path(scratch, name) for name in ("stdout", "stderr")]
        process = multiprocessing.get_context("forkserver").Process(
            target=_main, args=([module, *arguments], cwd, outputs)
        )
        process.start()
        process.join(600)
        process.kill()
        texts = [path.read_text() for path in outputs]
    return subprocess.CompletedProcess(arguments, process.exitcode, *texts)


def _main(command, cwd, outputs):
    os.chdir(cwd)
    for number, path in enumerate(outputs, 1):
        os.dup2(os.open(path, os.O_WRONLY | os.O_CREAT), number)
    sys.argv = command
    try:
        runpy.run_module(command[0], run_name="__main__", alter_sys=True)
    except Exception:
        sys.excepthook(*sys.exc_info())
        sys.exit(1)
