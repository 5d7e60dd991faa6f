"""Apple Mail's .emlx: a line with the mail's length, the mail, and a property list."""

import re
from collections.abc import Iterator

from implicit_summ.config.source import SourceParameters
from implicit_summ.core.message import Unreadable
from implicit_summ.sources.files.limits import MAX_MESSAGE_BYTES
from implicit_summ.sources.files.location import Location
from implicit_summ.sources.mail.marks import DELETED, DRAFTS, SPAM
from implicit_summ.sources.mail.message import Outcome, included, parse_mail

_LENGTH = re.compile(rb"\s*(\d{1,12})\s*")
_FLAGS = re.compile(rb"<key>flags</key>\s*<integer>(\d{1,20})<")
_BITS = {1: DELETED, 6: DRAFTS, 24: SPAM}


def read(location: Location, source: SourceParameters) -> Iterator[Outcome]:
    with location.open() as file:
        if not (length := _LENGTH.fullmatch(file.readline(100))):
            yield Unreadable(location.name, "not an .emlx file: its first line is no length")
            return
        raw = file.read(min(int(length[1]), MAX_MESSAGE_BYTES + 1))
        flags = _FLAGS.search(file.read(2**20))
    marks = location.marks | {
        kind for bit, kind in _BITS.items() if flags and int(flags[1]) >> bit & 1
    }
    name = location.name
    yield parse_mail(raw, name, name, source.encoding, marks, included(location, source))
