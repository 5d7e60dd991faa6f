"""The Avocado Research Email Collection (LDC2015T03): each custodian's XML index and texts."""

import logging
import re
import zipfile
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path, PurePosixPath
from typing import IO, TYPE_CHECKING

from implicit_summ.config.source import SourceParameters
from implicit_summ.core.errors import UserError
from implicit_summ.core.message import Message, Unreadable
from implicit_summ.sources.files.archives import DAMAGE
from implicit_summ.sources.files.compression import Damaged
from implicit_summ.sources.files.limits import (
    MAX_TEXT_CHARACTERS,
    expansion_allowed,
    too_compressed,
)
from implicit_summ.sources.files.location import Location
from implicit_summ.sources.files.xml_files import BrokenXml, elements
from implicit_summ.sources.mail.message import mail_message
from implicit_summ.sources.mail.mime import Body
from implicit_summ.text.cleaning import one_line

if TYPE_CHECKING:
    from lxml.etree import _Element

_END_OF_HEADERS = re.compile(r"^\r?\n", re.MULTILINE)
_HEADER = re.compile(r"^([\w-]+):(.*)", re.MULTILINE)

logger = logging.getLogger(__name__)


def recognises(folder: Path) -> bool:
    return (folder / "text").is_dir() and any((folder / "custodians").glob("*.xml"))


def read(location: Location, source: SourceParameters) -> Iterator[Message | Unreadable]:
    if not recognises(location.path):
        raise UserError(
            f"{location.name} is not an Avocado collection. "
            "Give the folder that holds custodians/ and text/."
        )
    paths = sorted((location.path / "custodians").glob("[!.]*.xml"))
    indexes = [location.below(path) for path in paths]
    # A parent's original may be any custodian's, so all the indexes are read once beforehand.
    originals = _originals(indexes)
    left_out: Counter[str] = Counter()
    with closing(_Texts(location, source.encoding)) as texts:
        for index in indexes:
            try:
                for item in _mails(index):
                    if _related(item, "duplicate_of"):
                        left_out["duplicates"] += 1
                    elif len(item) == 0:
                        left_out["redacted"] += 1
                    else:
                        yield _message(item, index, texts, originals)
            except BrokenXml as error:
                place = f"{index.name}, line {error.line}"
                yield Unreadable(place, "the index is broken from here to its end")
    if left_out:
        logger.warning(
            "%s: mails with no text of their own were left out (duplicates: %d, redacted: %d).",
            location.name,
            left_out["duplicates"],
            left_out["redacted"],
        )


def _mails(index: Location) -> Iterator["_Element"]:
    return (i for i in elements(index.path, index.name, "item") if i.get("type") == "email")


def _related(item: "_Element", relation: str) -> str | None:
    link = item.find(f"relationships/{relation}")
    return None if link is None else link.get("id")


def _originals(indexes: list[Location]) -> dict[str, str]:
    originals = {}
    for index in indexes:
        # The second reading reports a broken index.
        with suppress(BrokenXml):
            for item in _mails(index):
                if original := _related(item, "duplicate_of"):
                    originals[item.get("id", "")] = original
    return originals


def _parent(item: "_Element", originals: dict[str, str]) -> str | None:
    parent, seen = _related(item, "reply_to"), set[str]()
    while parent and parent in originals and parent not in seen:
        seen.add(parent)
        parent = originals[parent]
    # A long chain of copies is followed only once.
    originals.update((copy, parent) for copy in seen if parent)
    return None if parent == item.get("id") else parent


