"""Outlook's .msg files."""

import email.utils
import struct
from collections.abc import Iterator

import oxmsg
from oxmsg.domain.model import UnrecognizedCodePageError, UnsupportedEncodingError

from implicit_summ.config.source import SourceParameters
from implicit_summ.core.message import Message, Unreadable
from implicit_summ.sources.files.limits import MAX_MESSAGE_BYTES
from implicit_summ.sources.files.location import Location
from implicit_summ.sources.mail.message import TOO_LARGE, mail_message
from implicit_summ.sources.mail.mime import Mail, OverLimit
from implicit_summ.text.html import html_to_text

# Property numbers of MS-OXPROPS. A sent mail has these, but no Internet headers.
_HEADER_PROPERTIES = {"message-id": 0x1035, "in-reply-to": 0x1042, "references": 0x1039}
_TRANSPORT_HEADERS, _SENDER_SMTP_ADDRESS, _COMPRESSED_RTF = 0x007D, 0x5D01, 0x1009


def read(location: Location, source: SourceParameters) -> Iterator[Message | Unreadable]:
    with location.open() as file:
        raw = file.read(MAX_MESSAGE_BYTES + 1)
    if len(raw) > MAX_MESSAGE_BYTES:
        yield Unreadable(location.name, TOO_LARGE)
        return
    try:
        yield _message(oxmsg.Message.load(raw), location.name)
    except OverLimit as error:
        yield Unreadable(location.name, str(error))
    except (UnrecognizedCodePageError, UnsupportedEncodingError):
        yield Unreadable(location.name, "the mail's code page is unknown; save it as .eml")
    except (ValueError, OverflowError, OSError, LookupError, struct.error):
        yield Unreadable(location.name, "not an Outlook message, or a damaged one")


def _message(mail: oxmsg.Message, name: str) -> Message | Unreadable:
    text_of = mail.properties.str_prop_value
    body = mail.body or html_to_text(mail.html_body or "")
    if not body and mail.properties.binary_prop_value(_COMPRESSED_RTF):
        return Unreadable(name, "the mail has only an RTF body; save it as .eml")
    own = {header: text_of(number) for header, number in _HEADER_PROPERTIES.items()} | {
        "subject": mail.subject,
        # Within Exchange, the sender's usual address is a directory path.
        "from": text_of(_SENDER_SMTP_ADDRESS) or mail.sender,
        "date": email.utils.format_datetime(mail.sent_date) if mail.sent_date else None,
    }
    # Outlook may put a line of its own, and an empty one, above the headers.
    headers = (text_of(_TRANSPORT_HEADERS) or "").removeprefix(
        "Microsoft Mail Internet Headers Version 2.0"
    )
    transport = Mail(headers.lstrip().encode(), "utf-8")

    def header(key: str) -> str:
        return (own.get(key) or "").strip("\0") or transport.header(key)

    return mail_message(header, body.strip("\0"), name, name)
