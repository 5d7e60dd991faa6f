"""A mail's bytes as headers and body text."""

import re
from dataclasses import dataclass, field
from email.errors import HeaderParseError
from email.header import decode_header

from implicit_summ.sources.files.location import marked_encoding
from implicit_summ.sources.mail import tnef
from implicit_summ.sources.mail.charsets import decode
from implicit_summ.sources.mail.mapi import UnreadPart, rtf_text
from implicit_summ.sources.mail.parts import Part, parsed
from implicit_summ.text.html import html_to_text

# `decode_header` takes quadratic time, so it gets a bounded run of words.
_ENCODED_WORDS = re.compile(r"(?:=\?[^?\s]+\?[bqBQ]\?[^?]*\?=(?:\s+(?==\?))?){1,500}")
# A plain part this short may only send its reader to the HTML one.
_LONGEST_STUB = 500
_POINTS_ELSEWHERE = re.compile(
    r"html|browser|navigat|navega|plain.text|(?:mail|text) version", re.I
)
_LINK = re.compile(r"https?://\S+")


@dataclass
class Body:
    text: str = ""
    # The texts of the mails that are attached to it, and the parts that could not be read.
    attached: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)

    def attach(self, mail: "Body") -> None:
        self.attached += [mail.text, *mail.attached]
        self.unread += mail.unread


class Mail:
    """`encoding` is for text whose charset is not stated, or is stated as one that none knows."""

    def __init__(self, raw: bytes, encoding: str) -> None:
        self._encoding, self._body = encoding, Body()
        # An editor saved such a file anew, so the labels in it no longer hold for its bare text.
        self._saved_as = marked_encoding(raw)
        if self._saved_as == "utf-8-sig":
            raw = raw[3:]
        elif self._saved_as:
            raw = raw.decode(self._saved_as, "replace").encode()
        self._root = parsed(raw)
        last_first = reversed(list(self._root.raw_items()))
        self._headers = {name.lower(): value for name, value in last_first}
        self._decoded: dict[str, str] = {}

    def has_headers(self) -> bool:
        return bool(self._headers)

    def header(self, name: str) -> str:
        """The first header of this lower-case name, decoded and unfolded, or ""."""
        if name not in self._headers:
            return ""
        if name not in self._decoded:
            self._decoded[name] = self._decoded_header(self._headers[name])
        return self._decoded[name]

    def _decoded_header(self, value: str) -> str:
        if not value.isascii():
            value = self._decode(
                value.encode("ascii", "surrogateescape"), self._saved_as and "utf8"
            )
        value = " ".join(value.split())
        return _ENCODED_WORDS.sub(self._decode_words, value) if "=?" in value else value

    def content(self) -> Body:
        self._body = Body()
        self._body.text = self._text(self._root)
        return self._body

    def _text(self, part: Part) -> str:
        try:
            return self._text_of_parts(part) if part.is_multipart() else self._text_of_leaf(part)
        except UnreadPart as error:
            self._body.unread.append(str(error))
            return ""

    def _text_of_parts(self, whole: Part) -> str:
        parts = [part for part in whole.get_payload() if isinstance(part, Part)]
        kind = whole.about.kind
        if kind in ("message/rfc822", "message/global"):
            return self._attached(whole, parts[0])
        if kind == "multipart/encrypted":
            raise UnreadPart("text encrypted with PGP")
        if kind.startswith("message/") or whole.about.is_file:
            return ""
        if kind == "multipart/alternative":
            return self._best_alternative(parts)
        # A bounce returns the user's own mail, which its sender does not pass on.
        later = [] if kind == "multipart/report" else parts[1:]
        # Apple Mail breaks the text around each picture. A later text with a name is a file.
        inline = parts[:1] + [part for part in later if not _is_named_text(part)]
        texts = [self._text(part) for part in inline if not _is_spare_body(part)]
        if text := "\n".join(filter(str.strip, texts)):
            return text
        return next(filter(str.strip, map(self._text, filter(_is_spare_body, parts))), "")

    def _best_alternative(self, parts: list[Part]) -> str:
        parts.sort(key=lambda part: part.about.kind != "text/plain")
        texts = filter(str.strip, map(self._text, parts))
        first = next(texts, "")
        if len(first) < 4 * _LONGEST_STUB and len(_LINK.sub("", first)) < _LONGEST_STUB:
            second = next(texts, "")
            return second if _is_stub(first, second) else first
        return first

    def _text_of_leaf(self, part: Part) -> str:
        kind, name = part.about.kind, part.about.name
        if kind.endswith("pkcs7-mime") or (name == "smime.p7m" and part is self._root):
            return self._text(parsed(_signed_content(part.content), part))
        if kind.endswith("ms-tnef") or name == "winmail.dat":
            return tnef.body(part.content, self._encoding)
        if _is_spare_body(part):
            return rtf_text(part.content)
        if name.endswith(".eml"):
            return self._attached(part, parsed(part.content, part))
        if name.endswith(".msg"):
            raise UnreadPart("an attached Outlook .msg file")
        # A multipart whose boundary never comes is plain text.
        if part.about.is_file or not kind.startswith(("text/plain", "text/html", "multipart/")):
            return ""
        bare = part.transfer_encoding not in ("base64", "quoted-printable")
        label = "utf-8" if self._saved_as and bare else part.about.charset
        text = self._decode(part.content, label).replace("\r\n", "\n")
        if kind == "text/html":
            return html_to_text(text)
        return _unflow(text, part.about.deletes_space) if part.about.flowed else text

    def _attached(self, holder: Part, mail: Part) -> str:
        """A mail that is another's whole content, as lists wrap them, is that one's text."""
        if not mail.keys() and holder.transfer_encoding == "base64":
            # The standard forbids this encoding here, so the parser has not undone it.
            mail["Content-Transfer-Encoding"] = "base64"
            mail = parsed(mail.content, holder)
        position, text = len(self._body.attached), self._text(mail)
        if holder is self._root:
            return text
        self._body.attached.insert(position, text)
        return ""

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
        return decode(content, label, self._encoding)


def _is_named_text(part: Part) -> bool:
    name = part.about.name
    return bool(name) and part.get_content_maintype() == "text" and not name.endswith(".eml")


def _is_spare_body(part: Part) -> bool:
    """The body once more in Outlook's own form, as it and readpst attach it."""
    kind, name = part.about.kind, part.about.name
    is_rtf = kind.endswith("/rtf") and name in ("", "rtf-body.rtf")
    return is_rtf or kind.endswith("ms-tnef") or name == "winmail.dat"


def _is_stub(plain: str, rich: str) -> bool:
    """Whether the plain part points to the other, or is only its first few words."""
    words, rich_words = plain.split(), _LINK.sub("", rich).split()
    known = set(words)
    new = sum(word not in known for word in rich_words)
    if _POINTS_ELSEWHERE.search(_LINK.sub("", plain)):
        return 2 * new > len(rich_words)
    return new > 3 * len(words) + 20


def _signed_content(signed: bytes) -> bytes:
    """What an opaque S/MIME signature wraps. The signature is not checked."""
    from asn1crypto.cms import ContentInfo

    try:
        wrapping = ContentInfo.load(signed)
        if wrapping["content_type"].native != "signed_data":
            raise UnreadPart("text encrypted with S/MIME")
        return bytes(wrapping["content"]["encap_content_info"]["content"].native or b"")
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError) as error:
        raise UnreadPart("a damaged S/MIME part") from error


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
