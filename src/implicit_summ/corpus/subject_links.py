"""The mail that a reply with no reply headers answers: by subject, people, quotes and time.

benchmarks/threading_by_subject.py measures it.
"""

from typing import NamedTuple

from implicit_summ.core.message import Message
from implicit_summ.corpus.mail_index import Entry, MailIndex, squeezed
from implicit_summ.text.subjects import is_forward, is_reply, without_list_tags

_DAY = 24 * 3600
# How long before a reply its parent may lie: when it is quoted, and when only the people agree.
_QUOTED_WITHIN, _UNQUOTED_WITHIN = 90 * _DAY, 14 * _DAY
# Wrong clocks and time zones can put a quoted mail after its reply.
_CLOCK_ERROR = _DAY
# Pieces of a mail, of so many characters without the spaces, are looked for in a quote.
_PIECE, _SHORTEST_PIECE, _QUOTE_READ = 30, 12, 20_000
# The share of its pieces that makes a mail the parent, and that makes up for doubtful people.
_PARENTS_SHARE, _SURE_SHARE, _SHARE_OF_BEST = 0.1, 0.5, 0.2


class Link(NamedTuple):
    id: str
    # Otherwise it is only known to be an earlier mail of the thread.
    is_parent: bool


def may_answer(message: Message) -> bool:
    """A list's archive takes the "Re:" off, so a quote counts too."""
    if message.parent_id or message.role or message.automatic or is_forward(message.title):
        return False
    return is_reply(message.title) or bool(message.quoted and (message.title or message.to))


def link_by_subject(message: Message, reply: Entry, index: MailIndex) -> Link | None:
    others = [
        each for each in index.near(reply, _QUOTED_WITHIN, _CLOCK_ERROR) if each.id != reply.id
    ]
    # The nearest first, and of two copies the first in the input.
    others.sort(
        key=lambda other: (other.time > reply.time, abs(other.time - reply.time), other.position)
    )
    return _by_quote(message, reply, others) or _by_people(message, reply, others)


def _by_quote(message: Message, reply: Entry, others: list[Entry]) -> Link | None:
    others = [other for other in others if other.text != reply.text]
    if not (others and (quote := squeezed(message.quoted[:_QUOTE_READ]))):
        return None
    found = [(share, other) for other in others if (share := _share_in(quote, other))]
    shares = [pair for pair in found if _may_be_talking(reply, *pair)]
    if not shares:
        return None
    best = max(share for share, _ in shares)
    if parent_text := squeezed(message.parent_text[:_QUOTE_READ]):
        shares = [(_share_in(parent_text, other), other) for _, other in shares]
        share, parent = max(shares, key=lambda pair: pair[0])
        return Link(parent.id, is_parent=share >= _PARENTS_SHARE)
    # The quote may hold older mails too. A stray piece is a signature, or a line of the same code.
    share, latest = next(pair for pair in shares if pair[0] >= best * _SHARE_OF_BEST)
    return Link(latest.id, is_parent=share >= _PARENTS_SHARE)


def _share_in(quote: str, mail: Entry) -> float:
    text = mail.text
    if len(text) < _SHORTEST_PIECE:
        return 0
    starts = range(0, max(len(text) - _PIECE, 0) + 1, _PIECE)
    return sum(text[start : start + _PIECE] in quote for start in starts) / len(starts)


def _by_people(message: Message, reply: Entry, others: list[Entry]) -> Link | None:
    earlier = [other for other in others if _is_shortly_before(other, reply)]
    related = [other for other in earlier if _same_people(reply, other)]
    if related and (reply.subject or related[0].conversation):
        # What a reply quotes is its parent, and that was not found.
        answered = [other for other in related if other.author != reply.author]
        return Link((answered or related)[0].id, is_parent=bool(answered) and not message.quoted)
    # A list's archive names no recipients. Neither does a table of tickets, which has no such ids.
    listed = [other for other in earlier if not other.recipients]
    if reply.recipients or not (listed and reply.subject and reply.id.startswith("<")):
        return None
    tagged = without_list_tags(message.title) != message.title
    if tagged or sum(not other.is_reply for other in listed) == 1:
        return Link(listed[0].id, is_parent=len(listed) == 1 and not message.quoted)
    return None


def _is_shortly_before(other: Entry, reply: Entry) -> bool:
    if other.time == reply.time or not reply.dated:
        return (other.is_reply, other.position) < (True, reply.position)
    return 0 < reply.time - other.time <= _UNQUOTED_WITHIN


def _same_people(reply: Entry, other: Entry) -> bool:
    """Each was written to the other's author, or one writer follows up with the same person.

    To share a recipient is not enough: all customers write to the same desk.
    """
    if reply.conversation and reply.conversation == other.conversation:
        return True
    if reply.author and reply.author == other.author:
        return any(map(other.went_to, reply.recipients.split("\n")))
    return reply.went_to(other.author) and other.went_to(reply.author)


def _may_be_talking(reply: Entry, share: float, other: Entry) -> bool:
    """Strangers who quote one form letter, or one footer, are not."""
    if not (reply.recipients and other.recipients) or _same_people(reply, other):
        return bool(reply.subject) or share >= _SURE_SHARE
    # A colleague may have had the mail through a list, or under another address.
    colleagues = "@" in reply.author and reply.author.split("@")[-1] == other.author.split("@")[-1]
    reached = other.went_to(reply.author) or (colleagues and reply.went_to(other.author))
    return reached and share >= _SURE_SHARE
