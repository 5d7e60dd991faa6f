"""What the replies did with each sentence: quote it, or take up its words."""

import math
from collections import Counter
from collections.abc import Sequence

from implicit_summ.summaries.digest.turns import Statement, Turn
from implicit_summ.text.words import words

# A quote is traced this far up the thread, by runs of this many words.
_GENERATIONS, _RUN = 4, 3
# Counted into every sentence's weight, so that one echoed word of two is not half of it.
_DAMPING = 2.0


def note_uptake(turns: Sequence[Turn]) -> None:
    """Fill each statement's `quoted_by` and `echo`."""
    for turn in turns:
        for start, quote in turn.message.inline_quotes:
            for statement in _quoted(turn, words(quote)):
                statement.quoted_by.append((turn, start))
        if turn.replies:
            _note_echo(turn)


def _quoted(reply: Turn, quote: list[str]) -> list[Statement]:
    """An answer is to the end of its quote, so of a long one only the last two sentences count."""
    runs, source = set(_runs(quote)), reply.parent
    for _ in range(_GENERATIONS):
        if source is None:
            break
        found = [each for each in source.statements if _is_in(each.words, quote, runs)]
        if found:
            # A mail program quotes a whole message unasked, which singles nothing out.
            whole = len(found) == len(source.statements) > 2
            return [] if whole else found[-2:]
        source = source.parent
    return []


def _is_in(sentence: list[str], quote: list[str], runs: set[tuple[str, ...]]) -> bool:
    """Half of the sentence is in the quote, or most of the quote is in the sentence."""
    if len(sentence) < _RUN:
        return sentence == quote[-len(sentence) :]
    held = [run in runs for run in _runs(sentence)]
    return any(held) and sum(held) >= min(len(held) / 2, len(runs) * 0.8)


def _runs(found: list[str]) -> list[tuple[str, ...]]:
    return list(zip(*(found[offset:] for offset in range(_RUN)), strict=False))


def _note_echo(turn: Turn) -> None:
    """A word that several sentences of the message hold points to none of them much."""
    echoed = frozenset().union(*(reply.stems for reply in turn.replies))
    within = Counter(stem for statement in turn.statements for stem in statement.stems)
    for statement in turn.statements:
        taken = math.fsum(within[stem] ** -0.5 for stem in statement.stems & echoed)
        statement.echo = taken / (len(statement.stems) + _DAMPING)
