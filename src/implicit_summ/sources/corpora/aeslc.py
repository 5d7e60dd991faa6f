"""The Annotated Enron Subject Line Corpus (Zhang and Tetreault 2019): one mail to a file."""

import re
from collections.abc import Iterator

from implicit_summ.config.source import SourceParameters
from implicit_summ.core.message import SPLITS, Labels, Message, Unreadable
from implicit_summ.sources.files.location import Location

_MARK = re.compile(r"^@(?:subject|ann\d+)[ \t]*$", re.MULTILINE)


def read(location: Location, source: SourceParameters) -> Iterator[Message | Unreadable]:
    text, *titles = (part.strip() for part in _MARK.split(location.text(source.encoding)))
    if not titles:
        yield Unreadable(location.name, "no @subject line")
        return
    folder = location.path.parent.name
    yield Message(
        id=location.path.stem,
        text=text,
        title=titles[0],
        labels=Labels(folder if folder in SPLITS else None, tuple(filter(None, titles[1:]))),
    )
