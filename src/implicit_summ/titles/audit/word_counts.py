"""How many of the user's messages hold each word, and so how much a title tells."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from implicit_summ.text.pleas import beyond_pleas, is_small, without_unspaced_pleas
from implicit_summ.text.words import word_count
from implicit_summ.titles.appropriateness.lexicon import Words
from implicit_summ.titles.audit.terms import shared_pairs, title_terms

_MAX_WORDS = 60_000
# A few messages say little of how common a word is. It is as if so many more held none of them.
_UNSEEN_MESSAGES = 100
# An order's number leads to one message, and still tells a reader little.
_ALL_NUMBERS, _SMALL_WORD = 0.4, 0.2


@dataclass(frozen=True)
class WordCounts:
    """For each word the bodies and the titles that hold it, of so many `messages`.

    The words are in alphabetical order, and none is of one message alone: no passage shows.
    """

    counts: dict[str, list[int]]
    messages: int

    @classmethod
    def of(
        cls, bodies: Sequence[Words], titles: Sequence[Words], unspaced: Sequence[str] = ()
    ) -> "WordCounts":
        """`unspaced` are the bodies whose pairs of characters count as words too."""
        in_bodies = Counter(shared_pairs(unspaced))
        in_titles: Counter[str] = Counter()
        in_messages: Counter[str] = Counter()
        for body, title in zip(map(set, bodies), map(set, titles), strict=True):
            in_bodies.update(body)
            in_titles.update(title)
            in_messages.update(title - body)
        in_messages.update(in_bodies)
        known = sorted(word for word, count in in_messages.items() if count > 1)
        if len(known) > _MAX_WORDS:
            known = sorted(sorted(known, key=in_messages.__getitem__, reverse=True)[:_MAX_WORDS])
        return cls({word: [in_bodies[word], in_titles[word]] for word in known}, len(titles))

    def rarity(self, word: str) -> float:
        """From 0 for a word of every message, to 1 for a word that leads to a single one."""
        holders = max(self.counts.get(word, [1]))
        return 1 - math.log(holders) / math.log(self.messages + _UNSEEN_MESSAGES)

    def commonest(self, title: str) -> float:
        """The least rarity among its words. In a script with no spaces, those are the pairs."""
        terms = (term for term in title_terms(title) if len(term) > 1 or word_count([term]) == 1)
        return min(map(self.rarity, terms), default=0)

    def telling(self, title: str) -> dict[str, float]:
        """What each of its words tells, by rarity. Those of a plea are left out."""
        terms = beyond_pleas(title_terms(without_unspaced_pleas(title)))
        numbers = {term for term in terms if term.isdigit()}
        told = {}
        for term in terms:
            if term in numbers:
                told[term] = self.rarity(term) * _ALL_NUMBERS / len(numbers)
            elif term.isascii() or word_count([term]) == 1:
                told[term] = min(self.rarity(term), _SMALL_WORD if is_small(term) else 1)
            else:
                # In a script with no spaces the pairs count, and each character is in two of them.
                told[term] = self.rarity(term) / 2 if len(term) > 1 else 0
        return told
