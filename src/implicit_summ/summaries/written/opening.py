"""Which writer a user means."""

import os
from dataclasses import replace
from pathlib import Path

from implicit_summ.chat.address import is_address
from implicit_summ.core.errors import UserError
from implicit_summ.store.cache import Cache
from implicit_summ.summaries.written.writer import Writer


def open_writer(
    writer: str | os.PathLike[str] | Writer | None,
    model: str | None = None,
    language: str | None = None,
    allow_remote: bool = False,
    device: str = "auto",
    cache: Cache | None = None,
) -> Writer | None:
    """From a trained writer's folder, or a language model's address. An open one is given back.

    `cache` keeps a trained writer's outputs. A language model has a cache of its own.
    """
    if isinstance(writer, str) and is_address(writer):
        from implicit_summ.summaries.written.served import ServedWriter

        return ServedWriter(writer, model, language, allow_remote)
    given = {"--writer-model": model, "--language": language, "--allow-remote": allow_remote}
    if option := next((name for name, value in given.items() if value), None):
        raise UserError(f"{option} is for a language model. Give its address with --writer.")
    if not isinstance(writer, str | os.PathLike):
        return writer
    from implicit_summ.summaries.written.trained import TrainedWriter

    return replace(TrainedWriter.load(Path(writer), device), cache=cache or Cache(None))
