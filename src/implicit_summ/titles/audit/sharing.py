"""How many messages have the same title, or the same but for a number or a name."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator

from implicit_summ.titles.audit.terms import title_words

_NUMBERS = re.compile(r"(?<!\S)(?:[^\s\d]*+\d\S*+ ?)++")
_DIGIT = re.compile(r"\d")
_SLOT_WORDS, _FIXED_WORDS = 3, 2
# People begin many titles alike, so a frame of words must be common to be a program's.
_FRAME_USES, _FRAME_SHARE = 10, 0.01
# "TIFU by" also begins long titles, so it is a convention. "Chat with" has only a name after it.
_FILLED_BRIEFLY = 0.8


class Sharing:
    """An owner stands for a body: its copies are one message."""

    def __init__(self, titles: Iterable[str], owners: Iterable[Hashable]) -> None:
        self._same: dict[str, set[Hashable]] = defaultdict(set)
        for title, owner in zip(titles, owners, strict=True):
            self._same[_shape(title)].add(owner)
        self.titles = sum(map(len, self._same.values()))
        frames = Counter(frame for shape in self._same for frame in _frames(shape))
        fewest = max(_FRAME_USES, self.titles * _FRAME_SHARE)
        self._frames = {
            frame
            for frame, count in frames.items()
            if count >= fewest and count >= _FILLED_BRIEFLY * self._framed(frame)
        }
        self._alike: dict[str, set[str]] = defaultdict(set)
        for shape in self._same:
            for pattern in self._patterns(shape):
                self._alike[pattern].add(shape)

    def of(self, title: str, owner: Hashable) -> tuple[int, int]:
        """The messages with this title, and the titles of its pattern. Both count this one."""
        shape = _shape(title)
        owners = self._same.get(shape, ())
        alike = [self._alike.get(pattern, ()) for pattern in self._patterns(shape)]
        return (
            len(owners) + (owner not in owners),
            max((len(shapes) + (shape not in shapes) for shapes in alike), default=1),
        )

    def _patterns(self, shape: str) -> list[str]:
        numbered, count = _NUMBERS.subn("# ", shape) if _DIGIT.search(shape) else (shape, 0)
        framed = (
            [frame for frame in _frames(shape) if frame in self._frames] if self._frames else []
        )
        return [numbered, *framed] if count else framed

    def _framed(self, frame: str) -> int:
        start, _, end = frame.partition("*")
        return sum(shape.startswith(start) and shape.endswith(end) for shape in self._same)


def _shape(title: str) -> str:
    return " ".join(title_words(title)) or title


def _frames(shape: str) -> Iterator[str]:
    """With a star for its first or last few words, which are at most half of it."""
    words = shape.split()
    for slot in range(1, min(_SLOT_WORDS, len(words) // 2, len(words) - _FIXED_WORDS) + 1):
        yield " ".join(words[:-slot]) + " *"
        yield "* " + " ".join(words[slot:])
