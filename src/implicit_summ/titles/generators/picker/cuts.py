"""Where a sentence may be cut so that a well-formed phrase remains, and what each cut costs.

A cost is the share of its expected score that a phrase forfeits.
"""

import re
from collections.abc import Iterator, Sequence

from implicit_summ.titles.generators.picker.grammar import AFTER_ARTICLE, VERB_LAST, Kind
from implicit_summ.titles.generators.picker.reading import Word

K = Kind
# A phrase's first and last word, and its cost.
Span = tuple[int, int, float]

_SLIGHT, _SOME, _MUCH, _FORCED = 0.03, 0.08, 0.16, 0.6
_LONGEST, _LONGEST_QUOTE = 26, 10

_NOUN_MARKS = (K.ARTICLE, K.DETERMINER)
_PREPOSITIONS = (K.PREPOSITION, K.OF)
_CLAUSE_MARKS = (K.BUT, K.IF, K.THAT, K.HOW)
_OF_A_CLAUSE = (K.AUXILIARY, K.NEGATION, K.PRONOUN)
_NEVER_FIRST = (K.OF, K.AND, K.BUT, K.THAT, K.ADDRESS)
_NEVER_LAST = (*_NOUN_MARKS, *_PREPOSITIONS, K.AND, K.BUT, K.IF, K.THAT, K.ADDRESS)
_END_BEFORE = {K.BUT: _SLIGHT, K.IF: _SLIGHT, K.AND: _SOME, K.THAT: _SOME, K.PREPOSITION: _SOME}
_FIRST_WORD = {K.ARTICLE: _SLIGHT, K.DETERMINER: _SLIGHT, K.PRONOUN: _SOME, K.FILLER: _SOME}
# Chinese puts its "when" and "if" at the end of the clause.
_WHEN = ("时候", "時候", "的话", "的話", "之后", "以后")
# Japanese ends a polite request like this. The fault, which makes the title, is told elsewhere.
_COURTESY = re.compile("いただけ|頂け|ください|下さい|お願い|幸いです|申します")
_PAIRS = dict(zip('([{“「『【《（«"', ')]}”」』】》）»"', strict=True))


def spans(words: Sequence[Word], language: str | None) -> Iterator[Span]:
    """Every phrase that loses no negation. Those cut at any word come too, as a last resort."""
    quoted = _within_quotes(words)
    ends = [_end_cost(words, last, language) for last in range(len(words))]
    denied_after = _denied_after(words)
    for first in range(len(words)):
        start = _start_cost(words, first, language)
        if start is None or (first and quoted[first - 1]) or _denied_before(words, first):
            continue
        start += _FIRST_WORD.get(words[first].kind, 0) * (language != "zh")
        for last, unfinished in _reach(words, first):
            if (end := ends[last]) is not None and denied_after[last] is not None:
                end = _FORCED if quoted[last] else end
                yield first, last, start + end + unfinished + (denied_after[last] or 0)


def _reach(words: Sequence[Word], first: int) -> Iterator[tuple[int, float]]:
    """Each word that a phrase may run to, with the cost of what would be unfinished there."""
    is_object, commas = _is_object(words, first), 0
    # The words of meaning since a clause opened, and whether "if" still waits for its "then".
    content, waits = 0, False
    for last in range(first, min(first + _LONGEST, len(words))):
        word, opens = words[last], last == first or words[last - 1].pause
        # In "the size of the window is wrong", it is not the window that is wrong.
        if word.kind == K.ADDRESS or (is_object and word.kind in _OF_A_CLAUSE):
            return
        if word.kind == K.IF and (last == first or word.unspaced):
            waits = True
        elif opens and word.kind not in (*_PREPOSITIONS, K.AND, K.IF):
            waits = False
        if word.kind in _CLAUSE_MARKS:
            is_object, content = False, 0
        elif opens:
            content = 0
        content += word.kind > K.WISH
        cost = _SLIGHT * commas
        if last < len(words) - 1:
            cost += 2 * _MUCH * (waits or word.core.endswith(_WHEN)) + _MUCH * (content < 2)
        yield last, cost
        if word.pause and is_object:
            return
        commas += word.pause and not waits and not word.unspaced


def _start_cost(words: Sequence[Word], first: int, language: str | None) -> float | None:
    kind = words[first].kind
    if kind in _NEVER_FIRST:
        return 2 * _MUCH if first == 0 and kind != K.ADDRESS else None
    if first == 0:
        return 0.0
    if words[first - 1].pause:
        goes_on = kind in (K.PREPOSITION, K.AUXILIARY) and language != "zh"
        return _SLIGHT + _MUCH * goes_on
    before = words[first - 1]
    if before.kind == K.ARTICLE and words[first].core in AFTER_ARTICLE:
        return None
    # In "this year's plan", "this" tells which year.
    if before.kind == K.DETERMINER and words[first].core.endswith(("'s", "’s")):
        return None
    passed_over = (K.FILLER, K.PRONOUN) if language == "zh" else (K.FILLER, K.ARTICLE)
    skips = before.kind in passed_over and language not in VERB_LAST
    if skips and (cost := _start_cost(words, first - 1, language)) is not None:
        return cost
    if language in (None, "zh", *VERB_LAST):
        return _SLIGHT if language == "zh" and before.kind == K.BUT else None
    if kind == K.HOW:
        return _SLIGHT
    if kind in (K.AUXILIARY, K.PREPOSITION, K.IF) or (kind == K.NEGATION and before.kind > K.THAT):
        return None
    earlier = words[first - 2] if first > 1 and not words[first - 2].pause else None
    if before.kind == K.BUT or before.core == "please":
        return _SLIGHT
    if before.kind in (K.THAT, K.IF):
        # "I found that" introduces a statement, where "the file that" only describes a file.
        return _SLIGHT if earlier and K.PRONOUN <= earlier.kind < K.ADDRESS else None
    if before.kind == K.WISH and language != "en":
        return _SLIGHT
    if before.core == "to" and earlier and earlier.kind in (K.WISH, K.PREPOSITION, K.HOW):
        return _SLIGHT
    if kind in _NOUN_MARKS:
        return _SOME if before.kind not in _NOUN_MARKS else None
    if before.kind == K.AUXILIARY and earlier and earlier.kind == K.PRONOUN:
        return _SOME
    return _MUCH if before.kind in (*_PREPOSITIONS, K.DETERMINER) else None


def _is_object(words: Sequence[Word], first: int) -> bool:
    """Whether the phrase starts after a verb or a preposition, and so is no clause's subject."""
    for word in reversed(words[:first]):
        if word.pause or word.kind in (*_CLAUSE_MARKS, K.WISH):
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
        if word.unspaced and _COURTESY.search(word.core):
            return _FORCED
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


def _denied_after(words: Sequence[Word]) -> list[float | None]:
    """For each last word, the cost of a negation in a later clause. None for one in its own."""
    costs: list[float | None] = []
    cost: float | None = 0.0
    for word in reversed(words):
        if word.pause:
            cost = 0.0 if cost == 0 else _SOME
        costs.append(cost)
        if word.kind == K.NEGATION:
            cost = None
        elif cost is None and word.kind in (K.BUT, K.AND):
            cost = 2 * _MUCH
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
    # A space takes its place, or "open(file" would become one word.
    spaced = "".join(" " if place in lone else mark for place, mark in enumerate(title))
    return " ".join(spaced.split())
