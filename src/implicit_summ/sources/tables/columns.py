"""Which of a table's columns holds which field of a message."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from implicit_summ.config.source import Columns
from implicit_summ.core.errors import suggest
from implicit_summ.sources.files.limits import NoMessages
from implicit_summ.sources.tables.exporters import ANY_OTHER, EXPORTERS, Exporter
from implicit_summ.text.cells import NumberedName

# For each field, the table's columns that may hold it, the likeliest first.
Layout = dict[str, tuple[str, ...]]

USUAL_NAMES = {
    "id": "id message_id comment_id issue_key key number sys_id post_id email_id",
    "title": "title subject short_description summary ticket_subject ticket_title issue_title "
    "betreff objet sujet asunto assunto oggetto onderwerp",
    "text": "text body_text plain_body body selftext description_text description "
    "ticket_description issue_description comment_body comment_text message_body message_text "
    "email_body html_body content message comment request question",
    "parent_id": "parent_id in_reply_to reply_to_id in_reply_to_id reply_to_message_id",
    "author": "author from sender author_name author_email requester requester_email "
    "requester_name reporter caller caller_id customer_email customer_name from_email from_address "
    "sender_email sender_name from_name user username user_name posted_by created_by opened_by "
    "sys_created_by contact_email email author_id requester_id user_id",
    "author_name": "author.nickname author.global_name author_name author.displayName author.name "
    "from_name sender_name requester.name reporter.displayName customer_name user.name full_name",
    "date": "date created_at created created_time created_date created_on opened_at opened "
    "sys_created_on sent_at sent timestamp creation_date date_created date_sent sent_date "
    "received received_at received_date_time posted_at date_time comment_date created_date_time",
    "to": "to to_address to_email to_emails to_recipients recipients recipient",
    "cc": "cc cc_address cc_emails cc_recipients ccs",
    "reply": "reply answer response agent_reply agent_response resolution_notes resolution_note "
    "close_notes solution",
    "resolution": "resolution close_code resolution_code state_reason",
    "status": "status ticket_status issue_status state incident_state",
    "ticket_id": "ticket_id ticket ticket_number ticket_no case_id case_number issue_id "
    "issue_number",
    "role": "role author_role author.type sender_role sender_type user_role user_type incoming "
    "inbound is_agent is_staff",
    "private": "private is_private internal is_internal public is_public jsd_public visibility "
    "comment_public public_comment comment_visibility confidential visible_to_customer "
    "is_confidential customer_visible is_customer_visible is_visible_to_customer is_published "
    "comment_private is_internal_comment is_private_comment "
    "comment_is_public internal_only agent_only agents_only staff_only intern interne interno "
    "interna privat privé privée privado privada privato vertraulich öffentlich publique público "
    "pública pubblico openbaar",
    # No option maps the rest. The kind of a comment may be "note", and a ticket may list comments.
    "kind": "type kind comment_type message_type note_type entry_type element is_note "
    "internal_note private_note is_internal_note is_private_note part_type direction",
    "comments": "comments conversations replies",
    "account": "author.id author.accountId requester.id reporter.accountId user.id",
    "automatic": "automatic is_bot author.isBot author.is_bot author.bot",
    # A post's place in its thread, and that of the post which it answers.
    "number": "",
    "parent_number": "",
}
# The object that lists a record is put into it under this key.
PAGE = "_page"
# Objects in which an API keeps a record's real fields.
_ENVELOPES = ("fields", "properties", "_source")
# An API that returns one ticket puts it under such a key, perhaps with its comments beside it.
_WRAPPERS = ("ticket", "helpdesk_ticket", "issue", "conversation")
_BODIES = USUAL_NAMES["text"].split()
_COMMENT_NAMES = "comment_body comment_text comment"


@lru_cache(maxsize=2**15)
def plain(name: str) -> str:
    """A name without its case, spacing and punctuation."""
    return re.sub(r"[\W_]+", "", name).casefold() or name.strip()


def plain_names(names: str) -> list[str]:
    return list(dict.fromkeys(map(plain, names.split())))


def distinct(names: Iterable[str]) -> list[str]:
    """The names, with each repeated one numbered: Comment, Comment.1."""
    names = list(names)
    taken, repeats, found = set(names), Counter[str](), []
    for name in names:
        new = name
        while repeats[name] and new in taken:
            new = NumberedName(f"{name}.{repeats[name]}")
            new.written = name
            repeats[name] += 1
        repeats[name] = repeats[name] or 1
        taken.add(new)
        found.append(new)
    return found


def _inner_paths() -> dict[str, list[str]]:
    """Every name that reaches into an object, by that object's key."""
    names = [*USUAL_NAMES.values()]
    for each in EXPORTERS:
        names += [*each.signs, *each.fields.values(), *each.ruled_columns]
    paths: dict[str, list[str]] = {}
    for path in dict.fromkeys(" ".join(names).split()):
        if "." in path:
            paths.setdefault(path.partition(".")[0], []).append(path)
    return paths


