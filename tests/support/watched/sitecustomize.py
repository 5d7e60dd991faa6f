"""Python runs this first in a test's subprocess. It stops and notes a connection off loopback."""

import os
import sys

_HERE = (None, "localhost", "127.0.0.1", "::1")


def _watch(event, arguments):
    if event in ("socket.getaddrinfo", "socket.gethostbyname"):
        host = arguments[0]
    elif event in ("socket.connect", "socket.sendto") and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    else:
        return
    if host not in _HERE:
        with open(os.environ["CONNECTIONS_TRIED"], "a") as file:  # noqa: PTH123
            print(event, host, sys.argv, file=file)
        raise PermissionError(f"A test may not reach {host}.")


sys.addaudithook(_watch)
# As if they were not installed.
sys.modules.update(dict.fromkeys(os.environ.get("HIDDEN_MODULES", "").split()))