def _message(
    item: "_Element", index: Location, texts: "_Texts", originals: dict[str, str]
) -> Message | Unreadable:
    name, file = item.get("id"), item.find("files/file[@type='text']")
    if not name:
        return Unreadable(f"{index.name}, line {item.sourceline}", "the item has no id")
    place = f"{index.name}, item {name}"
    try:
        text = texts.read("" if file is None else file.get("path", ""))
    except _NoText as error:
        return Unreadable(place, str(error))
    top, body, *_ = [*_END_OF_HEADERS.split(text, maxsplit=1), ""]
    headers = {key.lower(): value.strip() for key, value in _HEADER.findall(top)}
    mail = mail_message(lambda key: headers.get(key, ""), Body(body), name, place)
    if isinstance(mail, Unreadable):
        return mail
    fields = {field.get("name"): field.text or "" for field in item.iterfind("metadata/field")}
    address = one_line(fields.get("sender_address", ""))
    # Inside Exchange, the address is often only a surname or a directory path.
    sender = address.lower() if "@" in address else one_line(fields.get("outlook_sender_name", ""))
    # Links are between items, so the headers' Message-IDs have no place in them.
    return replace(
        mail,
        id=name,
        parent_id=_parent(item, originals),
        ancestor_ids=(),
        title=one_line(fields.get("subject", "")) or mail.title,
        author=sender or mail.author or address or None,
        date=_date(fields.get("sent_date", "").strip()) or mail.date,
    )


def _date(written: str) -> str | None:
    try:
        return datetime.fromisoformat(written).isoformat()
    except ValueError:
        return written or None


class _NoText(Exception):
    """Why an item's text cannot be had."""


class _Texts:
    """The files under text/, unpacked or in a zip for each custodian. One zip is open at a time."""

    def __init__(self, collection: Location, encoding: str) -> None:
        self._name, self._encoding = collection.name, encoding
        self._folder = (collection.path / "text").resolve()
        self._archive: zipfile.ZipFile | None = None
        self._custodian = ""
        self._members: dict[str, zipfile.ZipInfo] = {}

    def read(self, written: str) -> str:
        if not written:
            raise _NoText("the item names no text")
        parts = PurePosixPath(written.replace("\\", "/").removeprefix("../../")).parts
        if len(parts) < 2 or parts[0] != "text" or ".." in parts:
            raise _NoText("the text's path leaves the collection")
        path = self._inside(*parts[1:])
        try:
            with path.open("rb") if path.is_file() else self._zipped(parts[1], parts[-1]) as file:
                raw = file.read(MAX_TEXT_CHARACTERS + 1)
        except (OSError, *DAMAGE) as error:
            raise _NoText("the text's file is damaged") from error
        if len(raw) > MAX_TEXT_CHARACTERS:
            raise _NoText(f"the text is over the limit of {MAX_TEXT_CHARACTERS:,} bytes")
        try:
            return raw.decode(self._encoding)
        except UnicodeError as error:
            raise _NoText("the text has another encoding than --encoding names") from error

    def close(self) -> None:
        if self._archive is not None:
            self._archive.close()
        self._archive, self._custodian, self._members = None, "", {}

    def _inside(self, *parts: str) -> Path:
        path = self._folder.joinpath(*parts).resolve()
        if not path.is_relative_to(self._folder):
            raise _NoText("the text's path leaves the collection")
        return path

    def _zipped(self, custodian: str, name: str) -> IO[bytes]:
        if custodian != self._custodian:
            self.close()
            path = self._inside(f"{custodian}.zip")
            if path.is_file():
                self._open(path, f"{self._name}/text/{custodian}.zip")
            self._custodian = custodian
        if self._archive is None or name not in self._members:
            raise _NoText("the text's file is missing")
        return self._archive.open(self._members[name])

    def _open(self, path: Path, name: str) -> None:
        try:
            self._archive = zipfile.ZipFile(path)
        except DAMAGE as error:
            raise Damaged(name, error) from error
        members = self._archive.infolist()
        if sum(member.file_size for member in members) > expansion_allowed(path.stat().st_size):
            raise too_compressed(name)
        # File names are unique, and the folders inside the zip depend on who packed it.
        self._members = {member.filename.rpartition("/")[2]: member for member in members}
