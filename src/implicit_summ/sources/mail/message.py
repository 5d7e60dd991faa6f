"""One mail, from its headers and body to a `Message`."""

import re

from implicit_summ.core.message import Message, Unreadable
from implicit_summ.sources.files.limits import MAX_MESSAGE_BYTES, MAX_TEXT_CHARACTERS, TOO_LONG
from implicit_summ.sources.mail.mime import Mail, OverLimit
from implicit_summ.sources.mail.people import Header, recipients, sender
from implicit_summ.text.cleaning import one_line
from implicit_summ.text.dates import mail_date
from implicit_summ.text.quotes import split_body

TOO_LARGE = f"the mail is over the limit of {MAX_MESSAGE_BYTES // 2**20} MB"

_MESSAGE_ID = re.compile(r"<[^<>]{1,1000}>")
_ROBOT = re.compile(r"(?:.*[._+-])?(?:no-?reply|do[._-]?not[._-]?reply|mailer-daemon|postmaster)\b")


def parse_mail(raw: bytes, spare_id: str, place: str, encoding: str) -> Message | Unreadable:
    if len(raw) > MAX_MESSAGE_BYTES:
        return Unreadable(place, TOO_LARGE)
    try:
        mail = Mail(raw, encoding)
        body = mail.body()
    except OverLimit as error:
        return Unreadable(place, str(error))
    except (ValueError, TypeError):
        return Unreadable(place, "the mail's MIME structure is broken")
    if not mail.has_headers():
        return Unreadable(place, "not a mail: it has no headers")
    return mail_message(mail.header, body, spare_id, place)


def mail_message(header: Header, body: str, spare_id: str, place: str) -> Message | Unreadable:
    if len(body) > MAX_TEXT_CHARACTERS:
        return Unreadable(place, f"the text is {TOO_LONG}")
    parts = split_body(body)
    ancestors = _ids(header("references"))
    answered = header("in-reply-to")
    # Older programs write "Message from Ann <ann@example.com> of ..." before the id.
    parents = _ids(answered)[:: 1 if answered.startswith("<") else -1] or ancestors[-1:]
    author, name = sender(header)
    return Message(
        id=next(iter(_ids(header("message-id"))), spare_id),
        parent_id=next(iter(parents), None),
        ancestor_ids=tuple(ancestors),
        author=author,
        author_name=name,
        to=recipients(header("to")),
        cc=recipients(header("cc")),
        date=mail_date(header("date")),
        title=one_line(header("subject")),
        text=parts.own,
        quoted=parts.quoted,
        inline_quotes=parts.inline_quotes,
        forwarded=parts.forwarded,
        uncut=parts.uncut,
        parent_text=parts.parent_text,
        parent_title=parts.parent_title,
        parent_author=parts.parent_author,
        automatic=_is_automatic(header, author or ""),
    )


def _ids(value: str) -> list[str]:
    # A long id may have been folded, which puts a space into it.
    found = [each.replace(" ", "") for each in _MESSAGE_ID.findall(value)]
    return found or ([f"<{value}>"] if value and " " not in value and value != "<>" else [])


def _is_automatic(header: Header, author: str) -> bool:
    # Discussion lists mark people's mail as bulk too, but they say where to post.
    precedence = header("precedence").lower()
    return bool(
        header("auto-submitted").lower() not in ("", "no")
        or header("x-autoreply")
        or header("content-type").lower().startswith("multipart/report")
        or precedence in ("junk", "auto_reply")
        or (precedence == "bulk" and not header("list-post"))
        or _ROBOT.match(author.partition("@")[0])
    )
