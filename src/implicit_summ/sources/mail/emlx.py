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
_PROPERTY_LIST = re.compile(
    rb"(?:<\?xml[^>]{0,99}>\s*)?(?:<!DOCTYPE plist[^>]{0,199}>\s*)?<plist\b"
)
_FLAGS = re.compile(rb"<key>flags</key>\s*<integer>(\d{1,20})<")
_BITS = {1: DELETED, 6: DRAFTS, 24: SPAM}


def read(location: Location, source: SourceParameters) -> Iterator[Outcome]:
    with location.open() as file:
        if not (length := _LENGTH.fullmatch(file.readline(100))):
            yield Unreadable(location.name, "not an .emlx file: its first line is no length")
            return
        content = file.read(MAX_MESSAGE_BYTES + 2**20)
    # A copy with other line ends is longer than it says.
    listed = _PROPERTY_LIST.search(content, int(length[1]))
    end = listed.start() if listed else len(content)
    raw, flags = content[:end], _FLAGS.search(content, end)
    marks = location.marks | {
        kind for bit, kind in _BITS.items() if flags and int(flags[1]) >> bit & 1
    }
    name = location.name
    yield parse_mail(raw, name, name, source.encoding, marks, included(location, source))
