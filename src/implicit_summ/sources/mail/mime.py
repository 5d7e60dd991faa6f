"""A mail's bytes as headers and body text."""

import codecs
import email
import email.message
import re
from email.errors import HeaderParseError
from email.header import decode_header
from itertools import count

from implicit_summ.sources.files.limits import MAX_MIME_DEPTH, MAX_MIME_HEADER, MAX_MIME_PARTS
from implicit_summ.text.cleaning import encodable
from implicit_summ.text.html import html_to_text

# Mail programs write the narrow name and use the wide set, as the WHATWG's table records.
_WIDER = {"iso8859-1": "cp1252", "gb2312": "gb18030", "euc_kr": "cp949", "shift_jis": "cp932"}
_ALIASES = {"windows-874": "cp874", "iso-8859-8-i": "iso-8859-8", "windows-31j": "cp932"}
# Python has codecs that are no character sets, and punycode takes quadratic time.
_SAYS_NOTHING = ("ascii", "punycode", "unicode-escape", "raw-unicode-escape")
# `decode_header` takes quadratic time too, so it gets a bounded run of words.
_ENCODED_WORDS = re.compile(r"(?:=\?[^?\s]+\?[bqBQ]\?[^?]*\?=(?:\s+(?==\?))?){1,500}")


class OverLimit(Exception):
    """Says which limit the mail's structure passes."""


class _Part(email.message.Message):
    """Stops the parser at a limit, before the work that lies behind it."""

    def __init__(self) -> None:
        super().__init__()
        self.depth, self.numbers = 0, count(1)

    def attach(self, payload: "_Part") -> None:  # type: ignore[override]
        payload.depth, payload.numbers = self.depth + 1, self.numbers
        if payload.depth > MAX_MIME_DEPTH:
            raise OverLimit(f"the mail nests more than {MAX_MIME_DEPTH} MIME parts deep")
        if next(self.numbers) > MAX_MIME_PARTS:
            raise OverLimit(f"the mail has more than {MAX_MIME_PARTS:,} MIME parts")
        super().attach(payload)

    def set_raw(self, name: str, value: str) -> None:
        if len(value) > MAX_MIME_HEADER and name.lower() in ("content-type", "content-disposition"):
            raise OverLimit(f"a {name} header is over the limit of {MAX_MIME_HEADER:,} characters")
        super().set_raw(name, value)


class Mail:
    """`encoding` is for text whose charset is not stated, or is stated as one that none knows."""

    def __init__(self, raw: bytes, encoding: str) -> None:
        # The old policy is several times as fast, and raises on no malformed header.
        self._root = email.message_from_bytes(raw.removeprefix(codecs.BOM_UTF8), _Part)
        self._encoding = encoding
        last_first = reversed(list(self._root.raw_items()))
        self._headers = {name.lower(): value for name, value in last_first}

    def has_headers(self) -> bool:
        return bool(self._headers)

    def header(self, name: str) -> str:
        """The first header of this lower-case name, decoded and unfolded, or ""."""
        value = self._headers.get(name, "")
        if not value.isascii():
            value = self._decode(value.encode("ascii", "surrogateescape"), None)
        return _ENCODED_WORDS.sub(self._decode_words, " ".join(value.split()))

    def body(self) -> str:
        return self._text(self._root)

    def _text(self, part: email.message.Message) -> str:
        if part.get_content_disposition() == "attachment":
            return ""
        if part.get_content_maintype() == "multipart" and part.is_multipart():
            return self._text_of_parts(part)
        # A multipart whose boundary never comes is plain text.
        kind = (
            "text/plain" if part.get_content_maintype() == "multipart" else part.get_content_type()
        )
        content = part.get_payload(decode=True) if kind in ("text/plain", "text/html") else None
        if not isinstance(content, bytes):
            return ""
        text = self._decode(content, part.get_content_charset()).replace("\r\n", "\n")
        if kind == "text/html":
            return html_to_text(text)
        if str(part.get_param("format", "")).lower() == "flowed":
            return _unflow(text, str(part.get_param("delsp", "")).lower() == "yes")
        return text

    def _text_of_parts(self, whole: email.message.Message) -> str:
        parts = [part for part in whole.get_payload() if isinstance(part, email.message.Message)]
        if whole.get_content_subtype() == "alternative":
            parts.sort(key=lambda part: part.get_content_type() != "text/plain")
            return next(filter(str.strip, map(self._text, parts)), "")
        # Apple Mail breaks the text around each picture. A later part with a name is a file.
        inline = parts[:1] + [part for part in parts[1:] if not part.get_filename()]
        return "\n".join(filter(str.strip, map(self._text, inline)))

    def _decode_words(self, found: re.Match[str]) -> str:
        # The space between two encoded words is no part of the text, also where a run was cut.
        goes_on = _ENCODED_WORDS.match(found.string, found.end())
        try:
            pieces = decode_header(found.group().rstrip() if goes_on else found.group())
        except HeaderParseError:
            return found.group()
        return "".join(
            piece if isinstance(piece, str) else self._decode(piece, charset)
            for piece, charset in pieces
        )

    def _decode(self, content: bytes, label: str | None) -> str:
        # UTF-7 can spell half of a surrogate pair.
        return encodable(content.decode(_charset(label) or self._encoding, errors="replace"))


def _charset(label: str | None) -> str | None:
    """None for a label that says nothing: "unknown-8bit", or ASCII, which is written blindly."""
    label = (label or "ascii").partition("*")[0].lower()
    try:
        name = codecs.lookup(_ALIASES.get(label, label)).name
        b"a".decode(name, errors="replace")
    except (LookupError, ValueError):
        return None
    return None if name in _SAYS_NOTHING else _WIDER.get(name, name)


def _unflow(text: str, delete_space: bool) -> str:
    """RFC 3676: a line that ends in a space goes on in the next of the same quote depth."""
    lines: list[list[str]] = []
    open_depth = None
    for line in text.split("\n"):
        depth = len(line) - len(line.lstrip(">"))
        content = line[depth:].removeprefix(" ")
        flows = content.endswith(" ") and content != "-- "
        piece = content[:-1] if flows and delete_space else content
        if open_depth == depth and content != "-- ":
            lines[-1].append(piece)
        else:
            lines.append([">" * depth + " " * bool(depth), piece])
        open_depth = depth if flows else None
    return "\n".join(map("".join, lines))
