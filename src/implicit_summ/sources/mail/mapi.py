"""Outlook's numbered properties (MS-OXPROPS), of which .msg, .pst and winmail.dat are all made."""

import re
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta

from implicit_summ.sources.files.limits import MAX_TEXT_CHARACTERS
from implicit_summ.sources.mail.charsets import code_page_label, codec_of, decode
from implicit_summ.text.html import html_to_text

STRING8, UNICODE, BINARY = 0x001E, 0x001F, 0x0102
BODY, COMPRESSED_RTF, HTML = 0x1000, 0x1009, 0x1013
INTERNET_CODE_PAGE, MESSAGE_CODE_PAGE = 0x3FDE, 0x3FFD

_FONT = re.compile(r"\\f(\d{1,9})[^;{}]{0,60}?\\fcharset(\d{1,3})")
_FIELD = re.compile(r"\{\\field\{", re.IGNORECASE)
_FIRST_DAY = datetime(1601, 1, 1, tzinfo=UTC)


class UnreadPart(Exception):
    """Names a part of a mail that may hold its text, and that cannot be read."""


@dataclass
class Item:
    """A mail, a recipient or an attachment. Each property's number gives its type and its bytes."""

    properties: dict[int, tuple[int, bytes]]
    # For 8-bit text where no property states the code page.
    encoding: str
    recipients: list["Item"] = field(default_factory=list)
    attachments: list["Item"] = field(default_factory=list)
    # The mail that an attachment is.
    embedded: "Item | None" = None
    # Its parts that may hold text and were not read.
    unread: list[str] = field(default_factory=list)

    def content(self, number: int) -> bytes:
        return self.properties.get(number, (BINARY, b""))[1]

    def integer(self, number: int) -> int:
        return int.from_bytes(self.content(number)[:4], "little")

    def moment(self, number: int) -> datetime | None:
        """Counted in tenths of a microsecond. Outlook writes the year 4501 for "none"."""
        seconds = int.from_bytes(self.content(number)[:8], "little") // 10**7
        return _FIRST_DAY + timedelta(seconds=seconds) if 0 < seconds < 9 * 10**10 else None

    def text(self, number: int) -> str:
        kind, content = self.properties.get(number, (UNICODE, b""))
        if kind == UNICODE:
            return content.decode("utf-16-le", "replace").strip("\0")
        pages = (MESSAGE_CODE_PAGE, INTERNET_CODE_PAGE)
        return decode(content, None, self.codec(pages[:: -1 if number == HTML else 1])).strip("\0")

    def codec(self, pages: tuple[int, ...] = (MESSAGE_CODE_PAGE, INTERNET_CODE_PAGE)) -> str:
        stated = (codec_of(code_page_label(self.integer(page))) for page in pages)
        return next(filter(None, stated), self.encoding)

    def body(self) -> str:
        text = self.text(BODY).replace("\r\n", "\n")
        if not text.strip() and (html := self.text(HTML)):
            text = html_to_text(html)
        if not text.strip() and (packed := self.content(COMPRESSED_RTF)):
            text = rtf_text(_unpacked_rtf(packed))
        return text


def _unpacked_rtf(packed: bytes) -> bytes:
    from compressed_rtf import decompress

    if len(packed) > MAX_TEXT_CHARACTERS:
        raise UnreadPart("an RTF body that is too large")
    try:
        return bytes(decompress(packed))
    except Exception as error:  # The library raises no narrower one.
        raise UnreadPart("a damaged RTF body") from error


def rtf_text(rtf: bytes) -> str:
    from striprtf.striprtf import font_table_group, rtf_to_text

    if len(rtf) > MAX_TEXT_CHARACTERS:
        raise UnreadPart("an RTF body that is too large")
    # The library's patterns for fonts and for links take quadratic time, so it is given a bare
    # table of fonts, and links in a spelling that it does not look for.
    source = _FIELD.sub(r"{\\field {", rtf.decode("cp1252", "replace"))
    if table := font_table_group(source):
        fonts = "".join(rf"{{\f{font}\fcharset{page} a;}}" for font, page in _FONT.findall(table))
        source = source.replace(table, rf"{{\fonttbl{fonts}}}", 1)
    try:
        text: str = rtf_to_text(source, errors="replace")
    except (ValueError, LookupError, TypeError, OverflowError) as error:
        raise UnreadPart("a damaged RTF body") from error
    # RTF writes a character outside the first plane as two halves.
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").strip("\0")
