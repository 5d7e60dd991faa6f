"""A file that holds one mail: an .eml, or a file of a Maildir or of the Enron folder tree."""

from collections.abc import Iterator

from implicit_summ.config.source import SourceParameters
from implicit_summ.core.message import Message, Unreadable
from implicit_summ.sources.files.limits import MAX_MESSAGE_BYTES
from implicit_summ.sources.files.location import Location
from implicit_summ.sources.mail.message import parse_mail


def read(location: Location, source: SourceParameters) -> Iterator[Message | Unreadable]:
    with location.open() as file:
        raw = file.read(MAX_MESSAGE_BYTES + 1)
    yield parse_mail(raw, location.name, location.name, source.encoding)
