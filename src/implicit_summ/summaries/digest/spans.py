"""The stretches of a message that can be points: whole sentences, less their trimmings."""

import re

from implicit_summ.summaries.digest.outcomes import CLOSING, firmness
from implicit_summ.summaries.digest.questions import has_lost_characters, is_question
from implicit_summ.text.pleasantries import is_pleasantry, without_greeting
from implicit_summ.text.prose import error_spans, prose_spans
from implicit_summ.text.sentences import Span, length_of
from implicit_summ.text.words import has_words

_LINK = r"[\[<(]?https?://\S+"
# A bullet, the count of a split post, a commit's id, or a word that only leads in.
_BEFORE = re.compile(
    r"(?:(?:[-*•–?]+|\(?\d\d?[.)]|\(?\d/\d\)?|\(from \[\w+\]\)"
    r"|(?:So|Well|Anyway|Also|Hmm+|Ah|Oh|BTW|Btw),)\s+)*"
)
# Links, a social-media agent's initials, the count of a split post, a rule or a smiley.
_AFTER = re.compile(
    rf"(?:\s+(?:[-^/*~][A-Z][A-Za-z]{{0,12}}|\(?\d/\d\)?|[-=_*~]{{2,}}|[:;]-?[()DP])"
    rf"|(?<=[.!?:])\s+{_LINK}|(?<=[.?)])\s\?+){{1,4}}$"
)
# "Verified the fix on:" leads into a list that the digest does not show.
_DANGLING = re.compile(
    r",?\s+(?:on|in|with|using|against)(?:\s+(?:the\s+)?(?:following|below)[\w ]{0,30})?\s*[:;]$"
    r"|(?<=ix) (?:on|with|using)$"
)
ENDED = re.compile(r"[.!?…。！？؟।][\"”’')\]」』]*$")
# A line of a signature, or of a quote that was left in the text.
_NOT_SAID = re.compile(r"(?:phone|tel|fax|mobile|cell|e-?mail|location)\.?:|>", re.IGNORECASE)
# It says whom a request is for, and so is no mere greeting.
MENTION = re.compile(
    r"@([^\W\d][\w.-]*(?: [A-Z]\w+)??)[,:]? (?i:can|could|would|will|please|pls|do you|are you)\b"
)
_A_WORD = re.compile(r"\w\w|[^\0-\x7f]")
_LINKS = re.compile(_LINK)
_CLAUSES = re.compile(r";\s+(?=(?i:i|it|we|you|they|this|that|there|the|please|however)\b)")
# Below the first, words with no full stop are a heading or a name. Above the second, a sentence
# takes so much room that its clauses are offered one by one.
_FEWEST_UNENDED, _LONG, _FEWEST_IN_CLAUSE = 5, 30, 7
_LOOK_BACK, _LONGEST, _MOST_IN_A_LINE = 200, 2000, 3


def point_spans(text: str) -> list[Span]:
    """With no whole sentence, a message's first words count, as in "OK for me"."""
    found = [span for raw in _joined(text, prose_spans(text)) if (span := _trimmed(text, *raw))]
    whole = [
        span for place, span in enumerate(found) if _is_whole(text[slice(*span)], opens=place == 0)
    ]
    short = [span for span in found[:1] if _A_WORD.search(text, *span)]
    return [clause for span in whole or short for clause in _clauses(text, *span)]


def last_resort(text: str) -> list[Span]:
    """For a thread with nothing else: an error's own line, or even a lone "Thanks!"."""
    prose = prose_spans(text)
    return error_spans(text)[:1] or prose[: len(prose) <= _MOST_IN_A_LINE]


def _joined(text: str, spans: list[Span]) -> list[Span]:
    """Undo the cuts in a very long sentence, and those at a "?" that ends nothing."""
    joined: list[Span] = []
    garbled = has_lost_characters(text)
    for start, end in spans:
        first, last = joined[-1] if joined else (start, -1)
        before, gap = text[first:last] if joined else "", text[last:start] if joined else None
        goes_on = gap in (" ", "\n") and text[start].islower()
        is_piece = len(before) > _LOOK_BACK / 2 and not ENDED.search(before[-4:])
        no_end = garbled and before.endswith("?") and not is_question(before, garbled)
        if goes_on and (is_piece or no_end) and end - first < _LONGEST:
            joined[-1] = (first, end)
        else:
            joined.append((start, end))
    return joined


def _trimmed(text: str, start: int, end: int) -> Span | None:
    sentence = text[start:end]
    if is_pleasantry(sentence) or _NOT_SAID.match(sentence):
        return None
    start += 0 if MENTION.match(sentence) else without_greeting(sentence)
    if lead := _BEFORE.match(text, start, end):
        start = lead.end()
    for trimming in (_AFTER, _DANGLING):
        if found := trimming.search(text, max(start, end - _LOOK_BACK), end):
            end = found.start()
    left = text[start:end]
    polite = left != sentence and is_pleasantry(left) and not firmness(left)
    if polite or not has_words(_LINKS.sub("", left)):
        return None
    return start, end


def _is_whole(sentence: str, opens: bool) -> bool:
    if ENDED.search(sentence[-4:]):
        return True
    size = length_of(_LINKS.sub("", sentence))
    short_opening = opens and size > 1 and not sentence.endswith((":", ","))
    return size >= _FEWEST_UNENDED or short_opening or firmness(sentence) == CLOSING


def _clauses(text: str, start: int, end: int) -> list[Span]:
    if ";" in text[start:end] and length_of(text[start:end]) > _LONG:
        for cut in _CLAUSES.finditer(text, start, end):
            first, rest = text[start : cut.start()], text[cut.end() : end]
            outside = first.count("(") == first.count(")") and first.count('"') % 2 == 0
            if outside and min(length_of(first), length_of(rest)) >= _FEWEST_IN_CLAUSE:
                return [(start, cut.start()), (cut.end(), end)]
    return [(start, end)]
