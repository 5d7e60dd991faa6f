"""One mail, from its headers and body to a `Message`."""

import re
from collections.abc import Collection
from hashlib import blake2b

from implicit_summ.config.source import SourceParameters
from implicit_summ.core.message import Message, Unreadable
from implicit_summ.sources.files.limits import MAX_MESSAGE_BYTES, MAX_TEXT_CHARACTERS, TOO_LONG
from implicit_summ.sources.files.location import Location
from implicit_summ.sources.mail.automatic import is_automatic, reads_as_newsletter
from implicit_summ.sources.mail.marks import KINDS, NO_MARKS, LeftOut, Marks, left_out, of_headers
from implicit_summ.sources.mail.mime import Body, Mail
from implicit_summ.sources.mail.parts import OverLimit
from implicit_summ.sources.mail.people import Header, recipient_names, recipients, sender
from implicit_summ.sources.unread import warn
from implicit_summ.text.cleaning import one_line
from implicit_summ.text.dates import mail_date
from implicit_summ.text.quotes import split_body
from implicit_summ.text.subjects import base_subject

Outcome = Message | Unreadable | LeftOut

TOO_LARGE = f"the mail is over the limit of {MAX_MESSAGE_BYTES // 2**20} MB"
# Starts the ancestor that stands for the conversation which Gmail or Outlook put a mail in.
CONVERSATION = "thread:"

_MESSAGE_ID = re.compile(r"<[^<>]{1,1000}>")
# The first 22 bytes of a Thread-Index are the conversation's, and fill this much of its base64.
_INDEX_START = 29


def included(file: Location, source: SourceParameters) -> Collection[str]:
    """For a file of one mail: if the user named it, it is read whatever it is."""
    return source.include if file.found else KINDS


def parse_mail(
    raw: bytes,
    spare_id: str,
    place: str,
    encoding: str,
    marks: Marks = NO_MARKS,
    include: Collection[str] = (),
) -> Outcome:
    """`marks` are those of the mail's folder or file. Its headers may add to them."""
    if left := left_out(marks, include):
        return left
    if len(raw) > MAX_MESSAGE_BYTES:
        return Unreadable(place, TOO_LARGE)
    try:
        mail = Mail(raw, encoding)
        if left := left_out(of_headers(mail.header), include):
            return left
        body = mail.content()
    except OverLimit as error:
        return Unreadable(place, str(error))
    except (ValueError, TypeError):
        return Unreadable(place, "the mail's MIME structure is broken")
    if not mail.has_headers():
        return Unreadable(place, "not a mail: it has no headers")
    return mail_message(mail.header, body, spare_id, place)


def mail_message(header: Header, body: Body, spare_id: str, place: str) -> Message | Unreadable:
    if len(body.text) + sum(map(len, body.attached)) > MAX_TEXT_CHARACTERS:
        return Unreadable(place, f"the text is {TOO_LONG}")
    writer = sender(header)
    parts = split_body(body.text, author_name=writer.name, subject=header("subject"))
    if body.unread:
        warn(place, f"holds {' and '.join(dict.fromkeys(body.unread))}, which cannot be read")
    elif parts.why_no_text:
        warn(place, f"has no text: {parts.why_no_text}")
    passed_on = [
        text for mail in map(split_body, body.attached) for text in (mail.own, mail.forwarded)
    ]
    ancestors = _ids(header("references"))
    answered, to, cc = header("in-reply-to"), header("to"), header("cc")
    # Older programs write "Message from Ann <ann@example.com> of ..." before the id.
    parents = _ids(answered)[:: 1 if answered.startswith("<") else -1] or ancestors[-1:]
    return Message(
        id=next(iter(_ids(header("message-id"))), spare_id),
        parent_id=next(iter(parents), None),
        ancestor_ids=(*_conversation(header), *ancestors),
        author=writer.author,
        author_name=writer.name,
        to=recipients(to),
        cc=recipients(cc),
        recipient_names=recipient_names(to, cc),
        date=mail_date(header("date")),
        title=one_line(header("subject")),
        text=parts.own,
        quoted=parts.quoted,
        inline_quotes=parts.inline_quotes,
        forwarded="\n\n".join(filter(None, [parts.forwarded, *passed_on])),
        uncut=parts.uncut,
        parent_text=parts.parent_text,
        parent_title=parts.parent_title,
        parent_author=parts.parent_author,
        automatic=is_automatic(header, writer)
        or (not parts.quoted and reads_as_newsletter(header, body.text)),
    )


def _ids(value: str) -> list[str]:
    # A long id may have been folded, which puts a space into it.
    found = [each.replace(" ", "") for each in _MESSAGE_ID.findall(value)]
    return found or ([f"<{value}>"] if value and " " not in value and value != "<>" else [])


def _conversation(header: Header) -> list[str]:
    if gmail := header("x-gm-thrid"):
        return [CONVERSATION + gmail]
    if len(index := header("thread-index")) < _INDEX_START:
        return []
    # A template or an old mail that is used again keeps its index, under a new subject.
    key = index[:_INDEX_START] + base_subject(header("subject"))
    return [CONVERSATION + blake2b(key.encode(errors="replace"), digest_size=10).hexdigest()]
