"""A plain text file: one message."""

from collections.abc import Iterator

from implicit_summ.config.source import SourceParameters
from implicit_summ.core.message import Message
from implicit_summ.sources.files.location import Location
from implicit_summ.sources.unread import warn
from implicit_summ.text.quotes import split_body


def read(location: Location, source: SourceParameters) -> Iterator[Message]:
    parts = split_body(location.text(source.encoding))
    if parts.why_no_text:
        warn(location.name, f"has no text: {parts.why_no_text}")
    yield Message(
        id=location.name,
        text=parts.own,
        quoted=parts.quoted,
        inline_quotes=parts.inline_quotes,
        forwarded=parts.forwarded,
        uncut=parts.uncut,
    )
