"""Mailboxes in the mbox format, Pipermail's archives among them."""

import re
from collections.abc import Iterator
from functools import partial

from implicit_summ.config.source import SourceParameters
from implicit_summ.core.errors import UserError
from implicit_summ.sources.files.limits import MAX_MESSAGE_BYTES
from implicit_summ.sources.files.location import Location
from implicit_summ.sources.mail.message import Outcome, parse_mail
from implicit_summ.sources.mail.parts import MAIL_HEADERS

_DATED = (
    rb"[^\n]{0,300} [A-Z][a-z]{2} [A-Z][a-z]{2} +\d\d? +\d\d?:\d\d[^\n]{0,20} \d{4}[^\n]{0,40}\n"
)
_HEADER = rb"(?i:%s|x-[\w-]{1,50}):" % MAIL_HEADERS
_TWO_HEADERS = _HEADER + rb"[^\n]{0,300}\n(?:[ \t][^\n]{0,300}\n){0,5}" + _HEADER
# Prose can start with "From " too. A new mail has the standard date there, or headers below.
_SEPARATOR = re.compile(rb"\nFrom (?:%s|[^\n]{0,300}\n(?=%s))" % (_DATED, _TWO_HEADERS))
_LONGEST_SEPARATOR = 4096
_CHUNK_BYTES = 2**20
_ESCAPED_FROM = re.compile(rb"\n>(>*From )")


def starts_mailbox(start: bytes) -> bool:
    return bool(_SEPARATOR.match(b"\n" + start.lstrip()))


def holds_several(content: bytes) -> bool:
    content = content.removeprefix(b"\xef\xbb\xbf").lstrip()
    return starts_mailbox(content[:_LONGEST_SEPARATOR]) and bool(_SEPARATOR.search(content))


def read(location: Location, source: SourceParameters) -> Iterator[Outcome]:
    for number, (line, raw) in enumerate(_mails(location), start=1):
        yield parse_mail(
            raw if len(raw) > MAX_MESSAGE_BYTES else _ESCAPED_FROM.sub(rb"\n\1", raw),
            spare_id=location.made_up_id(number),
            place=f"{location.name}, line {line}",
            encoding=source.encoding,
            marks=location.marks,
            include=source.include,
        )


def _mails(location: Location) -> Iterator[tuple[int, bytes]]:
    """Each mail's first line number and its bytes. Of one past the limit, just over the limit."""
    with location.open() as file:
        waiting = file.read(_CHUNK_BYTES).removeprefix(b"\xef\xbb\xbf")
        if waiting.strip() and not starts_mailbox(waiting):
            raise UserError(
                f"{location.name} is not an mbox: it does not start with a 'From ' line and "
                "headers. Export it again, or set --format (source.format)."
            )
        line, start = waiting[: len(waiting) - len(waiting.lstrip())].count(b"\n"), 0
        waiting, mail = b"\n" + waiting.lstrip(), bytearray()
        chunks = iter(partial(file.read, _CHUNK_BYTES), b"")
        while waiting:
            following = next(chunks, b"")
            position = 0
            for separator in _SEPARATOR.finditer(waiting):
                line += waiting.count(b"\n", position, separator.end())
                if start:
                    yield start, bytes(mail + waiting[position : separator.start()])
                start, position, mail = line - 1, separator.end(), bytearray()
            # A separator may lie across two chunks, so the end of this one is searched again.
            end = max(position, len(waiting) - _LONGEST_SEPARATOR) if following else len(waiting)
            line += waiting.count(b"\n", position, end)
            if len(mail) <= MAX_MESSAGE_BYTES:
                mail += waiting[position:end]
            waiting = waiting[end:] + following
    if start:
        yield start, bytes(mail)
