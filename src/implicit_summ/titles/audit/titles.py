"""The titles and bodies that an audit judges."""

from collections import Counter
from collections.abc import Sequence

import pandas as pd

from implicit_summ.core.message import Message
from implicit_summ.text.cleaning import one_line
from implicit_summ.text.subjects import (
    base_subject,
    is_forward,
    is_reply,
    without_list_tags,
    without_marks,
)
from implicit_summ.text.words import has_words

_COMMON_TAG_SHARE, _COMMON_TAG_USES = 0.25, 10


def titles_table(messages: Sequence[Message]) -> pd.DataFrame:
    """A row for each message. `title` is without marks such as "Re:", and `given` with them."""
    given = list(map(title_of, messages))
    table = pd.DataFrame(
        {
            "id": [message.id for message in messages],
            "given": given,
            "title": _without_common_tags([without_marks(one_line(title)) for title in given]),
            "text": list(map(body_of, messages)),
        },
        # As objects, these stay the messages' own strings and are not copied.
        dtype=object,
    )
    titles = dict(zip(table["id"], given, strict=True))
    replies = [_is_untitled_reply(message, titles) for message in messages]
    flags = {
        "empty_title": [not title for title in table["title"]],
        "empty_body": [not has_words(text) for text in table["text"]],
        "copied": [
            is_reply(title) or is_forward(title) or (reply and bool(title))
            for title, reply in zip(given, replies, strict=True)
        ],
        "untitled_reply": replies,
    }
    return table.assign(**{name: pd.Series(own, dtype=bool) for name, own in flags.items()})


def judged(table: pd.DataFrame) -> pd.DataFrame:
    return table[~(table["empty_title"] | table["empty_body"])]


def training_pairs(table: pd.DataFrame) -> pd.DataFrame:
    """A reply's subject was written for another body, so it teaches nothing."""
    pairs = judged(table)
    pairs = pairs[~pairs["copied"]]
    return pairs.assign(thread=pairs["text"])


def title_of(message: Message) -> str:
    """As it was written: in a title, a tag can be what the message is about."""
    return message.marked_title or message.title


def _without_common_tags(titles: list[str]) -> list[str]:
    """A list's tag says nothing, but a ticket's "[VPN]" does."""
    bare = list(map(without_list_tags, titles))
    tags = [title.removesuffix(rest).strip() for title, rest in zip(titles, bare, strict=True)]
    fewest = max(len(titles) * _COMMON_TAG_SHARE, _COMMON_TAG_USES)
    common = {tag for tag, count in Counter(tags).items() if count >= fewest}
    return [
        rest if tag in common else title
        for title, rest, tag in zip(titles, bare, tags, strict=True)
    ]


def body_of(message: Message) -> str:
    """A forward with no note is about what it forwards."""
    return message.text or message.parent_text or message.quoted or message.uncut


def _is_untitled_reply(message: Message, titles: dict[str, str]) -> bool:
    """A comment has no place for a title, and a thread's subject is judged at its start."""
    links = {message.parent_id or "", *message.ancestor_ids} - {message.id}
    earlier = [titles[link] for link in links if link in titles]
    title = title_of(message).strip()
    # List archives take the "Re:" off.
    return any(
        not title or is_reply(title) or base_subject(title) == base_subject(other)
        for other in earlier
    )
