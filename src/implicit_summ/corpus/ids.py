"""Ids that are distinct, also where one table uses one twice."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from implicit_summ.core.message import Message


def with_distinct_ids(messages: Iterable[Message]) -> Iterator[Message]:
    """Give another message with a used id the id `ID~2`, and let later replies point to it.

    A Message-ID names one mail everywhere, so it stays.
    """
    contents: dict[str, int] = {}
    uses: Counter[str] = Counter()
    current: dict[str, str] = {}
    for message in messages:
        given, content = message.id, hash((message.title, message.text))
        if not given.startswith("<") and contents.get(given) != content:
            contents[given] = content
            uses[given] += 1
            if uses[given] > 1:
                # Reading several tables gives such ids too.
                while uses[name := f"{given}~{uses[given]}"]:
                    uses[given] += 1
                current[given], uses[name] = name, 1
        if current:
            message = replace(
                message,
                id=current.get(given, given),
                parent_id=message.parent_id and current.get(message.parent_id, message.parent_id),
                ancestor_ids=tuple(current.get(each, each) for each in message.ancestor_ids),
            )
        yield message
