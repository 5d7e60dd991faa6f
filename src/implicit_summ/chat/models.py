"""Which of a server's models is meant, and whether it runs on this machine."""

import re
from dataclasses import dataclass
from typing import Any

from implicit_summ.chat.address import ALLOW, KEY
from implicit_summ.chat.connection import Connection, RequestError
from implicit_summ.core.errors import UserError
from implicit_summ.text.cleaning import one_line

# Ollama passes these on to its own service, also when they were never pulled.
_CLOUD = re.compile(r":\s*(?:[^:/]*-)?cloud\s*$", re.IGNORECASE)
_MODELS_NAMED = 12


@dataclass(frozen=True)
class Model:
    """`version` tells apart two models that had one name. `server` is empty if it is not known."""

    id: str
    version: Any = None
    server: str = ""
    # The server's other models, if it does not list this one.
    not_among: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        """llama.cpp and vLLM can name a model by its whole path."""
        return one_line(re.split(r"[/\\]", self.id.rstrip("/\\"))[-1].removesuffix(".gguf"))


def find_model(connection: Connection, name: str | None, allow_remote: bool) -> Model:
    """No text of the user's is sent for this."""
    if name and _CLOUD.search(name) and not allow_remote:
        raise _in_the_cloud(name)
    listed = _listed(connection, required=not name)
    pulled = ollama_models(connection, "tags")
    if not name and len(listed) != 1:
        raise UserError(
            f"{connection.address.origin} has several models. {choose_from(tuple(listed))}"
            if listed
            else f"{connection.address.origin} lists no model. Load one, or give --writer-model."
        )
    found = _meant(name, listed | pulled) if name else next(iter(listed))
    entry, tag = listed.get(found, {}), pulled.get(found, {})
    if (tag.get("remote_host") or _CLOUD.search(found)) and not allow_remote:
        raise _in_the_cloud(found)
    owners = {str(each.get("owned_by")) for each in listed.values()} & {"llamacpp", "vllm"}
    server = next(iter(owners), "ollama" if pulled else "")
    if entry or tag or not (listed or pulled):
        return Model(found, tag.get("digest") or entry.get("meta") or entry.get("root"), server)
    # These list all that they have, and llama.cpp would answer with its model under any name.
    if server and not _CLOUD.search(found):
        raise unknown_model(connection, found, tuple(listed | pulled))
    return Model(found, None, server, tuple(listed))


def ollama_models(connection: Connection, which: str) -> dict[str, dict[str, Any]]:
    """By name, from Ollama's own list of `tags` or `ps`. Another server has none."""
    answer = connection.peek(f"{connection.address.path.removesuffix('/v1')}/api/{which}")
    return _by_name(answer.get("models"), "name")


def unknown_model(connection: Connection, name: str, known: tuple[str, ...]) -> UserError:
    return UserError(f"{connection.address.origin} has no model '{name}'. {choose_from(known)}")


def choose_from(names: tuple[str, ...]) -> str:
    more = f", and {len(names) - _MODELS_NAMED} more" if len(names) > _MODELS_NAMED else ""
    return f"Give --writer-model with one of: {', '.join(sorted(names)[:_MODELS_NAMED])}{more}."


def _listed(connection: Connection, required: bool) -> dict[str, dict[str, Any]]:
    try:
        answer = connection.send(f"{connection.address.path}/models")
    except RequestError as error:
        if required or error.status is None:
            mend = KEY if error.status == 403 else "the address"
            raise UserError(
                f"{connection.address.origin} does not list its models ({error}). "
                f"Check {mend}{', or give --writer-model' * required}."
            ) from None
        return {}
    return _by_name(answer.get("data"), "id")


def _by_name(entries: Any, key: str) -> dict[str, dict[str, Any]]:
    return {
        entry[key]: entry
        for entry in (entries if isinstance(entries, list) else [])
        if isinstance(entry, dict) and isinstance(entry.get(key), str) and entry[key]
    }


def _meant(name: str, models: dict[str, dict[str, Any]]) -> str:
    """The server's own spelling. The name may also be the short one that our outputs give."""
    if name in models:
        return name
    for spelling in (lambda full: full, lambda full: Model(full).name):
        wanted = (name.lower(), f"{name.lower()}:latest")
        if len(found := [full for full in models if spelling(full).lower() in wanted]) == 1:
            return found[0]
    return name


def _in_the_cloud(name: str) -> UserError:
    return UserError(f"Ollama would pass your messages on to its cloud for '{name}'. {ALLOW}")
