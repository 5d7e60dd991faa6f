"""A mail's bytes as a tree of MIME parts, within limits."""

import email
import email.message
import re
from email.errors import MissingHeaderBodySeparatorDefect
from functools import cached_property, lru_cache
from itertools import count
from typing import NamedTuple

from implicit_summ.sources.files.limits import MAX_MIME_DEPTH, MAX_MIME_HEADER, MAX_MIME_PARTS

MAIL_HEADERS = rb"from|to|date|subject|message-id|received|return-path|delivered-to|mime-version"

_END_OF_HEADERS = re.compile(rb"\n\r?\n")
_KNOWN_HEADER = re.compile(rb"\n(?:%s|cc|(?:x|content)-[\w-]{1,50}) ?:" % MAIL_HEADERS, re.I)
_SPACE_BEFORE_COLON = re.compile(rb"(?m)^([!-9;-~]++)[ \t]++:")
_NO_HEADER = re.compile(rb"\n(?![ \t]|[!-9;-~]++:)")
_HEADER = re.compile(r"([!-9;-~]++):[ \t]*+([^\n]*+(?:\n[ \t][^\n]*+)*+)")
_LONE_RETURN = re.compile(rb"\r(?!\n)")


class OverLimit(Exception):
    """Says which limit the mail's structure passes."""


class Description(NamedTuple):
    """What a part's Content-Type and Content-Disposition say. All of it is in lower case."""

    kind: str
    name: str
    is_file: bool
    charset: str | None
    flowed: bool
    deletes_space: bool


@lru_cache(maxsize=256)
def _described(content_type: str, disposition: str) -> Description:
    """Splitting the parameters is slow, and most mails have the same."""
    part = email.message.Message()
    part["Content-Type"], part["Content-Disposition"] = content_type, disposition
    return Description(
        kind=part.get_content_type(),
        name=(part.get_filename() or "").lower(),
        is_file=part.get_content_disposition() == "attachment",
        charset=part.get_content_charset(),
        flowed=str(part.get_param("format", "")).lower() == "flowed",
        deletes_space=str(part.get_param("delsp", "")).lower() == "yes",
    )


class Part(email.message.Message):
    """Stops the parser at a limit, before the work that lies behind it."""

    def __init__(self, around: "Part | None" = None) -> None:
        super().__init__()
        self.depth: int = 0 if around is None else around.depth + 1
        self.numbers: count[int] = count(1) if around is None else around.numbers

    def attach(self, payload: "Part") -> None:  # type: ignore[override]
        payload.depth, payload.numbers = self.depth + 1, self.numbers
        self.check_room()
        super().attach(payload)

    def check_room(self) -> None:
        """For one more part inside this one."""
        if self.depth >= MAX_MIME_DEPTH:
            raise OverLimit(f"the mail nests more than {MAX_MIME_DEPTH} MIME parts deep")
        if next(self.numbers) > MAX_MIME_PARTS:
            raise OverLimit(f"the mail has more than {MAX_MIME_PARTS:,} MIME parts")

    def set_raw(self, name: str, value: str) -> None:
        if len(value) > MAX_MIME_HEADER and name.lower() in ("content-type", "content-disposition"):
            raise OverLimit(f"a {name} header is over the limit of {MAX_MIME_HEADER:,} characters")
        super().set_raw(name, value)

    @cached_property
    def about(self) -> Description:
        content_type = self.get("content-type") or self.get_default_type()
        return _described(str(content_type), str(self.get("content-disposition", "")))

    @property
    def transfer_encoding(self) -> str:
        return str(self.get("content-transfer-encoding", "")).strip().lower()

    @property
    def content(self) -> bytes:
        content = self.get_payload(decode=True)
        return content if isinstance(content, bytes) else b""


def parsed(raw: bytes, around: Part | None = None) -> Part:
    """`around` is the part that the bytes were unwrapped from. They count towards its limits."""
    if around is not None:
        around.check_room()
    end = _END_OF_HEADERS.search(raw)
    head, rest = (raw[: end.start()], raw[end.start() :]) if end else (raw.rstrip(b"\r\n"), b"")
    if (simple := _single_part(head, raw[end.end() :] if end else b"", around)) is not None:
        return simple
    mail = _by_library(raw, around)
    if not any(isinstance(defect, MissingHeaderBodySeparatorDefect) for defect in mail.defects):
        return mail
    # The library takes a line that lost its indent for the start of the body.
    head = _SPACE_BEFORE_COLON.sub(rb"\1:", head)
    if (stray := _NO_HEADER.search(head)) and not _KNOWN_HEADER.search(head, stray.end()):
        return mail
    return _by_library(_NO_HEADER.sub(b"\n ", head) + rest, around)


def _by_library(raw: bytes, around: Part | None) -> Part:
    # The old policy is several times as fast, and raises on no malformed header.
    return email.message_from_bytes(raw, lambda: Part(around))


def _single_part(head: bytes, body: bytes, around: Part | None) -> Part | None:
    """A regular mail of one part, for which the library's walk through each line is not needed."""
    if head[:1].isspace() or _NO_HEADER.search(b"\n" + head) or _LONE_RETURN.search(head[:-1]):
        return None
    part = Part(around)
    for name, value in _HEADER.findall(head.decode("ascii", "surrogateescape")):
        part.set_raw(name, value.rstrip("\r"))
    if part.about.kind.startswith(("multipart/", "message/")):
        return None
    part.set_payload(body.decode("ascii", "surrogateescape"))
    return part
