"""How much a sentence is worth to its thread's summary.

A linear model with no word in it. `scripts/fit_worth.py` fits it to threads that people summarised.
"""

import json
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from operator import mul

from implicit_summ.core.message import CUSTOMER
from implicit_summ.summaries.digest.acts import Act
from implicit_summ.summaries.digest.turns import Statement, Turn, stems_of
from implicit_summ.text.words import words

WEIGHTS = "worth.json"
# What only the replies can tell.
FROM_REPLIES = ("quoted", "echo", "replies", "spread", "answers quote")
_ME = frozenset(words("i me my m ve ll d we our us"))
_YOU = frozenset(words("you your u"))
_REGRET = frozenset(words("sorry apologies apologize apologise thanks thank appreciate glad hear"))
_GLUE = frozenset(words("the that to and is a of be"))
_OPINION = frozenset(words("think propose suggest should agree disagree believe prefer because"))


def note_worth(turns: Sequence[Turn], title: str) -> None:
    weights, titled = saved_weights(), stems_of(words(title))
    for statement, found in features(turns, title):
        statement.on_title = len(statement.stems & titled) / (len(titled) + 1)
        statement.worth = math.exp(sum(map(mul, map(weights.__getitem__, found), found.values())))


@cache
def saved_weights() -> dict[str, float]:
    return dict(json.loads((files(__package__) / WEIGHTS).read_text(encoding="utf-8"))["weights"])


def features(turns: Sequence[Turn], title: str) -> Iterator[tuple[Statement, dict[str, float]]]:
    titled = stems_of(words(title))
    in_turns = Counter(stem for turn in turns for stem in turn.stems)
    heard: set[str] = set()
    for turn in turns:
        in_message = Counter(stem for each in turn.statements for stem in each.stems)
        answers = {start for start, _ in turn.message.inline_quotes}
        of_turn = {
            "opens thread": turn is turns[0],
            "ends thread": turn is turns[-1],
            "new speaker": turn.speaker not in heard,
            "lateness": math.log1p(turn.place),
            "customer": turn.message.role == CUSTOMER,
            "sentences": math.log1p(len(turn.statements)),
            "replies": math.log1p(len(turn.replies)),
        }
        heard.add(turn.speaker)
        for place, each in enumerate(turn.statements):
            stems, text = len(each.stems) + 2, each.text
            size = len(each.words) + 2
            yield (
                each,
                of_turn
                | {
                    "first": place == 0,
                    "last": place == len(turn.statements) - 1,
                    "depth": math.log1p(place),
                    "length": math.log(size),
                    "short": each.size < 5,
                    "telling": stems / size,
                    "title": len(each.stems & titled) / stems,
                    "repeated": sum(in_message[stem] > 1 for stem in each.stems) / stems,
                    "spread": math.fsum(math.log(in_turns[stem]) for stem in each.stems) / stems,
                    "quoted": bool(each.quoted_by),
                    "echo": each.echo,
                    "answers quote": each.start in answers,
                    "asks": each.act is Act.ASK,
                    "suggests": each.act is Act.SUGGEST,
                    "courtesy": each.act is Act.COURTESY,
                    "settles": each.firmness > 0,
                    "me": sum(map(_ME.__contains__, each.words)) / size,
                    "you": sum(map(_YOU.__contains__, each.words)) / size,
                    "glue": len(_GLUE.intersection(each.words)) / size,
                    "regret": not _REGRET.isdisjoint(each.words),
                    "opinion": not _OPINION.isdisjoint(each.words),
                    "leans back": each.leans_on is not None,
                    "leads on": text.endswith(":"),
                    "unended": text[-1].isalnum(),
                    "lower case": text[0].islower(),
                    "listed": each.listed,
                    "link": "://" in text,
                    "signs": 1 - sum(map(len, each.words)) / (len(text) - each.size + 1),
                    "figures": (len(each.words) - sum(map(str.isalpha, each.words))) / size,
                },
            )
