"""The names, numbers and addresses of a title that its body does not hold."""

import unicodedata
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise

import regex

from implicit_summ.text.cleaning import one_line
from implicit_summ.text.stock_words import telling_words
from implicit_summ.text.words import UNSPACED, has_words
from implicit_summ.titles.unsupported.lexicon import Lexicon, stems
from implicit_summ.titles.unsupported.numbers import (
    MONTHS,
    WRITTEN_NUMBER,
    months_in_dates,
    numbers_held,
    unsupported_numbers,
)

# U.S. and AT&T are one word each.
_WORD = regex.compile(
    rf"[{UNSPACED}]\p{{M}}*|(?:\p{{Lu}}\.){{2,}}"
    rf"|\p{{L}}[[\p{{L}}\p{{M}}]--[{UNSPACED}]]*(?:['’]\p{{L}}+|&\p{{Lu}}\b)*",
    regex.V1,
)
_CLITIC = regex.compile(r"['’](?:s|m|d|ll|re|ve)$|(?:(?<!\bca)n)?['’]t$", regex.IGNORECASE)
# After these any word may have a capital.
_OPENING = regex.compile(r"(?:^\P{L}*|[.:!?|(\[\"“–—]\s*|\s-+\s*|-\s+)$")
_HONORIFIC = regex.compile(r"\b(?:Mr|Mrs|Ms|Dr|Prof)\.? $")
_DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_CALENDAR = {name[:size]: name for name in (*MONTHS, *_DAYS) for size in (3, 4, 5, 9)}
_CALENDAR_OR_NOT = {"may", "sun", "sat", "wed"}
_BEFORE_DATE = regex.compile(r"(?:\d|\b(?:in|on|for|of|by|to|until|from)) $", regex.IGNORECASE)
_AFTER_DATE = regex.compile(r"\w+[.,]? \d")
_INFLECTED = regex.compile(r"(.{5,})(?:ing|ed|ion|ment)s?")
_STOCK_NAMES = ("will", "don", "won")
_ENDINGS = ("st", "nd", "rd", "th", "s", "k", "m", "mm", "bn")
_SMALL = regex.compile(
    "a|an|and|are|as|at|but|by|for|from|in|into|is|of|on|or|per|re|the|to|via|vs|with|about|your"
)
# A mail address, a handle, a link, a host or an IP address: its parts must also stand together.
ADDRESS = regex.compile(
    r"(?a)(?<![\w.+-])(?:[\w.+-]*@[\w.-]*\w|u/[\w-]+|\w+://\S*\w"
    r"|(?:[\w-]+\.)+[A-Za-z]{2,}(?:/\S*\w)?|\d+(?:\.\d+){3})(?!\w)"
)
# A vocabulary has these with a capital so often that they would pass for names.
_NO_NAMES = regex.compile(
    "i|ok|fyi|asap|re|fwd?|rsvp|faqs?|tifu|am|pm|ps|tb[ad]|eta|mrs?|ms|dr|qa|add"
)


class Guard:
    """Lets a title pass only if it can hold no number, address or name from another message.

    It is stricter than `unsupported`: a word that the body lacks must be known to be no name.
    """

    def __init__(self, body: str, lexicon: Lexicon) -> None:
        self._text, self._lexicon = body, lexicon

    def passes(self, title: str) -> bool:
        if not has_words(title) or self._body.lacking(title, None):
            return False
        words = [(found.start(), _CLITIC.sub("", found[0])) for found in _WORD.finditer(title)]
        new = [self._is_new(word, title[start - 1 : start]) for start, word in words]
        capitals = [
            is_new and word[0].isupper() for is_new, (_, word) in zip(new, words, strict=True)
        ]
        # Two ordinary words make a name too, as in Blue River.
        return not any(map(all, pairwise(capitals))) and all(
            self._lexicon.is_surely_no_name(_key(word), not word.islower())
            for is_new, (_, word) in zip(new, words, strict=True)
            if is_new
        )

    @cached_property
    def _body(self) -> "_Body":
        return _Body(one_line(self._text))

    def _is_new(self, word: str, before: str) -> bool:
        """Whether it is not in the body in some form, nor a stock word, nor a number or date."""
        key = _key(word)
        if key in self._body.words or (before.isdigit() and key in _ENDINGS):
            return False
        if key in _CALENDAR and self._body.has(word):
            return False
        if (root := _INFLECTED.fullmatch(key)) and any(
            held.startswith(root[1]) for held in self._body.words
        ):
            return False
        if not telling_words([key]) and key not in _STOCK_NAMES:
            return False
        return not any(kind.fullmatch(key) for kind in (_SMALL, _NO_NAMES, WRITTEN_NUMBER))


