"""What a corpus puts before its titles by convention, such as "Android:" or "[Rd]"."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from implicit_summ.text.subjects import is_forward, is_reply

_PART = re.compile(
    r"\s{0,3}(?:(?P<tag>\[[^\[\]]{1,40}\]|【[^【】]{1,20}】):?\s{0,3}"
    r"|(?P<topic>[^\s:：\[]{1,25}(?: [^\s:：]{1,20}){0,2}?)(?: ?: |：| [-–] ))"
)
_MOST_PARTS, _FEWEST_USES = 4, 3


class Prefixes:
    def __init__(self, titles: Iterable[str]) -> None:
        self._uses = Counter(_name(part) for title in titles for part in _parts(title))

    def split(self, title: str) -> tuple[str, str]:
        """The prefix to keep, and the rest. A mark such as "Re:" is in neither."""
        prefix, end = "", 0
        for part in _parts(title):
            is_mark = is_reply(part[0]) or is_forward(part[0])
            if not (is_mark or part["tag"] or self._uses[_name(part)] >= _FEWEST_USES):
                break
            prefix, end = prefix + ("" if is_mark else part[0].lstrip()), part.end()
        if prefix.endswith(("]", ":")):
            prefix += " "
        return prefix, title[end:].strip()


def _parts(title: str) -> Iterator[re.Match[str]]:
    end = 0
    for _ in range(_MOST_PARTS):
        # A title may be its prefix alone.
        if not (part := _PART.match(title + " ", end)):
            return
        end = part.end()
        yield part


def _name(part: re.Match[str]) -> str:
    return (part["tag"] or part["topic"]).casefold()
