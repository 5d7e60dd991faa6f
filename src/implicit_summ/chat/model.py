"""A language model that answers one prompt at a time, and never the same one twice."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from implicit_summ.chat.address import Address
from implicit_summ.chat.answers import Answer, without_reasoning
from implicit_summ.chat.connection import Connection, RequestError
from implicit_summ.chat.models import find_model, ollama_models, unknown_model
from implicit_summ.core.errors import UserError
from implicit_summ.store.cache import Cache
from implicit_summ.store.fingerprint import fingerprint

NO_CACHE = "IMPLICIT_SUMM_NO_CACHE"

_TOO_LONG = re.compile(
    r"context[ _](?:length|size|window)|maximum model length|max[_-]model[_-]len"
    r"|\b(?:prompt|input)\b.{0,60}\b(?:too (?:long|large)|exceeds|at most)",
    re.IGNORECASE,
)
_THINKING_TOKENS = 2048
_NO_THINKING: dict[str, dict[str, Any]] = {
    "ollama": {"reasoning_effort": "none"},
    "llamacpp": {"chat_template_kwargs": {"enable_thinking": False}},
    "vllm": {"chat_template_kwargs": {"enable_thinking": False}},
}
# The settings that we can do without, each with the words of a server that refuses it.
_OPTIONAL = {"temperature": "temperature", "reasoning_effort": "reasoning|think"}
# No context is smaller, so a lower count of tokens says nothing about one.
_SMALLEST_CONTEXT = 200
_TRIAL = "Say yes."


class NoAnswerError(Exception):
    """The model works, but not for this prompt."""


@dataclass(frozen=True)
class _Reply:
    answer: Answer
    thought: bool
    model: str
    read: int
    wrote: int


class LanguageModel:
    """`cache` is a file for the answers, True for the usual one, or False to keep none."""

    def __init__(
        self,
        url: str,
        model: str | None = None,
        allow_remote: bool = False,
        cache: bool | str | os.PathLike[str] = True,
    ) -> None:
        self._connection = Connection(Address.of(url), allow_remote)
        self._model = find_model(self._connection, model, allow_remote)
        self._cache = Cache(_cache_file(cache), "answers")
        self._settings: dict[str, Any] = {"temperature": 0}
        self._limit, self._thinks, self._context = "max_tokens", False, 0
        if self._model.not_among and not self._trial().model.startswith(self._model.id):
            raise unknown_model(self._connection, self._model.id, self._model.not_among)

    @property
    def name(self) -> str:
        return self._model.name

    def ask(self, prompts: Iterable[str], tokens: int) -> Answer:
        """Answer the first of these ever shorter forms of one prompt that the context has room for.

        A fault of the server's or the user's raises `UserError`, and any other `NoAnswerError`.
        """
        key, answer = "", None
        for prompt in prompts:
            if not key:
                key = fingerprint(self._model.id, self._model.version, prompt, tokens)
                if kept := self._cache.get(key):
                    return Answer(**kept)
            # A word takes at least one token.
            if 0 < self._context <= len(prompt.split()):
                continue
            try:
                reply = self._reply(prompt, tokens)
            except RequestError as error:
                if error.status == 413 or _TOO_LONG.search(error.said):
                    continue
                self._trial()
                raise NoAnswerError(str(error)) from None
            if not self._read_only_part(prompt, reply):
                answer = reply.answer
                # llama.cpp ends an answer early when the prompt has left it no room.
                if not (answer.cut and reply.read >= _SMALLEST_CONTEXT and reply.wrote < tokens):
                    break
        if answer is None:
            raise NoAnswerError("it is too long for the model's context, even when shortened")
        if not answer.text:
            raise NoAnswerError("the answer was empty")
        self._cache.put({key: vars(answer)})
        return answer

    def _trial(self) -> _Reply:
        """A harmless prompt tells a fault of the server from one that a single text brings on."""
        try:
            return self._request(_TRIAL, 16)
        except RequestError as error:
            if self._model.not_among:
                raise unknown_model(
                    self._connection, self._model.id, self._model.not_among
                ) from None
            raise UserError(
                f"{self._connection.address.origin} gives no answers from '{self.name}' ({error}). "
                "Check the address, the model's name and the server's log."
            ) from None

    def _reply(self, prompt: str, tokens: int) -> _Reply:
        reply = self._request(prompt, tokens + self._thinks * _THINKING_TOKENS)
        if reply.answer.cut and not self._thinks and (reply.thought or not reply.answer.text):
            self._thinks = True
            self._settings |= _NO_THINKING.get(self._model.server, {})
            return self._reply(prompt, tokens)
        return reply

    def _request(self, prompt: str, tokens: int) -> _Reply:
        # Some models' templates refuse a system message. No text may pass for their own marks.
        messages = [{"role": "user", "content": prompt.replace("<|", "< |")}]
        body = {"model": self._model.id, "messages": messages, self._limit: tokens, "stream": False}
        path = f"{self._connection.address.path}/chat/completions"
        try:
            return self._read(self._connection.send(path, body | self._settings))
        except RequestError as error:
            if error.status not in (400, 422) or not self._adapted(error.said):
                raise
        return self._request(prompt, tokens)

    def _adapted(self, said: str) -> bool:
        """Give up or rename a setting that the server has complained of."""
        if _TOO_LONG.search(said):
            return False
        if self._limit == "max_tokens" and "max_completion_tokens" in said:
            self._limit = "max_completion_tokens"
            return True
        for name, words in _OPTIONAL.items():
            if name in self._settings and re.search(words, said):
                del self._settings[name]
                return True
        return False

    def _read(self, found: dict[str, Any]) -> _Reply:
        try:
            choice, usage = found["choices"][0], found.get("usage") or {}
            message, ending = choice["message"], choice.get("finish_reason")
            content = message.get("content") or ""
            text = without_reasoning(content)
            thought = message.get("reasoning") or message.get("reasoning_content")
            counts = [int(usage.get(name) or 0) for name in ("prompt_tokens", "completion_tokens")]
        except (LookupError, TypeError, AttributeError, ValueError):
            raise RequestError("the answer is not in the protocol's form") from None
        answer = Answer(self._connection.without_key(text), ending in ("length", "content_filter"))
        model = str(found.get("model") or self._model.id)
        return _Reply(answer, bool(thought) or text != content.strip(), model, *counts)

    def _read_only_part(self, prompt: str, reply: _Reply) -> bool:
        """Ollama drops the start of a prompt that is too long, and only its counts show that."""
        if reply.read < _SMALLEST_CONTEXT:
            return False
        if reply.read < len(prompt.split()):
            return True
        if self._model.server == "ollama" and not self._context:
            loaded = ollama_models(self._connection, "ps").get(self._model.id, {})
            self._context = loaded.get("context_length") or 0
        # It cuts to the whole context or, in later versions, to a few tokens more than half.
        size = self._context
        return size > 0 and (reply.read >= size - 1 or 0 <= reply.read - size // 2 <= 3)


def _cache_file(cache: bool | str | os.PathLike[str]) -> Path | None:
    if not isinstance(cache, bool):
        return Path(cache)
    if cache and os.environ.get(NO_CACHE, "") in ("", "0"):
        return user_cache_path("implicit-summ") / "answers.sqlite"
    return None