def unsupported(title: str, body: str, lexicon: Lexicon | None = None) -> list[str]:
    """Each name, number and address that the body lacks, as the title writes it and in its order.

    In Title Case a capital alone makes no name, so only a `lexicon` finds ordinary names there.
    """
    # "Sarah Jones" and "Q3" are one finding each.
    spans: list[list[int]] = []
    for start, text in sorted(_Body(body).lacking(title, lexicon)):
        end = start + len(text)
        if spans and title[spans[-1][1] : start] in ("", " "):
            spans[-1][1] = max(end, spans[-1][1])
        else:
            spans.append([start, end])
    return list(dict.fromkeys(title[start:end] for start, end in spans))


def _names(title: str, lexicon: Lexicon | None) -> Iterator[tuple[int, str]]:
    words = [(word.start(), _CLITIC.sub("", word[0])) for word in _WORD.finditer(title)]
    inner = {start for start, _ in words if not _OPENING.search(title, 0, start)}
    telling = [word for start, word in words if start in inner and not _SMALL.fullmatch(word)]
    lower = sum(word.islower() for word in telling)
    # With a lexicon to fall back on, capitals count only where they are clearly the exception.
    capitals_tell = lower > (len(telling) / 2 if lexicon else 0)
    shouted = title.isupper() and len(words) > 1
    for start, word in words:
        key = _key(word)
        # What follows a digit belongs to the number: 3rd, 10MW.
        if len(key) < 2 or _NO_NAMES.fullmatch(key) or title[start - 1 : start].isdigit():
            continue
        if word == word.lower():
            known = key in _CALENDAR or (lexicon is not None and lexicon.is_only_name(key))
            is_name = known and key not in _CALENDAR_OR_NOT
        elif key in _CALENDAR:
            dated = _BEFORE_DATE.search(title, 0, start) or _AFTER_DATE.match(title, start)
            is_name = key not in _CALENDAR_OR_NOT or bool(dated)
        elif WRITTEN_NUMBER.fullmatch(key) or _SMALL.fullmatch(key):
            is_name = False
        elif _HONORIFIC.search(title, 0, start) or (
            capitals_tell and start in inner and word.istitle()
        ):
            is_name = True
        elif lexicon is not None:
            is_name = lexicon.is_name(key, in_capitals=word.isupper() and not shouted)
        else:
            is_name = not shouted and word[1:] != word[1:].lower()
        if is_name:
            yield start, word


class _Body:
    def __init__(self, text: str) -> None:
        self._text, self._numbers = text, numbers_held(text)
        words = [_key(_CLITIC.sub("", word)) for word in _WORD.findall(text)]
        # "Enron Online" and "EnronOnline" are the same name, and so are "O'Neil" and "Neil".
        self.words = {*words, *map(str.__add__, words, words[1:])}
        self.words |= set(map(_key, regex.findall(r"\p{Lu}\p{Ll}+|\p{Lu}+(?!\p{Ll})", text)))
        self._stems = {stem for word in self.words for stem in stems(word)}
        self._calendar = {_CALENDAR.get(word) for word in words} | months_in_dates(text)
        self._initials = [
            "".join(word[:1] for word in words if keep_small or not _SMALL.fullmatch(word))
            for keep_small in (True, False)
        ]

    def lacking(self, title: str, lexicon: Lexicon | None) -> list[tuple[int, str]]:
        """The title's numbers, addresses and names that are not here, each with its place."""
        addresses = ((found.start(), found[0]) for found in ADDRESS.finditer(title))
        return [
            *unsupported_numbers(title, self._numbers),
            *((start, text) for start, text in addresses if not self._has_address(text)),
            *((start, name) for start, name in _names(title, lexicon) if not self.has(name)),
        ]

    def _has_address(self, address: str) -> bool:
        whole = rf"(?ai)(?<!\w){regex.escape(address)}(?!\w)"
        return regex.search(whole, self._text) is not None

    def has(self, name: str) -> bool:
        key = _key(name)
        if key in _CALENDAR:
            return _CALENDAR[key] in self._calendar
        if not self._stems.isdisjoint(stems(key)):
            return True
        letters = name.removesuffix("s")
        if letters.isupper():
            return any(_key(letters) in initials for initials in self._initials)
        # A short form, such as Chris or Calif.
        return len(key) > 3 and any(word.startswith(key) for word in self.words)


def _key(word: str) -> str:
    """Without case, accents and punctuation."""
    return "".join(filter(str.isalpha, unicodedata.normalize("NFKD", word))).casefold()
