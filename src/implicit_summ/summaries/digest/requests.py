"""Whether an English sentence is a question, a request or a proposal.

A logistic regression on common words and on the ways of asking below. `scripts/fit_requests.py`
fits it to sentences that people marked, and its credit is in the file of weights.
"""

import json
import math
import re
from collections.abc import Container
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import pairwise

WEIGHTS = "requests.json"
# Stands for every word that is not a common one, so that the model holds no name.
_RARE = "_"
_TOKEN = re.compile(r"[a-z]+(?:'[a-z]+)?|\d+|[?!,:]")
_VERBS = """
add advise approve arrange ask attach book bring call cancel change check come complete confirm
contact copy coordinate delete discuss do drop e email enter explain fax feel file fill find fix
follow forward get give go handle have help hold include join keep leave let look mail make mark
meet move note open pass pick plan post prepare print provide put read register remember remind
remove reply respond return review run say schedule see send set share show sign start stop submit
take talk tell think touch try update upload use verify visit work write
"""
_VERB = f"(?:{'|'.join(_VERBS.split())})"
_LEAD = r"(?:(?:also|and|but|so|just|then|now|otherwise|ok|pls|please|kindly) (?:, )?)*"
# These are matched against the tokens, with a space after each.
_WAYS_OF_ASKING = {
    "question mark": r"\? ",
    "question to you": r"\b(?:you|your|we|u) .*\? ",
    "please": r"\b(?:please|pls|plz|kindly) (?!(?:find|note|see|be|accept|excuse) )",
    "order": rf"^{_LEAD}{_VERB} ",
    "order after a clause": rf"[,:] {_LEAD}{_VERB} (?:me|us|it|him|her|them|the|a|this) ",
    "could you": r"\b(?:can|could|would|will|should|shall|may) (?:you|u|we|i|someone|anyone) ",
    "inverted": rf"(?:^|, ){_LEAD}(?:do|does|did|is|are|have|has|was|were) (?:you|we|there|any)",
    "asking word": r"^(?:what|when|where|who|why|how|which|any) ",
    "let us": r"\b(?:let's|lets|let us|how about|why don't (?:you|we)) ",
    "tell me": r"\b(?:let|call|tell|send|give|email|contact|keep|get back to|join) (?:me|us) ",
    "need you": r"\b(?:need|needs|like|want|ask|asking|appreciate|encourage|invite) (?:\S+ ){0,2}"
    r"(?:you|your) ",
    "you should": r"\b(?:you|we) (?:\S+ )?(?:need to|should|must|ought to|have to|might want) ",
    "suggest": r"\b(?:i|we|i'd) (?:\S+ )?(?:suggest|propose|recommend|wonder|wondering) ",
    "like to meet": r"\b(?:like|love|want|need) to (?:\S+ )?(?:meet|talk|discuss|get together|"
    r"schedule|set up|chat|speak|hear|know) ",
    "if you could": r"\bif you (?:could|would|can) ",
    "promise": r"^(?:i|we)(?:'ll| will|'ve| have|'m| am|'re| are) ",
    "link": r"\b(?:link|https?|www|click|unsubscribe) ",
}
_PATTERNS = {f"={name}": re.compile(pattern) for name, pattern in _WAYS_OF_ASKING.items()}
# A longer sentence has shown by then what it is.
_MOST_TOKENS = 60


def tokens_of(sentence: str) -> list[str]:
    return _TOKEN.findall(sentence.lower().replace("’", "'"))


def features(sentence: str, common: Container[str]) -> set[str]:
    tokens = tokens_of(sentence)
    tokens[_MOST_TOKENS - 1 : -1] = []
    joined = " ".join([*tokens, ""])
    known = ["^", *(token if token in common else _RARE for token in tokens), "$"]
    ways = [name for name, pattern in _PATTERNS.items() if pattern.search(joined)]
    return {*known[1:-1], *map(" ".join, pairwise(known)), *ways}


def is_worded_as_request(sentence: str) -> bool:
    """Whether the model has more to go by than a sentence's words, such as "meet" or "discuss"."""
    ways = {name for name in features(sentence, ()) if name[0] == "="}
    return bool(ways - {"=link"}) and "=promise" not in ways


@dataclass(frozen=True)
class RequestModel:
    common: frozenset[str]
    weights: dict[str, float]
    bias: float

    def chance(self, sentence: str) -> float:
        """From one half on, the sentence counts as a request."""
        found = filter(None, map(self.weights.get, features(sentence, self.common)))
        return 1 / (1 + math.exp(-self.bias - math.fsum(found)))


@cache
def request_model() -> RequestModel:
    saved = json.loads((files(__package__) / WEIGHTS).read_text(encoding="utf-8"))
    return RequestModel(frozenset(saved["common"]), saved["weights"], saved["bias"])
