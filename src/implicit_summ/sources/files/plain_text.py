"""A plain text file: one message."""

from collections.abc import Iterator

from implicit_summ.config.source import SourceParameters
from implicit_summ.core.message import Message
from implicit_summ.sources.files.location import Location
from implicit_summ.text.quotes import split_body


def read(location: Location, source: SourceParameters) -> Iterator[Message]:
    parts = split_body(location.text(source.encoding))
    yield Message(
        id=location.name,
        text=parts.own,
        quoted=parts.quoted,
        inline_quotes=parts.inline_quotes,
        forwarded=parts.forwarded,
        uncut=parts.uncut,
    )
