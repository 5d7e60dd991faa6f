"""Slack's workspace export: lists of users and channels, and a file for each channel's day."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from implicit_summ.config.source import SourceParameters
from implicit_summ.core.message import Unreadable
from implicit_summ.sources.files.location import Location
from implicit_summ.sources.mail.message import Outcome
from implicit_summ.sources.tables.json_document import json_values
from implicit_summ.sources.tables.jsonl import record_row
from implicit_summ.sources.tables.rows import Row, read_rows
from implicit_summ.text.cleaning import composed

_USERS = ("users.json", "org_users.json")
# Private channels and direct messages. Their folders have their names, or else their ids.
_CLOSED = ("groups.json", "dms.json", "mpims.json")
_DAYS = "*/[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9].json"
_DIRECT = re.compile(r"mpdm-.*|D[A-Z0-9]{8,}")
_MENTION = re.compile(r"<@([UW][A-Z0-9]+)>")


def recognises(folder: Path) -> bool:
    listed = any((folder / name).is_file() for name in ("channels.json", *_USERS, *_CLOSED))
    return listed and any(folder.glob(_DAYS))


def read(location: Location, source: SourceParameters) -> Iterator[Outcome]:
    return read_rows(_rows(location, source.encoding), location, source)


def _rows(location: Location, encoding: str) -> Iterator[Row | Unreadable]:
    users = [_user(record) for record in _listed(location, _USERS, encoding)]
    names = {user["id"]: user["real_name"] or user["name"] for user in users}
    channels = _listed(location, ("channels.json",), encoding)
    public = _folder_names(channel for channel in channels if not channel.get("is_private"))
    closed = _folder_names([*channels, *_listed(location, _CLOSED, encoding)]) - public

    def is_private(folder: str) -> bool:
        name = composed(folder)
        # An archive may garble a name's accents, and then it could be a private channel's.
        may_be_closed = name in closed or (closed and not name.isascii())
        return name not in public and bool(may_be_closed or _DIRECT.fullmatch(name))

    def named(mention: re.Match[str]) -> str:
        return f"<@{mention[1]}|{names[mention[1]]}>" if names.get(mention[1]) else mention[0]

    for path in sorted(location.path.glob(_DAYS)):
        day, channel = location.below(path), path.parent.name
        page = {"users": users, "is_private": is_private(channel)}
        for number, (record, _) in enumerate(json_values(day, encoding), start=1):
            row = record_row(f"{day.name}, record {number}", record, page, f"{channel}/")
            if isinstance(row, Row):
                text = _MENTION.sub(named, str(record.get("text") or ""))
                row = row._replace(values={**row.values, "text": text})
            yield row


def _folder_names(chats: Iterable[dict[str, Any]]) -> set[str]:
    return {composed(str(chat[key])) for chat in chats for key in ("name", "id") if key in chat}


def _listed(folder: Location, names: tuple[str, ...], encoding: str) -> list[dict[str, Any]]:
    files = (folder.below(folder.path / name) for name in names if (folder.path / name).is_file())
    records = (record for file in files for record, _ in json_values(file, encoding))
    return [record for record in records if isinstance(record, dict)]


def _user(record: dict[str, Any]) -> dict[str, Any]:
    profile = record["profile"] if isinstance(record.get("profile"), dict) else {}
    found = {key: str(record.get(key) or profile.get(key) or "") for key in ("name", "real_name")}
    return found | {"id": str(record.get("id")), "is_bot": record.get("is_bot")}
