"""Outlook's .msg files (MS-OXMSG), and what they share with its data files."""

import email.utils
import io
import re
import struct
from base64 import b64encode
from collections.abc import Collection, Iterator

from olefile import OleFileIO
from olefile.olefile import OleDirectoryEntry

from implicit_summ.config.source import SourceParameters
from implicit_summ.core.message import Unreadable
from implicit_summ.sources.files.limits import MAX_MESSAGE_BYTES, MAX_MIME_DEPTH
from implicit_summ.sources.files.location import Location
from implicit_summ.sources.mail import marks
from implicit_summ.sources.mail.mapi import Item, UnreadPart
from implicit_summ.sources.mail.message import TOO_LARGE, Outcome, included, mail_message
from implicit_summ.sources.mail.mime import Body, Mail
from implicit_summ.sources.mail.parts import OverLimit

MESSAGE_CLASS, ATTACHED_DATA = 0x001A, 0x3701
# A sent mail has these properties, but no Internet headers.
_HEADER_PROPERTIES = {"message-id": 0x1035, "in-reply-to": 0x1042, "references": 0x1039}
_SUBJECT, _TRANSPORT_HEADERS, _CONVERSATION_INDEX = 0x0037, 0x007D, 0x0071
_SENT, _DELIVERED, _FLAGS, _UNSENT = 0x0039, 0x0E06, 0x0E07, 0x8
# A name, and the addresses to try. Within Exchange, the last is a directory path.
_SENDERS = ((0x0042, 0x5D02, 0x0065), (0x0C1A, 0x5D01, 0x0C1F))
_RECIPIENT, _RECIPIENT_TYPE = (0x3001, 0x39FE, 0x3003), 0x0C15
# Each header's type of recipient, and the property that lists their names.
_RECIPIENT_HEADERS = {"to": (1, 0x0E04), "cc": (2, 0x0E03)}
_VALUE_STREAM = re.compile(r"__substg1\.0_([0-9A-F]{4})([0-9A-F]{4})", re.IGNORECASE)


def read(location: Location, source: SourceParameters) -> Iterator[Outcome]:
    with location.open() as file:
        raw = file.read(MAX_MESSAGE_BYTES + 1)
    if len(raw) > MAX_MESSAGE_BYTES:
        yield Unreadable(location.name, TOO_LARGE)
        return
    try:
        with OleFileIO(io.BytesIO(raw)) as ole:
            item = _stored_item(ole, ole.root, [], source.encoding)
    except (ValueError, OverflowError, OSError, LookupError, RecursionError, struct.error):
        yield Unreadable(location.name, "not an Outlook message, or a damaged one")
    else:
        yield item_message(item, location.name, location.marks, included(location, source))


def _stored_item(ole: OleFileIO, folder: OleDirectoryEntry, path: list[str], encoding: str) -> Item:
    """A value of a fixed size is a row of one table. Any other has a stream of its own."""
    is_mail = not path or path[-1].startswith("__substg")
    table = ole.openstream([*path, "__properties_version1.0"]).read()
    rows = table[(24 if path else 32) if is_mail else 8 :]
    item = Item({}, encoding)
    for kind, number, value in struct.iter_unpack("<HH4x8s", rows[: len(rows) // 16 * 16]):
        if kind not in (0x001E, 0x001F, 0x0102):
            item.properties[number] = (kind, value)
    for entry in folder.kids:
        if not entry.kids and (value := _VALUE_STREAM.fullmatch(entry.name)):
            content = ole.openstream([*path, entry.name]).read()
            item.properties[int(value[1], 16)] = (int(value[2], 16), content)
    for entry in folder.kids if len(path) < MAX_MIME_DEPTH else ():
        # An embedded picture or sheet is a storage too, but has no table.
        if any(kid.name == "__properties_version1.0" for kid in entry.kids):
            inner = _stored_item(ole, entry, [*path, entry.name], item.codec())
            if entry.name.startswith("__recip"):
                item.recipients.append(inner)
            elif entry.name.startswith("__attach"):
                item.attachments.append(inner)
            else:
                item.embedded = inner
    return item


def item_message(
    item: Item, name: str, in_folder: marks.Marks, include: Collection[str]
) -> Outcome:
    unsent = item.integer(_FLAGS) & _UNSENT and not item.moment(_SENT)
    if left := marks.left_out(in_folder | ({marks.DRAFTS} if unsent else set()), include):
        return left
    # Outlook may put a line of its own, and an empty one, above the headers.
    lines = item.text(_TRANSPORT_HEADERS).removeprefix(
        "Microsoft Mail Internet Headers Version 2.0"
    )
    stated = _headers(item)
    try:
        transport, body = Mail(lines.lstrip().encode(), "utf-8"), _body(item)
    except OverLimit as error:
        return Unreadable(name, str(error))

    def header(key: str) -> str:
        if key in ("from", "to", "cc", "date"):
            return transport.header(key) or stated[key]
        return stated.get(key) or transport.header(key)

    return mail_message(header, body, name, name)


def _headers(item: Item) -> dict[str, str]:
    headers = {header: item.text(number) for header, number in _HEADER_PROPERTIES.items()}
    for header, (kind, names) in _RECIPIENT_HEADERS.items():
        listed = [each for each in item.recipients if each.integer(_RECIPIENT_TYPE) == kind]
        headers[header] = "; ".join(_person(each, *_RECIPIENT) for each in listed) or item.text(
            names
        )
    senders = [_person(item, *numbers) for numbers in _SENDERS]
    moment, subject = item.moment(_SENT) or item.moment(_DELIVERED), item.text(_SUBJECT)
    return headers | {
        # A data file puts two characters before it, which say how long its "RE: " is.
        "subject": subject[2:] if subject.startswith("\x01") else subject,
        "from": max(senders, key=lambda sender: ("@" in sender, bool(sender))),
        "date": email.utils.format_datetime(moment) if moment else "",
        "thread-index": b64encode(item.content(_CONVERSATION_INDEX)).decode(),
        "auto-submitted": "yes" if _is_report(item.text(MESSAGE_CLASS).lower()) else "",
    }


def _is_report(message_class: str) -> bool:
    return message_class.startswith(("report.", "ipm.note.rules.", "ipm.schedule.meeting.resp"))


def _person(item: Item, name: int, *addresses: int) -> str:
    address = next((each for each in map(item.text, addresses) if "@" in each), None)
    shown = item.text(name).replace('"', "")
    return f'"{shown}" <{address}>' if address else shown


def _body(item: Item) -> Body:
    body = Body(unread=[*item.unread])
    try:
        body.text = item.body()
    except UnreadPart as error:
        body.unread.append(str(error))
    for attachment in item.attachments:
        content = attachment.content(ATTACHED_DATA)
        if attachment.embedded:
            body.attach(_body(attachment.embedded))
        elif not body.text.strip() and ".smime" in item.text(MESSAGE_CLASS).lower():
            # The one attachment is the whole mail: as MIME, or as a PKCS #7 sequence.
            wrapping = (
                b"Content-Type: application/pkcs7-mime\nContent-Transfer-Encoding: base64\n\n"
            )
            raw = wrapping + b64encode(content) if content.startswith(b"\x30") else content
            return Mail(raw, item.encoding).content()
    return body
