"""The people behind the account ids that an export gives in place of authors."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import pairwise
from typing import Any

from implicit_summ.sources.tables import roles
from implicit_summ.sources.tables.cells import BadCell, cell_text
from implicit_summ.sources.tables.columns import PAGE, plain
from implicit_summ.sources.tables.fields import Cells

_PERSON_KEYS = ("requester", "submitter", "assignee", "reporter", "creator", "responder")
_NAME_KEYS = ("real_name", "displayName", "name")
# What may stand beside a column's name in that of its ids: "Autor-ID", "ID du rapporteur".
_ID_WORDS = ("id", "iddu", "idde", "iddel", "iddela", "iddo", "idda", "iddes")


class People:
    def __init__(self, names: Iterable[str]) -> None:
        self._known: dict[str, Cells] = {}
        self._users: object = None
        # A sheet puts "Reporter Id" right after "Reporter".
        self._id_columns = [
            (name, after)
            for name, after in pairwise(names)
            if plain(name) in plain(after) and plain(after).replace(plain(name), "") in _ID_WORDS
        ]

    def learn(self, record: Mapping[str, Any], messages: Iterable[Cells]) -> None:
        page = record.get(PAGE, record)
        users = page.get("users") if isinstance(page, dict) else None
        if isinstance(users, list) and users is not self._users:
            self._users = users
            for user in users:
                self._add_object(user)
        for key in record.keys() & _PERSON_KEYS:
            self._add_object(record[key])
        for name, ids in self._id_columns:
            with suppress(BadCell):
                # Ids that only count up may be those of anything, such as a group.
                if not (account := cell_text(record.get(ids))).isdecimal():
                    self._add(account, {"author": cell_text(record.get(name))})
        for cells in messages:
            if cells.get("account"):
                found = {key: cells.get(key) for key in ("author", "author_name")}
                self._add(cells["account"], found)

    def name(self, cells: Cells) -> None:
        """Put in what is known of the message's author."""
        author = cells.get("author")
        account = cells.get("account") or author
        if account and (person := self._known.get(account)):
            cells["account"] = account
            if author == account:
                del cells["author"]
            cells |= {key: value for key, value in person.items() if not cells.get(key)}

    def _add_object(self, person: Any) -> None:
        if not isinstance(person, dict):
            return
        with suppress(BadCell):
            names = (cell_text(person.get(key)) for key in _NAME_KEYS)
            role = roles.role_in("", cell_text(person.get("role")))
            self._add(
                cell_text(person.get("id") or person.get("accountId")),
                {
                    "author": cell_text(person),
                    "author_name": next(filter(None, names), ""),
                    "account_role": role,
                    "automatic": person.get("is_bot") is True,
                },
            )

    def _add(self, account: str, person: Cells) -> None:
        if account and person["author"] and person["author"] != account:
            self._known[account] = person | self._known.get(account, {})
