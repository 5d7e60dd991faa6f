"""Outlook's data files, .pst and .ost, through libpff."""

from collections.abc import Iterator
from typing import Any

from implicit_summ.config.source import SourceParameters
from implicit_summ.core.extras import require
from implicit_summ.core.message import Unreadable
from implicit_summ.sources.files.limits import MAX_FOLDER_DEPTH, MAX_MESSAGE_BYTES, FileFault
from implicit_summ.sources.files.location import Location
from implicit_summ.sources.mail import mapi, marks
from implicit_summ.sources.mail.message import Outcome
from implicit_summ.sources.mail.outlook import ATTACHED_DATA, MESSAGE_CLASS, item_message

# A data file also holds contacts, appointments and tasks.
_MAIL_CLASSES = ("ipm.note", "ipm.post", "ipm.schedule.meeting", "report.")
_ATTACH_METHOD, _EMBEDDED = 0x3705, 5
_WASTEBASKET = 0x35E3


def read(location: Location, source: SourceParameters) -> Iterator[Outcome]:
    require("pst")
    import pypff

    with location.seekable() as stream:
        store = pypff.file()
        try:
            store.open_file_object(stream)
            yield from _Store(store, location, source).mails()
        except OSError as error:
            raise FileFault(
                f"{location.name} is not an Outlook data file, or a damaged one. "
                "Export it again, or repair it with Outlook's scanpst.exe."
            ) from error


class _Store:
    def __init__(self, store: Any, location: Location, source: SourceParameters) -> None:
        self._store, self._location, self._source = store, location, source
        # The store names its own Deleted Items, in the last four bytes of an entry's id.
        entry = _item(store.message_store, source.encoding).content(_WASTEBASKET)
        self._wastebasket = int.from_bytes(entry[-4:], "little")

    def mails(self) -> Iterator[Outcome]:
        return self._folder(self._store.root_folder, [self._location.name], self._location.marks)

    def _folder(self, folder: Any, path: list[str], above: marks.Marks) -> Iterator[Outcome]:
        if len(path) > MAX_FOLDER_DEPTH:
            raise OSError("the folders form a circle")
        kinds = above | marks.of_folder(folder.name or "")
        if folder.identifier == self._wastebasket:
            kinds |= {marks.DELETED}
        for number in range(folder.number_of_sub_messages):
            name = "/".join([*path, str(number + 1)])
            try:
                item = self._mail(folder.get_sub_message(number))
            except OSError:
                yield Unreadable(name, "the mail is damaged")
                continue
            if (item.text(MESSAGE_CLASS).lower() or "ipm.note").startswith(_MAIL_CLASSES):
                yield item_message(item, name, kinds, self._source.include)
        for inner in folder.sub_folders:
            yield from self._folder(inner, [*path, inner.name or ""], kinds)

    def _mail(self, message: Any) -> mapi.Item:
        item = _item(message, self._source.encoding)
        if recipients := message.recipients:
            item.recipients = [_record(each, item.codec()) for each in recipients.record_sets]
        try:
            for attachment in message.attachments:
                _attach(attachment, item)
        except OSError:
            item.unread.append("a damaged attachment")
        return item


def _attach(attachment: Any, mail: mapi.Item) -> None:
    if _item(attachment, mail.encoding).integer(_ATTACH_METHOD) == _EMBEDDED:
        # libpff's Python binding has no call that opens it as a mail.
        mail.unread.append("an attached mail")
    elif ".smime" in mail.text(MESSAGE_CLASS).lower():
        content = attachment.read_buffer(min(attachment.size, MAX_MESSAGE_BYTES))
        mail.attachments.append(mapi.Item({ATTACHED_DATA: (mapi.BINARY, content)}, mail.encoding))


def _item(stored: Any, encoding: str) -> mapi.Item:
    if stored is None or not stored.number_of_record_sets:
        return mapi.Item({}, encoding)
    return _record(stored.get_record_set(0), encoding)


def _record(record: Any, encoding: str) -> mapi.Item:
    entries = record.entries
    return mapi.Item(
        {each.entry_type: (each.value_type, each.data or b"") for each in entries}, encoding
    )
