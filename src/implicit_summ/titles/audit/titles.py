"""The titles and bodies that an audit judges."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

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
from implicit_summ.titles.audit.terms import Body

_COMMON_TAG_SHARE, _COMMON_TAG_USES = 0.25, 10


def titles_table(messages: Sequence[Message], tags: Collection[str]) -> pd.DataFrame:
    """A row for each message. `title` is without "Re:" and these `tags`, and `given` with them."""
    given, texts = list(map(title_of, messages)), list(map(body_of, messages))
    bodies = {text: Body(text) for text in texts}
    table = pd.DataFrame(
        {
            "id": [message.id for message in messages],
            "given": given,
            "title": [bare_title(title, tags) for title in given],
            "text": texts,
            "body": [bodies[text] for text in texts],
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
    return table.assign(**{name: pd.Series(flag, dtype=bool) for name, flag in flags.items()})


def with_titles(table: pd.DataFrame, titles: Mapping[int, str], tags: set[str]) -> pd.DataFrame:
    """The table's rows at these places, with other titles."""
    rows = table.loc[list(titles)]
    given = pd.Series(list(titles.values()), rows.index, object)
    bare = given.map(lambda title: bare_title(title, tags)).astype(object)
    copied = rows["copied"] & (given == rows["given"])
    return rows.assign(given=given, title=bare, empty_title=bare == "", copied=copied)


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


def common_tags(messages: Sequence[Message]) -> set[str]:
    """A list's tag says nothing, but a ticket's "[VPN]" does."""
    titles = [bare_title(title, ()) for title in map(title_of, messages) if title]
    fewest = max(len(messages) * _COMMON_TAG_SHARE, _COMMON_TAG_USES)
    return {tag for tag, uses in Counter(map(_tags_of, titles)).items() if tag and uses >= fewest}


def bare_title(title: str, tags: Collection[str]) -> str:
    bare = title and without_marks(one_line(title))
    return without_list_tags(bare) if tags and _tags_of(bare) in tags else bare


def _tags_of(title: str) -> str:
    return title.removesuffix(without_list_tags(title)).strip()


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
