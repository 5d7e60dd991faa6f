"""Whether a sentence retells one that somebody wrote, and changes nothing of its sense.

A small model goes wrong where it rewords or splices. So after an opening such as "Sam asks if",
a sentence must keep to the original's words in their order, and may leave out only a few.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from implicit_summ.summaries.written.check import wording
from implicit_summ.summaries.written.check.terms import stem_of


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_TOKEN = re.compile(r"\w+|[,;:()?!—]|\.(?!\w)|\s[-–]+\s")
_ASIDE = re.compile(r" ?\((?![^()]*(?:n[o'’]t|only|except|\bif\b))[^()]*\)")
_CONDITIONS = _set("if unless when whenever whether once assuming suppose until")
_HEDGES = _set("may might should must maybe perhaps probably seems seem")
# To add or to lose one of these changes the sense, though they are small words.
_LOGICAL = (
    wording.DENIALS
    | _CONDITIONS
    | _HEDGES
    | _set("or but only except instead than before after because more less too why how against")
    | _set("all every everyone everything nobody")
)
_SMALL = (wording.FUNCTION_WORDS - _LOGICAL) | _set("please pls plz kindly able")
_OPENING = wording.SPEECH | _set("if whether know possible way")
_ASKS = wording.ASKS | _set("know")
_URGES = _ASKS | _set("suggests suggested proposes recommends advises advised wants")
# What may go from the start of a clause, since the opening stands for it.
_LEAD_IN = (wording.SPEECH - _set("thought doubt hope wish")) | _set(
    "but ok okay hey hello yes oh ah btw mean actually basically certainly"
)
_WISHING = _HEDGES | _set("need like know if whether possible way")
# What follows one of these can take back what stood before it.
_LIMITS = _CONDITIONS | _set("but except only or without than")
_GOES_ON = _set("of to as")
_SIDES = _set("agree disagree concur")
_OF_ANOTHER = re.compile(r"\b(?:you|u|your|ur|s?he)\b", re.IGNORECASE)
_OF_THE_SPEAKER = re.compile(r"\b(?:i|me|my|we|us|our)\b", re.IGNORECASE)
_THEY = re.compile(r"\b(?:they|them|their)\b")
_WILL = re.compile(r"\b(?:will|won['’]?t)\b|['’]ll\b", re.IGNORECASE)
_HEARSAY = _set("according said says told claims")
_TO_OR_FROM = _set("to from")
_REQUEST = re.compile(r"\b(?:wonder\w*|please|pls|kindly|(?:let \w+|to) know|dm|send|need)\b", re.I)
_FEWEST_WORDS, _WIDEST_GAP, _MOST_LEFT_OUT = 2, 2, 3


@dataclass(frozen=True, slots=True)
class _Word:
    """`after` is the small word before it, if there is one."""

    text: str
    stem: str
    clause: int
    after: str


def retells(told: str, original: str) -> bool:
    """`told` is the sentence after its speaker's name. Both are English."""
    ours = _words(told)
    for cut in range(1, len(ours) - _FEWEST_WORDS + 1):
        if ours[cut - 1].text not in _OPENING:
            return False
        opening = {word.text for word in ours[:cut]}
        if not _opens_rightly(opening, told, original):
            continue
        for theirs in map(_words, {original, _ASIDE.sub("", original)}):
            for start, end in _stretches(ours[cut:], theirs):
                urges = not opening.isdisjoint(_URGES)
                if _starts_whole(theirs, start, urges) and _ends_whole(theirs, end):
                    return True
    return False


def _stretches(ours: Sequence[_Word], theirs: Sequence[_Word]) -> Iterator[tuple[int, int]]:
    """Where the original has all these words in order, with little of no weight between them."""
    stems = [word.stem for word in theirs]
    for start in (place for place, stem in enumerate(stems) if stem == ours[0].stem):
        end = start
        for word in ours:
            if word.stem not in stems[end : end + _WIDEST_GAP + 1]:
                break
            found = stems.index(word.stem, end)
            gap = theirs[end:found]
            is_spliced = gap and theirs[end - 1].clause != theirs[found].clause
            is_turned = {word.after, theirs[found].after} == _TO_OR_FROM
            if is_spliced or is_turned or not _LOGICAL.isdisjoint(each.text for each in gap):
                break
            end = found + 1
        else:
            if end - start - len(ours) <= _MOST_LEFT_OUT:
                yield start, end


def _opens_rightly(opening: set[str], told: str, original: str) -> bool:
    """A question must stay one, a promise too, and nobody else may pass for the speaker."""
    ours, theirs = len(_OF_THE_SPEAKER.findall(original)), len(_THEY.findall(told))
    if not opening.isdisjoint(_ASKS):
        is_mixed = 0 < ours < theirs and _OF_ANOTHER.search(original)
        return not is_mixed and ("?" in original or bool(_REQUEST.search(original)))
    if "?" in original or bool(_WILL.search(original)) != bool(_WILL.search(told)):
        return False
    if any(word.startswith(side) and side not in original for word in opening for side in _SIDES):
        return False
    others = len(_OF_ANOTHER.findall(original)) - len(_OF_ANOTHER.findall(told))
    return not (others and (ours or theirs))


def _starts_whole(words: Sequence[_Word], start: int, urges: bool) -> bool:
    clause, before = words[start].clause, words[:start]
    if any(word.text in _CONDITIONS | _HEARSAY and word.clause < clause for word in before):
        return False
    spare = _LEAD_IN | _WISHING if urges else _LEAD_IN
    return spare.issuperset(word.text for word in before if word.clause == clause)


def _ends_whole(words: Sequence[_Word], end: int) -> bool:
    if not (rest := words[end:]):
        return True
    # "If it rains" says nothing without what follows.
    if words[0].text in _CONDITIONS or not _LIMITS.isdisjoint(word.text for word in rest):
        return False
    if rest[0].clause > words[end - 1].clause or rest[0].after in ("and", "so", "which"):
        return True
    # "It does not work on Linux" does not say that it does not work.
    denies = not wording.DENIALS.isdisjoint(word.text for word in words[:end])
    return bool(rest[0].after) and rest[0].after not in _GOES_ON and not denies


def _words(text: str) -> list[_Word]:
    found, clause, small = list[_Word](), 0, ""
    for token in _TOKEN.findall(wording.spelled_out(text)):
        if not token[0].isalnum():
            clause += bool(found)
        elif token in _SMALL:
            small = small or token
        else:
            found.append(_Word(token, stem_of(token, True), clause, small))
            small = ""
    return found
