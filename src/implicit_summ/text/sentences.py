"""Where sentences start and end, in text that may be wrapped, shouted or unpunctuated."""

import re
from collections.abc import Iterator
from itertools import pairwise

import regex

from implicit_summ.text.abbreviations import (
    BEFORE_NUMBER,
    BEFORE_ORDINAL,
    BEFORE_SMALL,
    MONTHS,
    NEVER_LAST,
    SELDOM_LAST,
    STARTER,
)
from implicit_summ.text.cleaning import one_line
from implicit_summ.text.words import UNSPACED

Span = tuple[int, int]

# A longer sentence is cut into pieces, so that a summary can take a part.
MAX_WORDS, _PIECE_WORDS = 80, 40
# Mail programs wrap between these widths. A line outside them was ended by its writer.
_NARROWEST, _WIDEST = 50, 100

# French sets a space before its closing mark, and German closes with the marks that open English.
_CLOSERS = r"(?:[\"”“’')\]*«»]|[ \xa0\u202f]»(?!\w))*+"
_END = regex.compile(
    rf"""
    (?:[。！？｡]++ | (?<=[{UNSPACED}])．) [」』）”]*+
  | (?<![.!?…]) (?:
        [!?؟।][.!?]*+ {_CLOSERS} (?<![\"”“’')\]«»](?=\s++\p{{Ll}})) (?=\s)
      | (?:\.{{2,}}+|…++) {_CLOSERS} (?=\s++\p{{Lu}})
      | \. (?<!\b(?:{NEVER_LAST})\.)
        (?!(?<=\b{BEFORE_NUMBER}\.)\s*+\d)
        (?!(?<=\b{BEFORE_SMALL}\.)\s++\p{{Ll}})
        (?!(?<=\b(?:{SELDOM_LAST})\.){_CLOSERS}\s++(?!{STARTER}))
        # Abbreviations in parts, as "z. B." and "p. ej."
        (?!(?<=(?:^|[\s(])\p{{Ll}}\.)\s(?:\p{{L}}|ej|ex|es|gr)\.)
        # Ordinal numbers and dates, as "3. März", "am 2. Tag" and "3. 4. 2024".
        (?!(?<=\b\d\d?\.)\s(?:{MONTHS}\b|\d\d?\.\s?\d{{4}}|(?:bis|und|oder)\s\d\d?\.))
        (?!(?<=\b\d\d?\.\s?\d\d?\.)\s\d{{4}})
        (?!(?<=\b{BEFORE_ORDINAL}\s\d{{1,3}}\.)\s(?!{STARTER}))
        # The number of a list's item.
        (?<!(?:(?m:^)[ \t]{{0,8}}|(?<!\b{BEFORE_NUMBER})[.:][ ]{{1,2}})\d\d?\.)
        [!?]*+ {_CLOSERS} (?=\s)
        # A lost space, as in "shipped.They", but not in an address or a name like Ti.Map.
      | (?<=(?:^|\s)\p{{L}}{{2,30}}) (?<!\b(?:{NEVER_LAST})) [.!?]
        (?={STARTER} | (?<=\s\p{{Ll}}{{2,30}}.|^\p{{Ll}}{{2,30}}.)
                        (?![[A-Za-z]--[AEIOUaeiouy]]++\b)
                        \p{{Lu}}\p{{Ll}}++(?:[\s,'’!?]|\.?$|\.\s))
    )
    """,
    regex.VERBOSE | regex.V1,
)
# The places at which that large pattern is worth trying.
_MARK = re.compile(r"[.!?…。！？｡．؟।](?<!\.(?=[a-z0-9]))")
# Text that was wrapped twice, or by hand, leaves short lines that end like these.
_MID_SENTENCE = regex.compile(
    rf"\b(?:the|an?|and|or|of|to|for|with|by|from|is|are|(?:{NEVER_LAST})\.)|[、，をがはにのでとて]",
    regex.REVERSE,
)
_UNSPACED = regex.compile(f"[{UNSPACED}]", regex.V1)
_LINE = re.compile(r"\S(?:[^\n\r\u2028\u2029]*\S)?")
_LIST_ITEM = re.compile(r"(?:[-*•–·]|\(?(?:\d\d?|[a-z])[.)])\s")
# What counts towards a length: a run between spaces, or a character of a script that has none.
UNIT = regex.compile(rf"[{UNSPACED}][\p{{M}}\p{{P}}]*|[^\s{UNSPACED}]+")
_HAS_WORD = re.compile(r"[^\W_]")


