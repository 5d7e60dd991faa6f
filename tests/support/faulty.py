"""A training in a process of its own, which meets a fault."""

import multiprocessing
import os
import resource
import signal
from pathlib import Path
from pkgutil import resolve_name

from click.testing import CliRunner
from forked import start_forkserver

from implicit_summ.cli.main import main

_PROCESSES = multiprocessing.get_context("forkserver")


def start(arguments, **fault):
    """Returns a function that waits, and gives the exit status and the standard error."""
    start_forkserver()
    ours, theirs = _PROCESSES.Pipe(duplex=False)
    process = _PROCESSES.Process(
        target=_run, args=(theirs, list(map(str, arguments))), kwargs=fault
    )
    process.start()

    def wait():
        process.join(300)
        return ours.recv() if process.exitcode == 0 else (process.exitcode, "")

    return wait


def _run(pipe, arguments, after=None, calls=1, largest_file=None, replacing=None):
    """The fault comes `after` a method's so-manieth call: a kill, or a limit on files' size."""

    def strike():
        if largest_file is None:
            os.kill(os.getpid(), signal.SIGKILL)
        resource.setrlimit(resource.RLIMIT_FSIZE, (largest_file, largest_file))

    if after is not None:
        owner, name = after.rsplit(".", 1)
        _after(resolve_name(owner), name, lambda *_: True, calls, strike)
    if replacing is not None:
        _after(Path, "rename", lambda path, *_: path == replacing, 1, strike)
    done = CliRunner().invoke(main, arguments, catch_exceptions=False)
    pipe.send((done.exit_code, done.stderr))


def _after(owner, name, counts, calls, strike):
    real, seen = getattr(owner, name), []

    def watched(*given):
        result = real(*given)
        seen.extend([1] * counts(*given))
        if len(seen) == calls:
            strike()
        return result

    setattr(owner, name, watched)
