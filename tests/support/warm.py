"""`implicit-summ`, `kedro` and `python` for a shell, each forked from one preloaded process.

A command has its own process, folder, streams and exit status, and skips only the imports.
"""

import atexit
import json
import os
import runpy
import socket
import subprocess
import sys
import tempfile
import threading
from contextlib import contextmanager, suppress
from pathlib import Path

_COMMAND = """#!{python} -IS
import json, os, socket, sys
with socket.socket(socket.AF_UNIX) as server:
    server.connect({address!r})
    socket.send_fds(server, [b"."], [0, 1, 2])
    server.sendall(json.dumps([sys.argv, os.getcwd(), dict(os.environ)]).encode() + b"\\n")
    sys.exit(int(server.makefile().read() or 1))
"""


@contextmanager
def commands(environment):
    """The folder to put first on the PATH."""
    with tempfile.TemporaryDirectory() as folder, socket.socket(socket.AF_UNIX) as listener:
        listener.bind(address := f"{folder}/socket")
        listener.listen()
        for name in ("implicit-summ", "kedro", "python"):
            Path(folder, name).write_text(_COMMAND.format(python=sys.executable, address=address))
            Path(folder, name).chmod(0o700)
        command = [sys.executable, __file__, str(listener.fileno())]
        with subprocess.Popen(command, env=environment, pass_fds=[listener.fileno()]) as server:
            # If the server dies, a command must be refused and not wait.
            listener.close()
            try:
                yield Path(folder)
            finally:
                server.kill()


def _serve(listener):
    import preloaded  # noqa: F401

    while True:
        caller, _ = listener.accept()
        with suppress(ChildProcessError):
            os.waitpid(-1, os.WNOHANG)
        if not os.fork():
            listener.close()
            _answer(caller)
        caller.close()


def _answer(caller):
    for number, stream in enumerate(socket.recv_fds(caller, 1, 3)[1]):
        os.dup2(stream, number)
        os.close(stream)
    sys.stdin, sys.stdout = os.fdopen(0, closefd=False), os.fdopen(1, "w", closefd=False)
    sys.argv, folder, environment = json.loads(caller.makefile().readline())
    os.chdir(folder)
    os.environ.update(environment)
    # It ends with its caller, which is what a shell or a notebook kills.
    threading.Thread(target=lambda: caller.recv(1) or os._exit(1), daemon=True).start()
    status = 0
    try:
        _run(Path(sys.argv[0]).name, *sys.argv[1:])
    except SystemExit as stop:
        status = stop.code or 0
    except BaseException:
        sys.excepthook(*sys.exc_info())
        status = 1
    atexit._run_exitfuncs()
    sys.stdout.flush()
    caller.sendall(b"%d" % (status if isinstance(status, int) else 1))
    os._exit(0)


def _run(name, *arguments):
    if name != "python":
        runpy.run_path(str(Path(sys.executable).with_name(name)), run_name="__main__")
    elif arguments == ("-",):
        exec(sys.stdin.read(), {"__name__": "__main__"})
    elif arguments[0] == "-m":
        sys.argv = list(arguments[1:])
        runpy.run_module(arguments[1], run_name="__main__", alter_sys=True)
    else:
        sys.exit(subprocess.call([sys.executable, *arguments]))


if __name__ == "__main__":
    _serve(socket.socket(fileno=int(sys.argv[1])))
