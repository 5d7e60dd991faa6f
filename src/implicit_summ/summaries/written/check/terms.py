"""A sentence as the words that can be compared with another's, and which of them it denies."""

import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache

import regex

from implicit_summ.summaries.written.check import wording
from implicit_summ.text.words import UNSPACED

_TOKEN = regex.compile(
    rf"[{UNSPACED}]|\d+(?:[.,:/]\d+)*|[[\p{{L}}\p{{M}}]--[{UNSPACED}]]+", regex.V1
)
_UNSPACED = regex.compile(f"[{UNSPACED}]")
_LINK = regex.compile(r"https?://\S+|(?<!\w)@\d+")
# A denial reaches no further.
_CLAUSE_END = regex.compile(
    r"[,;:.!?](?!\d)|[()—，。；：！？、]|\s[-–]+\s|但是?|因为|所以"
    r"|\b(?=(?:but|because|although|though|so|since|while|and|if|when|which|until|unless|after"
    r"|pero|porque|aunque|y|aber|weil|und|mais|et)\b)"
)
_CONDITION = regex.compile(r"\s*(?:if|unless|si|wenn|falls)\b|.*\b(?:whether|in case)\b|如果")
_REACH, _LETTERS = 4, 5
_FORMS = (
    "send sent,pay paid,buy bought,break broke broken,take took taken,make made,go went gone,"
    "find found,lose lost,write wrote written,give gave given,come came,see saw seen,run ran,"
    "leave left,meet met,choose chose chosen,know knew known,hear heard,keep kept,hold held,"
    "build built,sell sold,steal stole stolen,tell told,think thought,bring brought,"
    "freeze froze frozen,deliver delivery,cancel cancellation,decide decision,fail failure"
)
_IRREGULAR = {form: forms.split()[0] for forms in _FORMS.split(",") for form in forms.split()}
_PARTICLES = frozenset("的了是在和也都就我你他她它们这那个吗呢吧啊与及或很のはがをにでともてたしす")


@dataclass(frozen=True, slots=True)
class Term:
    """`denied` counts from 1, for the first word after a "not". It is 0 for one that is not."""

    word: str
    stem: str
    telling: bool
    denied: int
    supposed: bool
    clause: int = 0


@dataclass(frozen=True, slots=True)
class Reading:
    terms: tuple[Term, ...]
    stems: frozenset[str]
    denies: bool
    # It denies, or has a word such as "fails" that can stand for a denial.
    negative: bool


def reading_of(text: str, english: bool) -> Reading:
    text = wording.spelled_out(_LINK.sub(" link ", text))
    terms, denies = list[Term](), False
    for number, clause in enumerate(_CLAUSE_END.split(text)):
        found = _TOKEN.findall(clause)
        found = found if clause.isascii() else list(map(plain, found))
        denials = wording.DENIALS if english else wording.OTHER_DENIALS
        denied = not denials.isdisjoint(found) or bool(wording.JAPANESE_DENIAL.search(clause))
        # A bare "No," answers someone, and denies nothing of what follows.
        denies |= denied and found != ["no"]
        supposed = _CONDITION.match(clause) is not None
        terms += _english(found, supposed, number) if english else _other(found, denied, supposed)
    negative = denies or wording.NEGATIVE.search(text) is not None
    return Reading(tuple(terms), frozenset(term.stem for term in terms), denies, negative)


def tokens_of(text: str) -> list[str]:
    return list(map(plain, _TOKEN.findall(text.lower())))


def plain(word: str) -> str:
    """Without the accents of Latin letters, which people often leave out."""
    if word.isascii() or word[0] > "ɏ":
        return word
    return "".join(c for c in unicodedata.normalize("NFD", word) if not unicodedata.combining(c))


@lru_cache(maxsize=100_000)
def stem_of(word: str, english: bool) -> str:
    if not word.isalpha():
        return word.replace(",", "")
    return _porter()(_IRREGULAR.get(word, word)) if english else word[:_LETTERS]


@cache
def _porter() -> Callable[[str], str]:
    from nltk.stem.porter import PorterStemmer

    stem: Callable[[str], str] = PorterStemmer().stem
    return stem


def _english(found: list[str], supposed: bool, clause: int) -> Iterator[Term]:
    place = 0
    for word in found:
        if word in wording.DENIALS:
            place = 1
        elif word not in wording.FUNCTION_WORDS and not (place and word in ("able", "longer")):
            yield Term(
                word, stem_of(word, True), word not in wording.LIGHT, place, supposed, clause
            )
            place = place + 1 if 0 < place < _REACH else 0


def _other(found: list[str], denied: bool, supposed: bool) -> Iterator[Term]:
    """German and Japanese deny what came before, so all of the clause counts as denied."""
    place, spent = 0, False
    for word, following in zip(found, [*found[1:], ""], strict=False):
        if word in wording.OTHER_DENIALS:
            place, spent = 1, True
            continue
        if _UNSPACED.match(word):
            # With no spaces to go by, each pair of characters counts as a word.
            pair = {word, following}
            if not _UNSPACED.match(following) or pair & _PARTICLES or pair & wording.OTHER_DENIALS:
                continue
            word += following
        elif word in wording.OTHER_FUNCTION_WORDS or (len(word) < 2 and word.isalpha()):
            continue
        telling = not (wording.OTHER_SPEECH.match(word) or wording.OTHER_LIGHT.match(word))
        before = _REACH if denied and not spent else 0
        yield Term(word, stem_of(word, False), telling, place or before, supposed)
        place = place + 1 if 0 < place < _REACH else 0
