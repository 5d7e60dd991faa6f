"""A file that holds one mail: an .eml, or a file of a Maildir or of the Enron folder tree."""

from collections.abc import Iterator

from implicit_summ.config.source import SourceParameters
from implicit_summ.sources.files.limits import MAX_MESSAGE_BYTES
from implicit_summ.sources.files.location import Location
from implicit_summ.sources.mail import mbox
from implicit_summ.sources.mail.message import Outcome, included, parse_mail


def read(location: Location, source: SourceParameters) -> Iterator[Outcome]:
    with location.open() as file:
        raw = file.read(MAX_MESSAGE_BYTES + 1)
    if location.ending == ".eml" and mbox.holds_several(raw):
        yield from mbox.read(location, source)
        return
    name, include = location.name, included(location, source)
    yield parse_mail(raw.lstrip(b"\r\n"), name, name, source.encoding, location.marks, include)
