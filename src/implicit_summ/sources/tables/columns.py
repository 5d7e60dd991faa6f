"""Which of a table's columns holds which field of a message."""

import re
from collections import Counter
from collections.abc import Iterable

from implicit_summ.config.source import Columns
from implicit_summ.core.errors import UserError, suggest

# For each field, the table's columns that may hold it, the likeliest first.
Layout = dict[str, tuple[str, ...]]

USUAL_NAMES = {
    "id": "id message_id comment_id issue_key key number sys_id post_id email_id",
    "title": "title subject short_description summary ticket_subject ticket_title issue_title",
    "text": "text body_text plain_body body selftext description_text description "
    "ticket_description issue_description comment_body comment_text message_body message_text "
    "email_body html_body content message comment request question",
    "parent_id": "parent_id in_reply_to reply_to_id",
    "author": "author from sender author_name author_email requester requester_email "
    "requester_name reporter caller caller_id customer_email customer_name from_email user "
    "username created_by opened_by author_id requester_id user_id",
    "date": "date created_at created created_time created_date created_on opened_at opened "
    "sys_created_on sent_at sent timestamp",
    "reply": "reply answer response agent_reply agent_response resolution_notes resolution_note "
    "close_notes solution",
    "resolution": "resolution close_code resolution_code state_reason",
    "status": "status ticket_status issue_status state incident_state",
    "ticket_id": "ticket_id ticket ticket_number ticket_no case_id case_number issue_id "
    "issue_number",
    "role": "role author_role author_type sender_role sender_type user_role user_type incoming "
    "inbound is_agent",
    # Two fields that no option maps: a note's privacy, and a list of comments inside a ticket.
    "privacy": "public is_public private is_private internal",
    "comments": "comments conversations replies",
}
# Jira's parent is an epic, and a row is a whole issue.
_JIRA_FALSE_FRIENDS = {"parentid", "issueid"}


def plain(name: str) -> str:
    """A name without its case, spacing and punctuation."""
    return re.sub(r"[\W_]+", "", name).casefold() or name.strip()


def distinct(names: Iterable[str]) -> list[str]:
    """The names, with each repeated one numbered: Comment, Comment.1."""
    names = list(names)
    taken, repeats, found = set(names), Counter[str](), []
    for name in names:
        new = name
        while repeats[name] and new in taken:
            new = f"{name}.{repeats[name]}"
            repeats[name] += 1
        repeats[name] = repeats[name] or 1
        taken.add(new)
        found.append(new)
    return found


def is_jira(names: Iterable[str]) -> bool:
    return "issuekey" in map(plain, names)


def match_columns(names: Iterable[str], given: Columns) -> Layout:
    """The fields that these columns hold. A field mapped to "" is left out."""
    present: dict[str, list[str]] = {}
    for name in names:
        present.setdefault(plain(name), []).append(name)
    asked = {field: name for field, name in given if name is not None}
    taken = {plain(name) for name in asked.values()}
    if is_jira(present):
        taken |= _JIRA_FALSE_FRIENDS

    def columns(field: str, usual: str) -> tuple[str, ...]:
        if field in asked:
            near = present.get(plain(asked[field]), []) if asked[field] else []
            return (asked[field],) if asked[field] in near else tuple(near)
        keys = dict.fromkeys(usual.replace("_", "").split())
        return tuple(name for key in keys if key not in taken for name in present.get(key, ()))

    layout = {field: columns(field, usual) for field, usual in USUAL_NAMES.items()}
    if layout["role"]:
        # Each row is then one comment, and a description is the ticket's, repeated.
        layout["text"] = columns("text", f"comment_body comment_text comment {USUAL_NAMES['text']}")
        layout["ticket_id"] = columns(
            "ticket_id", f"{USUAL_NAMES['ticket_id']} conversation_id thread_id"
        )
    return {field: found for field, found in layout.items() if found}


def find_columns(names: Iterable[str], given: Columns, place: str) -> Layout:
    """As `match_columns`, but the body and every column that the user named must be there."""
    names = [name for name in names if name.strip()]
    layout = match_columns(names, given)
    for field, name in given:
        if name and field not in layout:
            raise UserError(f"{place}: no column '{name}'. {suggest(name, _shown(names))}")
    if "text" not in layout:
        found = ", ".join(f"'{name}'" for name in _shown(names))
        raise UserError(
            f"{place}: no column such as 'text', 'body' or 'description' among {found}. "
            "Name the body's column with --text-column (source.columns.text), "
            "and keep the column names at the top of a table."
        )
    return layout


def _shown(names: list[str]) -> list[str]:
    return [name[:60] for name in names[:100]]