_INNER_PATHS = _inner_paths()
_SIGNS = [(set(plain_names(group)), each) for each in EXPORTERS for group in each.signs]


def unpack(record: Mapping[str, Any], given: Columns) -> Mapping[str, Any]:
    """The record with its inner fields lifted, also those that the user named as `a.b`."""
    for wrapper in _WRAPPERS:
        if isinstance(record.get(wrapper), dict) and _is_only_wrapping(record, given):
            record = record[wrapper] | {key: record[key] for key in record if key != wrapper}
    for envelope in _ENVELOPES:
        if isinstance(record.get(envelope), dict):
            record = {**record[envelope], **record}
    paths = [path for path in vars(given).values() if path and "." in path]
    for key in sorted(record.keys() & _INNER_PATHS.keys()):
        if isinstance(record[key], dict | list):
            paths += _INNER_PATHS[key]
    lifted = {path: value for path in paths if (value := _at(record, path)) is not None}
    return {**lifted, **record} if lifted else record


def _is_only_wrapping(record: Mapping[str, Any], given: Columns) -> bool:
    """A comment may hold its ticket too, but has an id or a body of its own."""
    named = (path for path in vars(given).values() if path)
    return record.keys().isdisjoint(("id", *_BODIES, *(path.split(".")[0] for path in named)))


def _at(value: Any, path: str) -> Any:
    for key in path.split("."):
        if isinstance(value, list):
            value = [item[key] for item in value if isinstance(item, dict) and key in item] or None
        else:
            value = value.get(key) if isinstance(value, Mapping) else None
    return value


def exporter_of(names: Iterable[str]) -> Exporter:
    present = set(map(plain, names))
    return next((exporter for signs, exporter in _SIGNS if signs <= present), ANY_OTHER)


def match_columns(names: Iterable[str], given: Columns, exporter: Exporter | None = None) -> Layout:
    """The fields that these columns hold. A field mapped to "" is left out."""
    present: dict[str, list[str]] = {}
    for name in names:
        present.setdefault(plain(name), []).append(name)
    exporter = exporter or exporter_of(present)
    usual = USUAL_NAMES | dict(exporter.fields)
    asked = {field: name for field, name in given if name is not None}
    taken = {plain(name) for field, name in asked.items() if field != "author"}
    if not present.keys().isdisjoint(("city", "zip", "zipcode", "postcode", "postalcode")):
        taken.add("state")

    def columns(field: str, names: str) -> tuple[str, ...]:
        if field in asked:
            near = present.get(plain(asked[field]), []) if asked[field] else []
            return (asked[field],) if asked[field] in near else tuple(near)
        keys = (key for key in plain_names(names) if key not in taken)
        return tuple(name for key in keys for name in present.get(key, ()))

    if "author" in asked:
        # The usual columns may then speak of somebody else.
        taken.add(plain(asked["author"]))
        usual |= {"author_name": "", "account": ""}
    layout = {field: columns(field, names) for field, names in usual.items()}
    # Beside a title, a column called "summary" is no second title.
    layout["title"] = layout["title"][:1] + tuple(
        name for name in layout["title"][1:] if plain(name) != "summary"
    )
    if exporter is ANY_OTHER and (layout["role"] or layout["private"]):
        # Each row is then one comment, and a description is the ticket's, repeated.
        layout["text"] = columns("text", f"{_COMMENT_NAMES} {usual['text']}")
        layout["ticket_id"] = columns(
            "ticket_id", f"{usual['ticket_id']} conversation_id thread_id"
        )
    return {field: found for field, found in layout.items() if found}


def lists_things(names: Iterable[str], layout: Layout) -> bool:
    """As an export's labels and groups are listed beside its tickets."""
    described = list(map(plain, layout["text"])) == ["description"]
    return described and "name" in map(plain, names) and not layout.keys() & {"title", "author"}


def find_columns(names: Iterable[str], given: Columns, place: str) -> Layout:
    """As `match_columns`, but the body and every column that the user named must be there."""
    names = [name for name in names if name.strip()]
    layout = match_columns(names, given)
    shown = [name[:60] for name in names[:100] if not name.startswith(PAGE)]
    for field, name in given:
        if name and field not in layout:
            raise NoMessages(f"{place}: no column '{name}'. {suggest(name, shown)}")
    if "text" not in layout:
        found = ", ".join(f"'{name}'" for name in shown)
        raise NoMessages(
            f"{place}: no column such as 'text', 'body' or 'description' among {found}. "
            "Name the body's column with --text-column (source.columns.text), "
            "and keep the column names at the top of a table."
        )
    return layout
