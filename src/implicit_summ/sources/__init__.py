"""Readers, one for each format. Each streams `Message` records.

`walk` finds the files, and `formats` names each one's reader. Mail goes on through `mime` and
`mail`. A table goes through `header_row` and `grid` if it has a row of names, and then through
`rows`, `helpdesk` and `row_messages`.
"""

import logging
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from platformdirs import user_cache_path

from implicit_summ.config.source import SourceParameters
from implicit_summ.core.errors import UserError
from implicit_summ.core.message import Message, Unreadable
from implicit_summ.sources.files.location import Location
from implicit_summ.sources.formats import ONE_MESSAGE, reader_of
from implicit_summ.sources.walk import STANDARD_INPUT, find_files

REDDIT = "reddit://"

logger = logging.getLogger(__name__)


def read_source(
    source: SourceParameters,
    credentials: Mapping[str, str] | None = None,
    cache: Path | None = None,
) -> Iterator[Message | Unreadable]:
    """Every message under the source's paths, in order. A skipped one is also warned of.

    `credentials` and `cache` are for Reddit, and default to the environment and the user's cache.
    """
    check_paths(source.path)
    skipped = garbled = 0
    for name in source.path:
        if name.startswith(REDDIT):
            from implicit_summ.sources.reddit import api as reddit_api

            folder = cache or user_cache_path("implicit-summ") / "reddit"
            items = reddit_api.read(name, source.reddit, credentials or {}, folder)
        else:
            found = find_files(name, source.format, len(source.path) > 1)
            items = (item for place, kind in found for item in _read(place, kind, source))
        for item in items:
            if isinstance(item, Unreadable):
                if source.strict:
                    raise UserError(
                        f"{item.place}: {item.reason}. Mend it, or leave out --strict "
                        "(source.strict) to skip it."
                    )
                skipped += 1
                logger.warning("Skipped %s: %s.", item.place, item.reason)
            else:
                garbled += "\ufffd" in item.text or "\ufffd" in item.title
            yield item
    if skipped > 1:
        logger.warning("%d messages were skipped in all.", skipped)
    if garbled:
        logger.warning(
            "%d messages hold \ufffd for bytes that could not be read. If they state no "
            "character set, set --encoding (source.encoding), such as cp1252.",
            garbled,
        )


def anchored(names: Iterable[str], folder: Path) -> list[str]:
    """The paths, with each relative one starting at the folder."""
    return [str(folder / Path(name).expanduser()) if _is_local(name) else name for name in names]


def _is_local(name: str) -> bool:
    return name != STANDARD_INPUT and not name.startswith(REDDIT)


def check_paths(names: Iterable[str]) -> None:
    for name in filter(_is_local, names):
        if not Path(name).exists():
            hint = "Check the path"
            if Path(name).parent.name == "01_raw":
                hint += ", or get a public corpus with `implicit-summ fetch`"
            raise UserError(f"{name}: no such file or folder. {hint}.")


def _read(place: Location, kind: str, source: SourceParameters) -> Iterator[Message | Unreadable]:
    try:
        try:
            yield from reader_of(kind)(place, source)
        except OSError as error:
            raise UserError(f"{place.name} cannot be read: {error.strerror}.") from error
    except UserError as error:
        if kind not in ONE_MESSAGE or not place.among_others:
            raise
        # Such a file is one message among many, and one broken message stops nothing.
        yield Unreadable(place.name, str(error).removeprefix(place.name).strip(" .:"))
