"""A message as sentences of whole words, in any script."""

from collections.abc import Iterator
from dataclasses import dataclass

import regex

from implicit_summ.text.cleaning import one_line
from implicit_summ.text.pleasantries import is_pleasantry, without_greeting
from implicit_summ.text.sentences import split_sentences
from implicit_summ.text.words import UNSPACED, words
from implicit_summ.titles.generators.picker.grammar import Kind, kind_of, language_of

# A generator's source is one line, so this stands between its sentences.
_BREAK = " ¶ "
MOST_WORDS = 220
_MOST_PROSE, _LONGEST_WORD, _STEM = 2500, 60, 6

_UNSPACED = regex.compile(f"[{UNSPACED}]")
_RUN = rf"[{UNSPACED}][{UNSPACED}\p{{M}}ー]*+"
_WIDE_MARKS = "，。！？；：、（）「」『』【】《》“”"
_CHUNK = regex.compile(rf"{_RUN}|[{_WIDE_MARKS}]|[^\s{UNSPACED}{_WIDE_MARKS}]++")
_HIRAGANA, _JAPANESE = regex.compile(r"\p{Hiragana}"), regex.compile(r"[\p{Hiragana}\p{Katakana}]")
_OPENERS = "([{“「『【《（«¿¡"
_CORE = regex.compile(r"[\p{L}\p{N}](?:.*[\p{L}\p{N}\p{M}])?")
_ITEM = regex.compile(r"^(?:[-*•–·#>]++ |\(?(?:\d\d?|[a-z])[.)] |\d\d?[、．）])++")
_ASIDE = regex.compile(r"(?<=\S) \([^()]{1,120}\)(?![\w(])|(?<=\S)（[^（）]{1,60}）")
_ADDRESS = regex.compile(r"://|\w@\w|^\W*www\.|[/\\].+[/\\].+[/\\]")
# Within a sentence, one full stop is that of an ordinal or an abbreviation.
_PAUSE = regex.compile(r"\.\.|[,;:!?…，。！？；：،؛–—|]|^ -+ $|->|=>")
_LETTERS = regex.compile(r"[\p{L}\p{M}]+")


@dataclass(slots=True)
class Word:
    """`text` has the marks that cling to it, and `after` is all up to the next word.

    `terms` are what ROUGE would count, cut to stems. `key` names it in a corpus's statistics.
    """

    text: str
    after: str
    core: str
    kind: Kind
    terms: list[str]
    key: str
    unspaced: bool
    # Whether punctuation ends a stretch of the sentence here.
    pause: bool = False


@dataclass(slots=True)
class Sentence:
    words: list[Word]
    is_item: bool


@dataclass(slots=True)
class Message:
    sentences: list[Sentence]
    words: list[Word]
    language: str | None


def source_of(text: str) -> str:
    """The first sentences, without courtesies unless there is nothing else."""
    sentences = split_sentences(text[:_MOST_PROSE])
    if len(text) > _MOST_PROSE:
        sentences = sentences[:-1] or sentences
    said = [each[without_greeting(each) :] for each in sentences if not is_pleasantry(each)]
    return _BREAK.join(said or sentences)


def first_sentence(source: str) -> str:
    return source.partition(_BREAK)[0]


def terms_of(text: str) -> list[str]:
    """Words without the endings that most languages inflect."""
    return [(word.removesuffix("s") if len(word) > 3 else word)[:_STEM] for word in words(text)]


def read(source: str) -> Message:
    texts = source.split(_BREAK)
    language = language_of([_core(text).lower() for text, _ in _pieces(" ".join(texts)[:600])])
    sentences, found = [], []
    for text in texts:
        bare = _ITEM.sub("", text)
        shorter = _ASIDE.sub(lambda aside: _if_negated(aside[0], language), bare)
        if of_sentence := _words(one_line(shorter), language):
            sentences.append(Sentence(of_sentence, bare != text))
            found += of_sentence
        if len(found) >= MOST_WORDS:
            break
    return Message(sentences, found, language)


def _if_negated(aside: str, language: str | None) -> str:
    return aside if any(word.kind == Kind.NEGATION for word in _words(aside, language)) else ""


def _words(sentence: str, language: str | None) -> list[Word]:
    found: list[Word] = []
    opening = ""
    for text, space in _pieces(sentence):
        if core := _core(text):
            found.append(_word(opening + text, space, core, language))
            opening = ""
        elif text in _OPENERS:
            opening += text + space
        elif found:
            found[-1].after += text + space
    for word, following in zip(found, [*found[1:], None], strict=False):
        marks = word.text[word.text.rindex(word.core) + len(word.core) :] + word.after
        # Chinese writers often put a space for a comma.
        spaced = following and word.unspaced and following.unspaced and " " in marks
        word.pause = bool(following is None or spaced or _PAUSE.search(marks))
    return found


def _word(text: str, after: str, core: str, language: str | None) -> Word:
    lower = core.lower().replace("’", "'")
    if len(text) > _LONGEST_WORD or (len(text) > 4 and _ADDRESS.search(text)):
        return Word(text, after, core, Kind.ADDRESS, [""], "", False)
    # Of a dotted name the last part tells most. No digit is kept.
    letters = [lower] if lower.isalpha() else _LETTERS.findall(lower) or ["0"]
    key = "".join(terms_of(letters[-1]))[:_STEM]
    unspaced = not core.isascii() and bool(_UNSPACED.match(core))
    return Word(text, after, core, kind_of(lower, language), terms_of(core) or [""], key, unspaced)


def _core(text: str) -> str:
    if text.isalnum() or text == "&":
        return text
    return found[0] if (found := _CORE.search(text)) else ""


def _pieces(text: str) -> Iterator[tuple[str, str]]:
    """Each word or mark, with the space after it if there is one."""
    for chunk in _CHUNK.finditer(text):
        *first, last = _segments(chunk[0]) if _UNSPACED.match(chunk[0]) else [chunk[0]]
        yield from ((piece, "") for piece in first)
        yield last, " " if text.startswith(" ", chunk.end()) else ""


def _segments(run: str) -> list[str]:
    """By ICU's dictionaries. A Japanese word keeps its endings, and a compound stays whole."""
    from icu4py.breakers import WordBreaker

    japanese, segments = _JAPANESE.search(run), [""]
    for segment in WordBreaker(run, "und"):
        goes_on = japanese and (_HIRAGANA.match(segment) or not _is_particle(segments[-1]))
        if goes_on or not segments[-1]:
            segments[-1] += segment
        else:
            segments.append(segment)
    return segments


def _is_particle(phrase: str) -> bool:
    return phrase.endswith(("は", "が", "を", "に", "で", "の", "と", "も", "へ", "から", "まで"))
