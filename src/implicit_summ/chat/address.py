"""Where a language model is, whether that is this machine, and the key that may go there."""

import os
import re
import socket
from dataclasses import dataclass
from ipaddress import IPv6Address, ip_address
from urllib.parse import urlsplit

from implicit_summ.core.errors import UserError

KEY = "IMPLICIT_SUMM_API_KEY"
ALLOW = "If your messages may leave this machine, give --allow-remote."

_PORTS = {"http": 80, "https": 443}
_SCHEME = re.compile(r"[a-z][a-z0-9+.-]+://", re.IGNORECASE)
_HOST_AND_PORT = re.compile(r"[^/\\\s]+:\d+(?:/|$)")
_HOST = re.compile(r"[\w.-]+|[0-9a-f:.]+")
# Servers print the address that they listen on. Only some systems can connect to it.
_EVERY_INTERFACE = {"0.0.0.0": "127.0.0.1", "::": "::1"}
_EXAMPLE = "Give one such as http://localhost:11434."


def is_address(writer: object) -> bool:
    """Whether `--writer` names a server, and not a folder."""
    return isinstance(writer, str) and bool(
        _SCHEME.match(writer.strip())
        or (_HOST_AND_PORT.match(writer) and not os.path.isdir(writer))  # noqa: PTH112
    )


def is_local(host: str) -> bool:
    """No other name than localhost is looked up: it could lead elsewhere a moment later."""
    if host != "localhost":
        return _is_loopback(host)
    try:
        return all(_is_loopback(str(found[4][0])) for found in socket.getaddrinfo(host, None))
    except OSError:
        return False


def _is_loopback(host: str) -> bool:
    try:
        number = ip_address(host)
    except ValueError:
        return False
    return ((isinstance(number, IPv6Address) and number.ipv4_mapped) or number).is_loopback


@dataclass(frozen=True)
class Address:
    """`path` is the one that the protocol's own paths hang from, such as /v1."""

    scheme: str
    host: str
    port: int
    path: str

    @classmethod
    def of(cls, url: str) -> "Address":
        """No error repeats the address, since it may hold a password."""
        url = url.strip()
        if any(sign in url for sign in "@?#"):
            raise UserError(
                "The writer's address cannot hold a name, a password or a query. "
                f"Put a key into the environment variable {KEY}."
            )
        try:
            parts = urlsplit(url if _SCHEME.match(url) else f"http://{url}")
            host, port = parts.hostname or "", parts.port or _PORTS[parts.scheme]
            if parts.scheme not in _PORTS or not _HOST.fullmatch(host) or not url.isprintable():
                raise ValueError
        except (ValueError, KeyError):
            raise UserError(f"The writer's address is not an HTTP address. {_EXAMPLE}") from None
        path = parts.path.rstrip("/").removesuffix("/chat/completions")
        if not re.search(r"/v\d", path):
            path += "/v1"
        return cls(parts.scheme, _EVERY_INTERFACE.get(host, host), port, path)

    @property
    def origin(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        port = "" if self.port == _PORTS[self.scheme] else f":{self.port}"
        return f"{self.scheme}://{host}{port}"

    def is_origin_of(self, scheme: str, host: str, port: int | None) -> bool:
        return (scheme, host, port or _PORTS.get(scheme)) == (self.scheme, self.host, self.port)

    def key(self) -> str:
        """OpenAI's own variable is often set for other programs, so it goes to OpenAI alone."""
        names = [KEY, *(["OPENAI_API_KEY"] if self.origin == "https://api.openai.com" else [])]
        for name in names:
            if key := os.environ.get(name, "").strip():
                if not (key.isascii() and key.isprintable()):
                    raise UserError(f"{name} holds a character that no key has. Set it again.")
                return key
        return ""
