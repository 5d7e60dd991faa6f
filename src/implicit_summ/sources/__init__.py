"""Readers, one for each format. Each streams `Message` records.

`walk` finds the files, and `formats` names each one's reader. Mail goes on through `mime` and
`message`. A table goes through `grid` if it has a row of names, then through `rows`, and among
other tables through `across_files`.
"""

import logging
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import repeat
from pathlib import Path

from platformdirs import user_cache_path

from implicit_summ.config.source import Columns, SourceParameters
from implicit_summ.core.errors import UserError
from implicit_summ.core.message import Message, Unreadable
from implicit_summ.sources.files.limits import NoMessages
from implicit_summ.sources.files.location import Location
from implicit_summ.sources.formats import ONE_MESSAGE, reader_of
from implicit_summ.sources.mail import marks, stores
from implicit_summ.sources.mail.marks import LeftOut
from implicit_summ.sources.period import Period
from implicit_summ.sources.tables import TABLES
from implicit_summ.sources.tables.across_files import join_tables
from implicit_summ.sources.unread import first_few_named
from implicit_summ.sources.walk import STANDARD_INPUT, find_files

REDDIT = "reddit://"
_FILES_NAMED = 5

_Items = Iterator[Message | Unreadable | LeftOut]
# Each with the name of its file, if that is a table among others.
_Named = Iterator[tuple[str | None, Message | Unreadable | LeftOut]]

logger = logging.getLogger(__name__)


def read_source(
    source: SourceParameters,
    credentials: Mapping[str, str] | None = None,
    cache: Path | None = None,
) -> Iterator[Message | Unreadable]:
    """Every message under the source's paths, in order. A skipped one is also warned of.

    `credentials` and `cache` are for Reddit, and default to the environment and the user's cache.
    """
    period = Period.asked(source.since, source.until)
    items = _told(join_tables(_items(source, credentials or {}, cache)), source.strict)
    return period.select(items) if period else items


def _items(source: SourceParameters, credentials: Mapping[str, str], cache: Path | None) -> _Named:
    check_paths(source.path)
    for name in source.path:
        if name.startswith(REDDIT):
            from implicit_summ.sources.reddit import api as reddit_api

            folder = cache or user_cache_path("implicit-summ") / "reddit"
            yield from zip(repeat(None), reddit_api.read(name, source.reddit, credentials, folder))
        else:
            with first_few_named():
                yield from _read_path(name, source)


def _told(items: _Items, strict: bool) -> Iterator[Message | Unreadable]:
    """The items, with a warning for what was skipped, left out or garbled."""
    skipped, garbled, left_out = 0, 0, Counter[str]()
    for item in items:
        if isinstance(item, LeftOut):
            left_out[item.kind] += 1
            continue
        if isinstance(item, Message):
            garbled += "\ufffd" in item.text or "\ufffd" in item.title
        elif strict:
            raise UserError(
                f"{item.place}: {item.reason}. Mend it, or leave out --strict "
                "(source.strict) to skip it."
            )
        else:
            skipped += 1
            logger.warning("Skipped %s: %s.", item.place, item.reason)
        yield item
    if kinds := [kind for kind in marks.KINDS if left_out[kind]]:
        counts = ", ".join(f"{kind}: {left_out[kind]:,}" for kind in kinds)
        logger.warning("Left out mail (%s). --include %s keeps it.", counts, ",".join(kinds))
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


def _read_path(name: str, source: SourceParameters) -> _Named:
    """A table that was found in a folder and holds no messages is passed over, as settings are."""
    # Whoever names the trash wants what is in it.
    named = marks.of_folder(stores.named_folder(Path(name)))
    source = source.model_copy(update={"include": [*source.include, *named]})
    refusals: list[UserError] = []
    any_read = False
    for place, kind in find_files(name, source.format, len(source.path) > 1):
        may_be_settings = place.found and kind in TABLES and not source.strict
        try:
            for item in _read_file(place, kind, source):
                if not isinstance(item, Unreadable):
                    any_read, may_be_settings = True, False
                yield place.name if place.among_others and kind in TABLES else None, item
        except UserError as error:
            if not (may_be_settings and _holds_no_messages(place, kind, source)):
                raise
            refusals.append(error.with_traceback(None))
    if refusals and not any_read:
        raise refusals[0]
    for refusal in refusals[:_FILES_NAMED]:
        logger.warning("Passed over a file with no messages: %s", refusal)
    if len(refusals) > _FILES_NAMED:
        logger.warning("%d such files were passed over in all.", len(refusals))


def _holds_no_messages(table: Location, kind: str, source: SourceParameters) -> bool:
    """A table with a body is wanted, whatever else is wrong with it or missing from it."""
    only_body = source.model_copy(update={"columns": Columns(text=source.columns.text)})
    try:
        return not any(isinstance(item, Message) for item in _read_file(table, kind, only_body))
    except UserError as error:
        return isinstance(error, NoMessages)


def _read_file(place: Location, kind: str, source: SourceParameters) -> _Items:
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
