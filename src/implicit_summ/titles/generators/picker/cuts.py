"""Where a sentence may be cut so that a well-formed phrase remains, and what each cut costs.

A cost is the share of its expected score that a phrase forfeits.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from implicit_summ.titles.generators.picker.grammar import VERB_LAST, Kind
from implicit_summ.titles.generators.picker.reading import Word

K = Kind
_SLIGHT, _SOME, _MUCH, _FORCED = 0.03, 0.08, 0.16, 0.6
_LONGEST, _LONGEST_QUOTE = 26, 10

_NOUN_MARKS = (K.ARTICLE, K.DETERMINER)
_PREPOSITIONS = (K.PREPOSITION, K.OF)
_CLAUSE_MARKS = (K.BUT, K.IF, K.THAT, K.HOW)
_NEVER_FIRST = (K.OF, K.AND, K.BUT, K.THAT, K.ADDRESS)
_NEVER_LAST = (*_NOUN_MARKS, *_PREPOSITIONS, K.AND, K.BUT, K.IF, K.THAT, K.ADDRESS)
_END_BEFORE = {K.BUT: _SLIGHT, K.IF: _SLIGHT, K.AND: _SOME, K.THAT: _SOME, K.PREPOSITION: _SOME}
_PAIRS = dict(zip('([{“「『【《（«"', ')]}”」』】》）»"', strict=True))


def spans(words: Sequence[Word], language: str | None) -> Iterator[tuple[int, int, float]]:
    """The first and last word of each phrase, with its cost.

    A phrase that is cut anywhere comes too, at a cost that makes it the last resort.
    """
    quoted = _within_quotes(words)
    ends = [_end_cost(words, last, language) for last in range(len(words))]
    ends = [
        _FORCED if inside and cost is not None else cost
        for cost, inside in zip(ends, quoted, strict=True)
    ]
    denied_after = _denied_after(words)
    verbs = [0, *accumulate(word.kind in (K.AUXILIARY, K.NEGATION) for word in words)]
    for first in range(len(words)):
        start = _start_cost(words, first, language)
        if start is None or (first and quoted[first - 1]) or _denied_before(words, first):
            continue
        is_part = first > 0 and not words[first - 1].pause and _is_object(words, first)
        waits = words[first].kind == K.IF
        content = 0
        for last in range(first, min(first + _LONGEST, len(words))):
            word = words[last]
            if word.kind == K.ADDRESS:
                break
            # In "the size of the window is wrong", it is not the window that is wrong.
            if is_part and verbs[last + 1] > verbs[last]:
                break
            if word.kind in _CLAUSE_MARKS:
                is_part, content = False, 0
            content += word.kind > K.WISH
            if (end := ends[last]) is not None:
                cost = start + end + denied_after[last] + _MUCH * waits
                yield first, last, cost + _MUCH * (content < 2 and not word.pause)
            if word.pause:
                if is_part:
                    break
                start += _SLIGHT * (not waits and not word.unspaced)
                waits = False


def _start_cost(words: Sequence[Word], first: int, language: str | None) -> float | None:
    kind = words[first].kind
    opening = first == 0 or words[first - 1].pause
    if kind in _NEVER_FIRST:
        return _MUCH * 2 if first == 0 and kind != K.ADDRESS else None
    if opening:
        return 0.0 if first == 0 else _SLIGHT + _SOME * (kind in (K.PREPOSITION, K.AUXILIARY))
    before = words[first - 1].kind
    if before in (K.FILLER, K.ARTICLE, K.BUT) or (before == K.PRONOUN and language == "zh"):
        cost = _start_cost(words, first - 1, language)
        if cost is not None and before != K.BUT:
            return cost
    if language in VERB_LAST or language is None:
        return None
    if language == "zh":
        return _SLIGHT if before == K.BUT else None
    if kind == K.HOW:
        return _SLIGHT
    if kind in (K.AUXILIARY, K.PREPOSITION, K.IF) or (kind == K.NEGATION and before > K.THAT):
        return None
    if before in (K.BUT, K.THAT, K.IF):
        return _SLIGHT if before == K.BUT else _SOME
    if before == K.WISH and language != "en":
        return _SLIGHT
    if words[first - 1].core == "to" and first > 1 and words[first - 2].kind <= K.WISH:
        return _SLIGHT
    if kind in _NOUN_MARKS:
        return _SOME if before not in _NOUN_MARKS else None
    if before == K.AUXILIARY and first > 1 and words[first - 2].kind == K.PRONOUN:
        return _SOME
    return _MUCH if before in (*_PREPOSITIONS, K.DETERMINER) else None


def _is_object(words: Sequence[Word], first: int) -> bool:
    """Whether the phrase starts within a clause, after its verb or a preposition."""
    for word in reversed(words[:first]):
        if word.pause or word.kind in _CLAUSE_MARKS:
            return False
        if word.kind not in (*_NOUN_MARKS, K.FILLER, K.PRONOUN):
            return words[first].kind != K.HOW
    return False


def _end_cost(words: Sequence[Word], last: int, language: str | None) -> float | None:
    word, is_final = words[last], last == len(words) - 1
    ended = (word.text + word.after).rstrip()[-1]
    # A Chinese sentence may end in 的, and a German one in the first part of its verb.
    if word.kind in _NEVER_LAST and not (
        word.pause and (language == "zh" or (language in VERB_LAST and ended in ".!?"))
    ):
        return None
    if word.pause:
        hangs = word.kind in (K.AUXILIARY, K.FILLER) or ended in ":："
        return _MUCH * hangs + _SLIGHT * (not is_final and language != "zh")
    following = words[last + 1].kind
    if word.kind <= K.WISH:
        return None
    if language is None and not word.unspaced and len(word.core) <= 3:
        return None
    if language in (*VERB_LAST, "zh") and following != K.BUT:
        return _FORCED
    if following == K.OF:
        return 2 * _MUCH
    if words[last + 1].core == "to":
        return _MUCH
    return _END_BEFORE.get(following, _FORCED)


def _denied_before(words: Sequence[Word], first: int) -> bool:
    """Whether a negation that comes earlier may bear on what starts here."""
    for word in reversed(words[:first]):
        if word.pause or word.kind == K.BUT:
            return False
        if word.kind == K.NEGATION:
            return True
    return False


def _denied_after(words: Sequence[Word]) -> list[float]:
    """For each last word, the cost of the negations that follow it and would be lost."""
    costs, cost = [], 0.0
    for word in reversed(words):
        if word.pause:
            cost = min(cost, _SOME)
        costs.append(cost)
        if word.kind == K.NEGATION:
            cost = 1.0
        elif word.kind in (K.BUT, K.IF, K.AND):
            cost = min(cost, 2 * _MUCH)
    return costs[::-1]


def _within_quotes(words: Sequence[Word]) -> list[bool]:
    """For each word, whether a short quotation or bracket is still open after it."""
    inside, opened, closer = [False] * len(words), 0, ""
    for place, word in enumerate(words):
        if word.core == word.text and len(word.after) < 2 and not closer:
            continue
        for mark in word.text + word.after:
            if mark == closer:
                if place - opened <= _LONGEST_QUOTE:
                    inside[opened:place] = [True] * (place - opened)
                closer = ""
            elif not closer and mark in _PAIRS:
                opened, closer = place, _PAIRS[mark]
    return inside


def without_lone_marks(title: str) -> str:
    """Without the brackets and quotation marks whose other half was cut off."""
    waiting: list[int] = []
    lone = set()
    for place, mark in enumerate(title):
        if waiting and mark == _PAIRS[title[waiting[-1]]]:
            waiting.pop()
        elif mark in _PAIRS:
            waiting.append(place)
        elif mark in _PAIRS.values():
            lone.add(place)
    lone.update(waiting)
    return "".join(mark for place, mark in enumerate(title) if place not in lone)
