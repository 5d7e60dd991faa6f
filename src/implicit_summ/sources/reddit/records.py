"""From Reddit's own records to messages: Pushshift-style dumps, the TIFU file and the API."""

import html
import re
from collections.abc import Collection, Mapping
from datetime import UTC, datetime
from typing import Any

from implicit_summ.core.message import Labels, Message, Unreadable
from implicit_summ.sources.reddit.markdown import as_shown, split_quotes
from implicit_summ.text.cleaning import encodable
from implicit_summ.text.tldr import split_tldr

_POST_KEYS = {"id", "title", "selftext"}
_TIFU_KEYS = {"id", "selftext_without_tldr"}
# Other exports have `id`, `body` and `parent_id` too, so a comment needs two of Reddit's names.
_COMMENT_SIGNS = {"link_id", "subreddit", "created_utc", "parent_id"}
# All that is read of a record.
KEYS = (
    *("id", "link_id", "parent_id", "author", "created_utc", "title", "trimmed_title"),
    *("selftext", "body", "selftext_without_tldr", "tldr"),
)

_GONE = re.compile(r"\[ ?(?:deleted|removed)(?: by [a-z]+)? ?\]", re.IGNORECASE)
_KIND = re.compile(r"t[13]_")
# Only whole entities: `html.unescape` alone would make "&copy=1" in an address a copyright sign.
_ENTITY = re.compile(r"&(?:amp;)?(#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[a-zA-Z][a-zA-Z0-9]{1,30});")
_BOT = re.compile(
    r"(?:^|[^\w ] ?|\bboop |\bbloop )i(?: a|['’])m (?:just |only )?a bot\b(?!['’-])",
    re.IGNORECASE,
)


def recognises(keys: Collection[str]) -> bool:
    """Whether a record or table with these names holds Reddit's posts or comments."""
    names = set(keys)
    comments = {"id", "body"} <= names and len(names & _COMMENT_SIGNS) >= 2
    return comments or names >= _POST_KEYS or names >= _TIFU_KEYS


def record_message(record: Mapping[str, Any], place: str) -> Message | Unreadable:
    """A post or comment. Any value may come as a string, as it does from a CSV file."""
    if not _cell(record, "id").strip():
        return Unreadable(place, "it has no id")
    # A table of both kinds has every column in every row, so the values must tell.
    if _cell(record, "link_id") or _cell(record, "parent_id"):
        return _comment(record)
    if _cell(record, "title") or _cell(record, "selftext") or "selftext_without_tldr" in record:
        return _post(record)
    if "body" in record:
        return _comment(record)
    return Unreadable(place, "it is neither a post nor a comment")


def _post(record: Mapping[str, Any]) -> Message:
    # The TIFU file comes with its own split, which is the one that published figures use.
    given = _body(record, "tldr")
    ready = given and record.get("selftext_without_tldr") is not None
    whole = _body(record, "selftext") or _body(record, "body")
    story = _body(record, "selftext_without_tldr") if ready or not whole else whole
    text, found = split_tldr(story)
    if not ready:
        text, found = as_shown(text), found and as_shown(found)
    summary = given or found
    return Message(
        id=_cell(record, "id"),
        text=text,
        title=_unescape(_cell(record, "title") or _cell(record, "trimmed_title")).strip(),
        author=_author(record),
        date=_date(_cell(record, "created_utc")),
        automatic=_automatic(record, whole),
        labels=Labels(summaries=(summary,) if summary else ()),
    )


def _comment(record: Mapping[str, Any]) -> Message:
    identifier = _cell(record, "id")
    text, quoted = split_quotes(_body(record, "body"))
    post, parent = _cell(record, "link_id"), _cell(record, "parent_id")
    # An export that keeps the kind on its own ids needs it on the links too.
    if not _KIND.match(identifier):
        post, parent = bare_id(post), bare_id(parent)
    return Message(
        id=identifier,
        text=as_shown(text),
        parent_id=parent or post or None,
        ancestor_ids=(post,) if post else (),
        author=_author(record),
        date=_date(_cell(record, "created_utc")),
        quoted=as_shown(quoted),
        automatic=_automatic(record, text),
    )


def bare_id(name: str) -> str:
    """The id in a full name, which starts with "t3_" for a post and "t1_" for a comment."""
    return name[3:] if _KIND.match(name) else name


def _cell(record: Mapping[str, Any], key: str) -> str:
    value = record.get(key)
    return "" if value is None else encodable(str(value))


def _body(record: Mapping[str, Any], key: str) -> str:
    text = _unescape(_cell(record, key)).replace("\r\n", "\n")
    # Reddit's editor fills an empty paragraph with a zero-width space.
    text = text.replace("\u200b", "").strip()
    return "" if _GONE.fullmatch(text) else text


def _unescape(text: str) -> str:
    """Reddit escapes the Markdown, which may hold entities of its own: "&amp;nbsp;"."""

    def character(entity: re.Match[str]) -> str:
        return html.unescape(f"&{entity[1]};")

    return _ENTITY.sub(character, text)


def _author(record: Mapping[str, Any]) -> str | None:
    name = _cell(record, "author").strip()
    return None if not name or _GONE.fullmatch(name) else name


def _automatic(record: Mapping[str, Any], text: str) -> bool:
    if _cell(record, "author").casefold() == "automoderator":
        return True
    # Bots declare themselves in a sentence of their own, often in superscript: "^I ^am ^a ^bot".
    if "bot" not in text.lower():
        return False
    lines = re.sub(r"[\^*_()]", " ", text).split("\n")
    return any(_BOT.search(" ".join(line.split())) for line in lines)


def _date(value: str) -> str | None:
    """Seconds since 1970, or the date that a table library has already made of them."""
    try:
        if re.fullmatch(r"[0-9.]+(?:[eE]\+?[0-9]+)?", value.strip()):
            moment = datetime.fromtimestamp(int(float(value)), UTC)
        else:
            moment = datetime.fromisoformat(value.strip())
        return moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(UTC).isoformat()
    except (ValueError, OverflowError, OSError):
        # As in any other table, a date in an unknown form comes back as it was written.
        return value.strip() or None