def sentence_spans(text: str) -> list[Span]:
    """Start and end of each sentence. Together they hold every character that is not a space."""
    cuts = sorted({0, len(text), *_line_ends(text), *_marked_ends(text)})
    spans: list[Span] = []
    waiting = None
    for start, end in pairwise(cuts):
        part = text[start:end]
        if part.strip():
            start, end = start + len(part) - len(part.lstrip()), start + len(part.rstrip())
            # A rule or an emoji is no sentence: it joins its neighbour.
            if _HAS_WORD.search(part):
                spans.append((start if waiting is None else waiting[0], end))
                waiting = None
            elif spans:
                spans[-1] = (spans[-1][0], end)
            else:
                waiting = (start if waiting is None else waiting[0], end)
    return [piece for span in ([waiting] if waiting else spans) for piece in _pieces(text, *span)]


def split_sentences(text: str) -> list[str]:
    return [one_line(text[start:end]) for start, end in sentence_spans(text)]


def first_sentence(text: str) -> str:
    return next(iter(split_sentences(one_line(text))), "")


def length_of(text: str) -> int:
    return len(text.split() if text.isascii() and text.isprintable() else UNIT.findall(text))


def _marked_ends(text: str) -> Iterator[int]:
    position = 0
    for mark in _MARK.finditer(text):
        if mark.start() >= position and (end := _END.match(text, mark.start())):
            position = end.end()
            yield position


def _line_ends(text: str) -> Iterator[int]:
    """The line breaks that end a sentence, as against those that only wrap one."""
    for line, following in pairwise(_LINE.finditer(text)):
        gap = text[line.end() : following.start()].replace("\r\n", "\n")
        if gap != "\n" and (sum(map(gap.count, "\n\r\u2028")) > 1 or "\u2029" in gap):
            yield line.end()
            continue
        width, first = len(line[0]), following[0].split(maxsplit=1)[0]
        chosen = width + len(first) < _NARROWEST or width > _WIDEST
        if _LIST_ITEM.match(following[0]) or (
            chosen and not first[0].islower() and not _MID_SENTENCE.match(line[0][-12:])
        ):
            yield line.end()


def _pieces(text: str, start: int, end: int) -> list[Span]:
    """Nearly even pieces, which end at a comma where one is close."""
    if end - start <= MAX_WORDS or (text.isascii() and len(text[start:end].split()) <= MAX_WORDS):
        return [(start, end)]
    units = [unit.span() for unit in UNIT.finditer(text, start, end)]
    # Where each character is a unit, a word has about two.
    scale = 2 if 2 * len(_UNSPACED.findall(text, start, end)) > len(units) else 1
    if len(units) <= MAX_WORDS * scale:
        return [(start, end)]
    count, reach = -(-len(units) // (_PIECE_WORDS * scale)), _PIECE_WORDS * scale // 4

    def near(even: int) -> int:
        places = range(even - reach, even + reach + 1)
        commas = [place for place in places if text[units[place - 1][1] - 1] in ",;:、，；"]
        return min(commas, key=lambda place: abs(place - even), default=even)

    edges = [0, *(near(len(units) * piece // count) for piece in range(1, count)), len(units)]
    return [(units[first][0], units[last - 1][1]) for first, last in pairwise(edges)]
