"""Whether a proposal reads as a title. The audit cannot tell: it only weighs the words."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import regex

from implicit_summ.text.cells import guarded
from implicit_summ.text.pleas import beyond_pleas
from implicit_summ.text.prose import prose_text
from implicit_summ.text.words import UNSPACED, word_count, words
from implicit_summ.titles.audit.terms import plain_words
from implicit_summ.titles.generators.picker.grammar import Kind, kind_of, language_of

CODE, UNBALANCED = "holds code", "leaves a bracket or quote open"
DANGLING, BROKEN_WORD = "stops in the middle", "has a broken word"
FRAGMENT, STUTTERS, TOO_LONG = "is only a fragment", "repeats itself", "is too long"
POINTS, ALL_IS_WELL = "points to something in the message", "says that all is well"

_FEWEST_WORDS, _FEWEST_TELLING, _MOST_WORDS, _MOST_CHARACTERS = 4, 2, 20, 150
_MOST_COMMAS = 2
READ, _LANGUAGE_READ = 20_000, 1500
_CODE = regex.compile(
    r"[{};|\\`�]|(?<!\w)=|=(?!\w)|<[/\w]|->|<-|://"
    r"|\w\( ?[^)\s]|\w:['\"]|\$\w|&&|\*\*|\w/\S{1,80}/\w|\S{45}"
)
_PAIRS: list[tuple[str, str]] = list(zip("([“«（【「《", ")]”»）】」》", strict=True))
# An apostrophe inside a word, or after a plural, is no quote.
_OPENING_QUOTE, _CLOSING_QUOTE = regex.compile(r"(?<!\w)['‘](?=\S)"), regex.compile(r"\S['’](?!\w)")
_TOKEN = regex.compile(r"\w+(?:'\w+)?")
_SPACED_WORD = regex.compile(rf"[\p{{L}}--[{UNSPACED}]]{{4,}}", regex.V1)
_NUMBER = regex.compile(r"\d+(?:\.\d+){0,5}")
_OPEN_END = regex.compile(
    r"[,:;，：、&/+(–—-]$|: \p{L}+$|\.\.|…|(?:[的和与在把被]|\b(?:e\.g|i\.e)\.?)$"
)
_NO_END = frozenset(Kind(kind) for kind in range(Kind.AUXILIARY + 1))
_NO_START = (Kind.OF, Kind.AND, Kind.BUT, Kind.THAT)
_TIMES = ("after", "before")
_SAYING = frozenset({Kind.AUXILIARY, Kind.NEGATION, Kind.FAULT})
# A report often also tells where it works, or what was expected.
_ALL_IS_WELL = regex.compile(
    r"\b(?:work(?:s|ed|ing) (?:fine|well|correctly|as expected)|successful(?:ly)?)\b", regex.I
)
_SUBJECTS = frozenset({"i", "we", "he", "she", "they", "not", "very", "i'm", "it's", "become"})
_POINTER = regex.compile(
    r"\b(?:following|attached|below|above|as follows|steps to|siguientes?|adjunto|folgende[nmrs]?"
    r"|anbei|suivante?s?|ci-joint|seguente|seguinte)\b"
    r"|^(?:e\.g\.|this|these|those|it|they|see|reproduc\w+) "
    r"|\b(?:actual|expected) (?:result|behavio|output)"
    r"|\b(?:bellow|helpdesk|(?:this|that|same) (?:error|issue|problem|ticket|code))\b|#\d"
    r"|\bfor (?:more )?details\b|^if (?:that|not|so)\b|如下|如题|以下",
    regex.IGNORECASE,
)
_TO_THE_READER = regex.compile(
    r"^(?:guess|seen|remember|imagine|sorry|bit of)\b|(?:^|, and |, so )(?:don['’]t|do not) "
    r"|\bof you\b",
    regex.IGNORECASE,
)
_WRITER = {
    language: frozenset(pronouns.split())
    for language, pronouns in {
        "en": """i i'm i've i'd i'll me my we we're we've we'd we'll our us you your you're you've
        you'd you'll he she someone anyone anybody""",
        "es": "yo mi mis tengo estoy quiero quisiera",
        "de": "ich mir mich mein meine wir uns",
        "fr": "je j'ai mon ma mes nous",
    }.items()
}
# An inflection differs from its word by an ending of at most this many letters.
_ENDING = 4


def flaw(title: str, body: str) -> str | None:
    """What is wrong with the title, as the end of a sentence about it, or None."""
    found, rambles = words(title), title.count(", ") > _MOST_COMMAS
    if len(title) > _MOST_CHARACTERS or word_count(found) > _MOST_WORDS or rambles:
        return TOO_LONG
    # A spreadsheet's guard would come into the tracker with the title.
    if _CODE.search(title) or guarded(title) != title:
        return CODE
    if _is_unbalanced(title):
        return UNBALANCED
    tokens, body = tokens_of(title), body[:READ]
    if word_count(found) < _FEWEST_WORDS or len(beyond_pleas(plain_words(title))) < _FEWEST_TELLING:
        return FRAGMENT
    language = language_in(body)
    if _OPEN_END.search(title) or _cannot_end(tokens[-1], language):
        return DANGLING
    kinds = [kind_of(token, language) for token in tokens]
    if len(kinds) > 1 and kinds[-2] == Kind.AUXILIARY and tokens[-1].endswith("ly"):
        return DANGLING
    # "When building for iOS" names the occasion, and not what happens then.
    is_clause = (kinds[0] == Kind.IF or tokens[0] in _TIMES) and "," not in title
    is_clause &= _SAYING.isdisjoint(kinds)
    if kinds[0] in _NO_START or is_clause:
        return FRAGMENT
    if points(title):
        return POINTS
    if _ALL_IS_WELL.search(title) and _SAYING.isdisjoint(set(kinds) - {Kind.AUXILIARY}):
        return ALL_IS_WELL
    if _stutters(tokens):
        return STUTTERS
    return BROKEN_WORD if _has_broken_word(title, body) else None


def points(text: str) -> bool:
    """Whether it needs the rest of its message to be understood."""
    return bool(_POINTER.search(text))


def tokens_of(text: str) -> list[str]:
    """Lower-case words with their apostrophes, as the grammar lists them."""
    return _TOKEN.findall(text.lower().replace("’", "'").replace("´", "'"))


@lru_cache(maxsize=8)
def language_in(body: str) -> str | None:
    return language_of(tokens_of(prose_text(body[:READ])[:_LANGUAGE_READ]))


def is_chatty(title: str, body: str) -> bool:
    """Whether it speaks of its writer or to its reader. A title may say "when I" or "of our"."""
    language, tokens = language_in(body), tokens_of(title)
    return bool(_TO_THE_READER.search(title)) or any(
        token in _WRITER.get(language or "", ())
        and kind_of(before, language) not in (Kind.IF, Kind.OF)
        for before, token in pairwise(["", *tokens])
    )


def opens_with_occasion(title: str, body: str) -> bool:
    """As "When I print, it jams" does. A title had better start with its subject."""
    return kind_of("".join(tokens_of(title)[:1]), language_in(body)) == Kind.IF


def _cannot_end(token: str, language: str | None) -> bool:
    return kind_of(token, language) in _NO_END or token.endswith("n't") or token in _SUBJECTS


def _is_unbalanced(title: str) -> bool:
    for first, last in _PAIRS:
        if title.count(first) != title.count(last) or title.find(last) < title.find(first):
            return True
    left_open = len(_OPENING_QUOTE.findall(title)) > len(_CLOSING_QUOTE.findall(title))
    return left_open or title.count('"') % 2 == 1


def _stutters(tokens: Sequence[str]) -> bool:
    spelt = [pair for pair in pairwise(tokens) if all(map(str.isalpha, pair))]
    stems = {(one.removesuffix("s"), other.removesuffix("s")) for one, other in spelt}
    near = zip(tokens, tokens[1:], tokens[2:], strict=False)
    is_echoed = any(one == other and len(link) < _ENDING < len(one) for one, link, other in near)
    return is_echoed or any(one == other for one, other in spelt) or len(stems) < len(spelt)


def _has_broken_word(title: str, body: str) -> bool:
    """A word that the body lacks, and that is one of the body's with a part lost or glued on."""
    versions = _NUMBER.findall(body)
    for number in set(_NUMBER.findall(title)).difference(versions):
        if any(version.startswith(f"{number}.") for version in versions):
            return True
    known = set(_SPACED_WORD.findall(body.lower()))
    for word in set(_SPACED_WORD.findall(title.lower())) - known:
        if any(_is_inflection(word, other) for other in known):
            continue
        for other in known:
            # A tokenizer drops the letters that it does not know.
            lost_letters = word == other.encode("ascii", "ignore").decode()
            is_cut = len(word) > _ENDING + 1 and other.startswith(word)
            if lost_letters or is_cut or (len(other) > _ENDING and word.startswith(other)):
                return True
    return False


def _is_inflection(one: str, other: str) -> bool:
    stem = max(len(one), len(other)) - _ENDING
    return one[: max(stem, 3)] == other[: max(stem, 3)] and (one + other).isascii()
