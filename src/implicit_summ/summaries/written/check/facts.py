"""The names, numbers, dates and addresses of a sentence that its thread lacks."""

from collections.abc import Iterator
from functools import cached_property

import regex

from implicit_summ.summaries.written.check import wording
from implicit_summ.summaries.written.check.evidence import Evidence
from implicit_summ.summaries.written.check.models import Models
from implicit_summ.summaries.written.check.speakers import NAME, Speakers
from implicit_summ.summaries.written.check.terms import plain, stem_of, tokens_of
from implicit_summ.summaries.written.check.values import (
    Values,
    day_or_month,
    in_english,
    without_addresses,
)
from implicit_summ.titles.unsupported import unsupported
from implicit_summ.titles.unsupported.numbers import (
    WRITTEN_NUMBER,
    months_in_dates,
)

WORD = regex.compile(r"\d+(?:[.,:/-]\d+)*|[\p{Latin}\p{Cyrillic}\p{Greek}\p{M}]+|\p{L}")
NO_NAME = regex.compile(
    rf"{wording.CUSTOMER_WORDS}|{wording.AGENT_WORDS}|dm|op|url|id|ok|tl|dr|tifu|mrs?|ms|prof|pm"
    r"|usd|eur|gbp|faq|fyi|asap|eta|herr|frau|sra?|english|internet|web"
)
# Names that are ordinary words too.
_ALSO_WORDS = frozenset(
    tokens_of("bill will mark grant frank rob sue pat jack chase drew max rose")
)
_OPENS = regex.compile(r"(?:^|[:;.!?] |[\"“‘(¿¡]| ')$")
_ACTS = regex.compile(
    r"['’]s\b| (?:\p{Ll}+(?:s|ed)|will|can(?:not)?|did(?:n.t)?|doesn.t|had|sent|and \p{Lu})\b"
)
_CHINESE_NAME = regex.compile(
    r"(?:^|[，；])([王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘蒋蔡小老]\p{Han}{1,2}?)"
    rf"(?:{wording.OTHER_SPEECH.pattern})"
)


class Facts:
    def __init__(self, evidence: Evidence, speakers: Speakers, models: Models) -> None:
        self._evidence, self._speakers, self._models = evidence, speakers, models

    def lacking(self, sentence: str, language: str) -> str | None:
        if language != "en":
            sentence = in_english(sentence)
        # Most sentences have none, and then a long thread's need not be gathered.
        if any(Values("").lacking(sentence)) and (lacking := [*self._values.lacking(sentence)]):
            return lacking[0]
        return next(self._names_lacking(without_addresses(sentence), language), None)

    @cached_property
    def _text(self) -> str:
        parts = []
        for source in self._evidence.sources:
            text = f"{source.title}\n{source.text}"
            parts += [source.said.speaker, *source.said.aliases, text]
            parts += [] if source.english else [in_english(text)]
        return "\n".join(parts)

    @cached_property
    def _values(self) -> Values:
        return Values(self._text)

    @cached_property
    def _written(self) -> set[str]:
        """Also the parts of a word such as JoBrown."""
        found = set(WORD.findall(self._text))
        return found | {part for word in found for part in regex.findall(r"\p{Lu}\p{Ll}+", word)}

    @cached_property
    def _words(self) -> set[str]:
        return {plain(word.lower()) for word in self._written}

    @cached_property
    def _calendar(self) -> set[str | None]:
        return set(map(day_or_month, self._written)) | months_in_dates(self._text)

    def _names_lacking(self, sentence: str, language: str) -> Iterator[str]:
        yield from (name for name in _CHINESE_NAME.findall(sentence) if name not in self._text)
        for found in WORD.finditer(sentence):
            word, key = found[0], plain(found[0].lower())
            opens = _OPENS.search(sentence, max(found.start() - 2, 0), found.start()) is not None
            if self._speakers.named([word]) or len(key) < 2 or NO_NAME.fullmatch(key):
                continue
            if (day := day_or_month(word)) and (word.istitle() or day == key):
                if day not in self._calendar:
                    yield word
            elif word.islower() or not word.isalpha() or sentence[found.start() - 1].isdigit():
                continue
            elif not self._has(word, opens) and _is_name(
                sentence, found, opens, language, self._models
            ):
                yield word
        for name in NAME.finditer(sentence):
            parts = [part for part in name.captures("part") if self._speakers.named([part])]
            # One speaker's first name with another's surname.
            mixed = len(parts) > 1 and not self._speakers.named(parts)
            if mixed and name[0].lower() not in self._text.lower():
                yield name[0]

    def _has(self, name: str, opens: bool) -> bool:
        key = plain(name.lower())
        if key in self._words:
            # The thread's "bill" or "will" is nobody.
            return name in self._written or name.upper() in self._written or key not in _ALSO_WORDS
        if name.istitle():
            near = (key.removesuffix("s"), f"{key}s")
            return not self._words.isdisjoint(near) or (
                not opens and bool(self._evidence.holders(stem_of(key, True)))
            )
        # Such as DM for "direct message", or PayPal for "pay pal".
        sources = self._evidence.nearest({stem_of(key, True)}, self._evidence.sources)
        return not unsupported(f"it is {name}", " ".join(source.text for source in sources))


def _is_name(
    sentence: str, found: regex.Match[str], opens: bool, language: str, models: Models
) -> bool:
    """Of a word with a capital. A sentence's first word has one anyway, as has a German noun."""
    word, key = found[0], plain(found[0].lower())
    following = sentence[found.end() : found.end() + 40]
    if key in _ALSO_WORDS and language == "en":
        return not opens or key != "will" or _ACTS.match(following) is not None
    if key in (
        wording.COMMON if language == "en" else wording.OTHER_COMMON
    ) or WRITTEN_NUMBER.fullmatch(key):
        return False
    lexicon = models.lexicon
    if not word.istitle():
        return lexicon.is_name(key, in_capitals=word.isupper())
    if language == "en":
        if not opens:
            return not lexicon.is_surely_no_name(key, capital=True)
        doubtful = not lexicon.is_surely_no_name(key, True) and not key.endswith(("ing", "ly", "s"))
        return lexicon.is_name(key) or (doubtful and _ACTS.match(following) is not None)
    if not opens and language != "de":
        return True
    after_article = regex.search(r"(?i)\b(?:d[eia][rnms]?|ein\w*) $", sentence[: found.start()])
    speaks = wording.OTHER_SPEECH.match(following.lstrip()) is not None
    return not after_article and (speaks or lexicon.is_only_name(key))
