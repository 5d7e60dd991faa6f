"""The formats that can be read, and how a file's or a folder's is told."""

import re
from collections.abc import Callable, Iterator
from importlib import import_module
from pathlib import Path

from implicit_summ.config.source import Columns, SourceParameters
from implicit_summ.sources.files.location import Location, marked_encoding
from implicit_summ.sources.mail.mbox import starts_mailbox
from implicit_summ.sources.mail.message import Outcome
from implicit_summ.sources.mail.parts import MAIL_HEADERS
from implicit_summ.sources.tables.columns import match_columns

Reader = Callable[[Location, SourceParameters], Iterator[Outcome]]

# Each format's module and endings. A module is imported when a file needs it.
FORMATS: dict[str, tuple[str, tuple[str, ...]]] = {
    "mbox": ("mail.mbox", (".mbox", ".mbx")),
    "eml": ("mail.eml", (".eml",)),
    "emlx": ("mail.emlx", (".emlx",)),
    "pst": ("mail.pst", (".pst", ".ost")),
    "msg": ("mail.outlook", (".msg",)),
    "csv": ("tables.delimited", (".csv", ".tsv")),
    "xlsx": ("tables.xlsx", (".xlsx", ".xlsm")),
    "parquet": ("tables.parquet", (".parquet",)),
    "json": ("tables.json_document", (".json",)),
    "jsonl": ("tables.jsonl", (".jsonl", ".ndjson")),
    "slack": ("tables.slack", ()),
    "text": ("files.plain_text", ()),
    "aeslc": ("corpora.aeslc", (".subject",)),
    "avocado": ("corpora.avocado", ()),
    "loza": ("corpora.loza", ()),
}
FOLDER_FORMATS = ("avocado", "loza", "slack")
MAIL = ("mbox", "eml", "emlx", "msg", "pst")
ONE_MESSAGE = ("eml", "emlx", "msg", "text", "aeslc")
BY_ENDING = {ending: name for name, (_, endings) in FORMATS.items() for ending in endings}

_HEADERS = re.compile(rb"(?:[!-9;-~]+:.*\n(?:[ \t].*\n)*)+")
_MAIL_HEADER = re.compile(rb"^(%s):" % MAIL_HEADERS, re.IGNORECASE | re.MULTILINE)
_JSON_START = re.compile(rb'\s*(?:\[\s*)?\{\s*"')
_TEXT_ENDINGS = (".txt", ".text")


def reader_of(name: str) -> Reader:
    reader: Reader = import_module(f"implicit_summ.sources.{FORMATS[name][0]}").read
    return reader


def folder_format(folder: Path) -> str | None:
    """The name of a corpus or an export that is read as a whole folder, if this is one."""
    modules = {
        name: import_module(f"implicit_summ.sources.{FORMATS[name][0]}") for name in FOLDER_FORMATS
    }
    return next((name for name, module in modules.items() if module.recognises(folder)), None)


def file_format(location: Location) -> str | None:
    """By the ending, or else by the start: mail is saved under every kind of name."""
    if location.ending in BY_ENDING:
        return BY_ENDING[location.ending]
    with location.open() as file:
        start = file.read(16384)
    if encoding := marked_encoding(start):
        start = start.decode(encoding, "replace").encode()
    if starts_mailbox(start):
        return "mbox"
    if _JSON_START.match(start):
        return "json"
    headers = _HEADERS.match(start)
    if headers and len(_MAIL_HEADER.findall(headers.group())) >= 2:
        return "eml"
    if location.ending in ("", *_TEXT_ENDINGS) and _starts_table(start):
        return "csv"
    return "text" if location.ending in _TEXT_ENDINGS else None


def _starts_table(start: bytes) -> bool:
    """Whether the first line names a body's column and one more that a reader knows."""
    cells = re.split(r"[,;\t]", start.partition(b"\n")[0].decode(errors="replace"))
    columns = match_columns({cell.strip('" \r') for cell in cells}, Columns())
    return "text" in columns and len(columns) > 1
