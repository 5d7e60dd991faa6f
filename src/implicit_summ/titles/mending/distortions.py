"""Whether a proposal turns round the sentence that it was made from."""

from implicit_summ.titles.mending.form import tokens_of
from implicit_summ.titles.mending.losses import (
    LOSES_NEGATION,
    denies,
    stems_of,
    tells_of_task,
    tells_of_trouble,
)
from implicit_summ.titles.mending.wording import as_title

NOT_STATED = "denies something that its message does not"
# A negation bears on at most so many of the words after it.
_REACH = 6


def distortion(title: str, sentence: str, body: str) -> str | None:
    """What is wrong with the title, as the end of a sentence about it, or None."""
    if denies(title, body):
        return None if _denies_the_same(title, sentence, body) else NOT_STATED
    if tells_of_trouble(title, body) or not denies(sentence, body):
        return None
    # "Add a filter, since there is none" asks for the same without its reason.
    is_task = tells_of_task(title) and tells_of_task(as_title(sentence, body))
    return None if is_task else LOSES_NEGATION


def _denies_the_same(title: str, sentence: str, body: str) -> bool:
    if not tells_of_trouble(sentence, body):
        return False
    ours, theirs = tokens_of(title), tokens_of(sentence)
    doubted = [
        token
        for place, cue in enumerate(theirs)
        if tells_of_trouble(cue, body) or denies(cue, body)
        for token in theirs[place : place + _REACH]
    ]
    place = next((n for n, token in enumerate(ours) if denies(token, body)), len(ours))
    # "Does not work" may sum up any fault, and has no telling word.
    denied = stems_of(" ".join(ours[place + 1 : place + 3]), body)
    is_general = not denied or "".join(ours[place + 1 : place + 2]).startswith("work")
    return is_general or not denied.isdisjoint(stems_of(" ".join(doubted), body))
