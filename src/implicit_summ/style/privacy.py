"""Keeping addresses and user names out of a saved model."""

import hashlib
from collections.abc import Iterable

from implicit_summ.text.words import words


def pseudonym(author: str, salt: str) -> str:
    return hashlib.blake2b(author.encode(), digest_size=12, key=salt.encode()).hexdigest()


class Names:
    """The authors' user names, and the parts of their addresses before the @."""

    def __init__(self, authors: Iterable[str]) -> None:
        self._names = {tuple(words(author.partition("@")[0])) for author in authors}
        self._sizes = {len(name) for name in self._names} - {0}

    def occur_in(self, title: str) -> bool:
        """Anyone's address counts too."""
        own = words(title)
        runs = (tuple(own[at : at + size]) for size in self._sizes for at in range(len(own)))
        return "@" in title.replace(" @ ", "") or not self._names.isdisjoint(runs)
