"""What speaks for and against a title being its body's own, as a row of numbers."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.preprocessing import normalize

from implicit_summ.titles.appropriateness.lexicon import Lexicon, Vectors, Words
from implicit_summ.titles.audit.concordance import Concordance, Numbers
from implicit_summ.titles.audit.terms import Body

_BROAD_TOPICS, _EARLY_WORDS, _HIDDEN_LETTERS = 20, 20, 4
# A word of few titles is taken to be in its own body about as often as any other is.
_USUAL_ECHO, _PRIOR_TITLES = 0.5, 3


class Evidence:
    """`echoes` counts, for each word of the lexicon, the titles whose own body holds it too."""

    def __init__(
        self, lexicon: Lexicon, echoes: Numbers, bodies: Sequence[Body], titles: Sequence[Words]
    ) -> None:
        self._bodies, terms = bodies, [body.terms for body in bodies]
        self._concordance = Concordance(terms)
        titles = [title or [""] for title in titles]
        self._words = list(dict.fromkeys(chain.from_iterable(titles)))
        number = {word: place for place, word in enumerate(self._words)}
        self._titles = [[number[word] for word in title] for title in titles]
        self._spans = np.array(list(map(self._concordance.spans, self._words)))
        self._may_hide = np.array([len(word) >= _HIDDEN_LETTERS for word in self._words])
        known = np.array([lexicon.numbers.get(word, -1) for word in self._words])
        in_bodies, in_titles, echoed = (
            np.append(counts, 0)[known] for counts in (lexicon.in_bodies, lexicon.in_titles, echoes)
        )
        self._chance = (in_bodies + 1) / (lexicon.pairs + 2)
        self._rarity = np.log(self._chance) / -np.log(lexicon.pairs + 2)
        self._echo = (echoed + _USUAL_ECHO * _PRIOR_TITLES) / (in_titles + _PRIOR_TITLES)
        # High for a word such as "question", which titles hold more often than bodies do.
        self._title_odds = np.log((in_titles + 1) / (in_bodies + 10))
        self._weighted = lexicon.weighted(terms), lexicon.weighted(titles)
        self._topics = [side @ lexicon.topics for side in self._weighted]
        self._centred = lexicon.centred(self._topics[0])
        self._expected = lexicon.expected(self._weighted[1])

    def of(self, matching: Numbers) -> Vectors:
        """A row for each body. `matching` gives the position of its title."""
        columns: list[NDArray[Any]] = [
            *self._shared_words(matching),
            *self._shared_topics(matching),
        ]
        return np.column_stack(columns).astype(np.float32)

    def _shared_words(self, matching: Numbers) -> list[NDArray[np.float64]]:
        titles = [self._titles[place] for place in matching]
        words, lengths = np.fromiter(chain(*titles), np.int64), np.array(list(map(len, titles)))
        rows, starts = np.repeat(np.arange(len(titles)), lengths), lengths.cumsum() - lengths
        whole, forms = np.hsplit(self._spans[words], 2)
        times, place = self._concordance.find(rows, forms)
        exact, found = self._concordance.find(rows, whole)[0] > 0, times > 0
        phrase = np.append(self._concordance.follows(rows[1:], whole[:-1], forms[1:]), False)
        phrase[starts - 1] = False
        hidden = ~found & self._may_hide[words]
        hidden[hidden] = self._run_together(rows[hidden], words[hidden])
        rarity, chance, echo = self._rarity[words], self._chance[words], self._echo[words]
        size = self._concordance.lengths + 1

        def summed(values: NDArray[Any]) -> NDArray[np.float64]:
            return np.add.reduceat(values, starts, dtype=float)

        early = found / (1 + place / _EARLY_WORDS)
        shares = (exact, found, early, np.log(times.clip(1)), hidden, phrase)
        weights, total = [summed(rarity * share) for share in shares], summed(rarity)
        phrases = phrase * (rarity + np.roll(rarity, -1))
        # A long body holds a word by chance more often than a short one does.
        denser = summed(np.log1p(times / (chance * size[rows] / 100 + 0.01)))
        for_it = summed(exact * np.log(echo / chance).clip(0))
        against = summed(~found * np.log((1 - chance) / (1 - echo)).clip(0))
        odds, hits = self._title_odds[words], summed(found)
        highest = (rarity * found, rarity * ~found, rarity * early, rarity, phrases, odds)
        return [
            *map(np.log1p, (*weights, total, total - weights[1], hits, denser, for_it, against)),
            *(weight / total for weight in weights),
            *(np.maximum.reduceat(values, starts) for values in highest),
            summed(odds * ~found) / (lengths - hits).clip(1),
            *(hits / lengths, denser / lengths, np.log(lengths), np.log(size)),
        ]

    def _run_together(self, rows: Numbers, words: Numbers) -> list[bool]:
        """Such as "PowerPoint" for "power point", and "createTableView" for "TableView"."""
        joined = {row: "".join(self._bodies[row].terms) for row in set(rows.tolist())}
        pairs = zip(rows.tolist(), words.tolist(), strict=True)
        return [self._words[word] in joined[row] for row, word in pairs]

    def _shared_topics(self, matching: Numbers) -> list[Vectors]:
        (bodies, titles), expected = self._topics, self._expected[matching]
        titles = titles[matching]
        usual, sureness = (self._centred * expected).sum(1), np.linalg.norm(expected, axis=1)
        return [
            np.sqrt(self._weighted[0].multiply(self._weighted[1][matching]).sum(1)),
            *(
                (normalize(bodies[:, :count]) * normalize(titles[:, :count])).sum(1)
                for count in (_BROAD_TOPICS, None)
            ),
            *(np.linalg.norm(side, axis=1) for side in (bodies, titles)),
            *(usual, usual / (sureness + 0.01), sureness),
        ]
