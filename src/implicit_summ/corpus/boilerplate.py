"""Sentences that one sender, or everyone, repeats across unrelated threads.

Repetition alone proves nothing: mail is copied and sent again, and many people report one fault in
the same words. So a repeat counts only as far as the rest of its message is found in no other
thread, and a sentence that many people each write once must also stand where footers do.
"""

import re
from array import array
from collections.abc import Hashable, Iterable
from hashlib import blake2b

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.int64]
Flags = NDArray[np.bool_]

# In bytes of letters. A shorter sentence, such as "Yes, it is", is an answer wherever it stands.
_SHORTEST = 15
# A greeting with a name is not enough to make a message a new one.
_LEAST_NEW = 25
# For one sender: how many threads must hold the sentence, and how much new text they must add up
# to, in whole messages. It takes more to condemn a sentence that has new text after it.
_SENDER_THREADS, _SENDER_WEIGHT, _SENDER_THREADS_IN_TEXT = 3, 1.2, 5
# What this many senders each repeat is the habit of a company or a list.
_SENDERS = 3
# For everyone: the fewest threads, and their share of all, for a footer and for any other place.
_THREADS, _FOOTER_SHARE, _BANNER_SHARE = 8, 0.1, 0.7
_MOSTLY = 0.8

_NOT_LETTERS = re.compile(r"[\W\d_]+")
_FAULT = re.compile(
    r"\b(?:error(?!s\b)(?<!in error)|exception|fail\w*|crash\w*|cannot|can't|unable|broken|denied"
    r"|refused|expired|timed out|(?:not|stopped) work\w*|is down|fehler\w*|erreur|errore|erro"
    r"|falla)\b|エラー|できません|错误|无法|失败",
    re.IGNORECASE,
)


class Boilerplate:
    """`add` every message, then ask `holds`. It keeps about 20 bytes a sentence, and no text.

    A message can be boilerplate throughout. A caller that needs something of it should then
    take it as it is.
    """

    def __init__(self) -> None:
        # One entry a sentence.
        self._keys, self._sizes, self._messages = array("q"), array("i"), array("i")
        # One entry a message.
        self._authors, self._threads = array("q"), array("q")
        self._bodies: set[int] = set()
        self._learned: tuple[set[int], set[int], set[int]] | None = None

    def add(self, sentences: Iterable[str], author: str | None, thread: Hashable) -> None:
        """One message's sentences, in order. `thread` is the same for all messages of a thread."""
        letters = [each for each in map(_letters, sentences) if len(each) >= _SHORTEST]
        body = _hash(b"".join(letters))
        if not letters or body in self._bodies:
            return
        self._bodies.add(body)
        self._keys.extend(map(_hash, letters))
        self._sizes.extend(map(len, letters))
        self._messages.extend([len(self._authors)] * len(letters))
        self._authors.append(_author_key(author))
        self._threads.append(_hash(repr(thread).encode()))
        self._learned = None

    def holds(self, sentence: str, author: str | None) -> bool:
        if self._learned is None:
            self._learned = self._learn()
        senders_footers, senders_habits, everyones = self._learned
        key = _hash(_letters(sentence))
        signed = key ^ _author_key(author)
        if signed in senders_footers:
            return True
        return (key in everyones or signed in senders_habits) and not _FAULT.search(sentence)

    def _learn(self) -> tuple[set[int], set[int], set[int]]:
        if not self._keys:
            return set(), set(), set()
        keys, messages = np.array(self._keys), np.array(self._messages)
        authors, threads = np.array(self._authors)[messages], np.array(self._threads)[messages]
        repeated = _in_several_threads(keys, threads)
        sizes = np.array(self._sizes)
        new = np.bincount(messages, sizes * ~repeated)
        weights = (new / np.bincount(messages, sizes))[messages]
        last_new = np.zeros(len(new), dtype=np.int64)
        np.maximum.at(last_new, messages[~repeated], np.flatnonzero(~repeated))
        trailing = np.arange(len(keys)) > last_new[messages]

        def tally(groups: Numbers, rows: Flags) -> tuple[Numbers, Numbers, Numbers, Flags]:
            """Each group, a row of it, its threads (0 if too little is new), and if it trails."""
            places = np.flatnonzero(rows & repeated & (new >= _LEAST_NEW)[messages])
            places = places[np.unique(groups[places] ^ threads[places], return_index=True)[1]]
            found, first, group, count = np.unique(
                groups[places], return_index=True, return_inverse=True, return_counts=True
            )
            heavy = np.bincount(group, weights[places]) >= _SENDER_WEIGHT
            footer = np.bincount(group, trailing[places]) >= _MOSTLY * count
            return found, places[first], count * heavy, footer

        signed, rows, count, footer = tally(keys ^ authors, authors != 0)
        footers = (count >= _SENDER_THREADS) & footer
        habits = footers | (count >= _SENDER_THREADS_IN_TEXT)
        shared, senders = np.unique(keys[rows[habits]], return_counts=True)
        common, _, count, footer = tally(keys, repeated)
        least = np.where(footer, _FOOTER_SHARE, _BANNER_SHARE) * len(set(self._threads))
        everyones = [*shared[senders >= _SENDERS], *common[count >= np.maximum(least, _THREADS)]]
        return set(signed[footers].tolist()), set(signed[habits].tolist()), set(map(int, everyones))


def _in_several_threads(keys: Numbers, threads: Numbers) -> Flags:
    once_a_thread = np.unique(keys ^ threads, return_index=True)[1]
    found, count = np.unique(keys[once_a_thread], return_counts=True)
    return np.isin(keys, found[count > 1])


def _letters(sentence: str) -> bytes:
    """What stays the same when the numbers, the case or the wrapping change."""
    return _NOT_LETTERS.sub("", sentence.lower()).encode(errors="replace")


def _author_key(author: str | None) -> int:
    return _hash(b"\0" + author.encode(errors="replace")) if author else 0


def _hash(data: bytes) -> int:
    return int.from_bytes(blake2b(data, digest_size=8).digest(), signed=True)
