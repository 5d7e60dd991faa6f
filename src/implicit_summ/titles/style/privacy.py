"""Keeping addresses and user names out of a saved model."""

import hashlib
import re
from collections.abc import Iterable

from implicit_summ.text.words import words

_ANYONE = re.compile(r"@\S|(?:@|\bat) [\w-]+\.[^\W\d]|\bu/\w", re.IGNORECASE)
_NAME_WORDS = range(1, 9)


def pseudonym(author: str, salt: str) -> str:
    return hashlib.blake2b(author.encode(), digest_size=12, key=salt.encode()).hexdigest()


class Names:
    """The authors' user names, and the parts of their addresses before the @."""

    def __init__(self, authors: Iterable[str]) -> None:
        self._names = {"".join(words(author.partition("@")[0])) for author in authors}

    def absent_from(self, title: str) -> bool:
        """However a name's words are joined. Anyone's address or handle counts too."""
        own = words(title)
        runs = ("".join(own[at : at + n]) for n in _NAME_WORDS for at in range(len(own)))
        return not _ANYONE.search(title) and self._names.isdisjoint(runs)
