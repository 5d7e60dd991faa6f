"""Numbers, days and addresses, in a form in which a sentence's and a thread's can be compared."""

import re
from collections.abc import Iterator
from decimal import Decimal

from implicit_summ.titles.unsupported import ADDRESS
from implicit_summ.titles.unsupported.numbers import MONTHS, numbers_held, unsupported_numbers

DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
# The days, the months, and the numbers from 2 to 10. A dash stands for one that is also a word.
_ELSEWHERE = (
    "lunes martes miércoles jueves viernes sábado domingo enero febrero marzo abril mayo junio "
    "julio agosto septiembre octubre noviembre diciembre dos tres cuatro cinco seis siete ocho "
    "nueve diez",
    "montag dienstag mittwoch donnerstag freitag samstag sonntag januar februar märz april mai "
    "juni juli august september oktober november dezember zwei drei vier fünf sechs sieben acht "
    "neun zehn",
    "lundi mardi mercredi jeudi vendredi samedi dimanche janvier février mars avril mai juin "
    "juillet août septembre octobre novembre décembre deux trois quatre cinq six - huit - dix",
    "lunedì martedì mercoledì giovedì venerdì sabato domenica gennaio febbraio marzo aprile maggio "
    "giugno luglio agosto settembre ottobre novembre dicembre due tre quattro cinque - sette - - "
    "dieci",
    "maandag dinsdag woensdag donderdag vrijdag zaterdag zondag januari februari maart april mei "
    "juni juli augustus september oktober november december twee drie vier vijf zes zeven acht "
    "negen -",
    "segunda-feira terça-feira quarta-feira quinta-feira sexta-feira sábado domingo janeiro "
    "fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro dois três "
    "quatro cinco seis sete oito - dez",
)
_ENGLISH = (*map(str.title, (*DAYS, *MONTHS)), *map(str, range(2, 11)))
_IN_ENGLISH = {
    word: english
    for words in _ELSEWHERE
    for word, english in zip(words.split(), _ENGLISH, strict=True)
    if word != "-"
}
_FOREIGN = re.compile(
    rf"\b(?:{'|'.join(_IN_ENGLISH)})\b|(?:周|週|星期|礼拜)(?P<day>[一二三四五六日天])"
    r"|(?P<day_ja>[月火水木金土日])曜日?"
    r"|(?<![一二三四五六七八九十百千几第])(?P<count>[两三四五六七八九十])(?=[个天次年周月台件张元])",
    re.IGNORECASE,
)
_CALENDAR = {name[:size]: name for name in (*DAYS, *MONTHS) for size in (3, 4, 9)}
_OR_A_WORD = ("may", "sat", "sun", "wed", "mar", "march", "marc")

_DATE_OR_TIME = re.compile(
    r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/]\d\d?[-/]\d\d(?:\d\d)?|\d\d?\.\d\d?\.\d{4}"
    r"|\d{1,3}(?:\.\d{3})+|\d{1,3}-\d{1,3}|\d{4}-\d{4}(?<=[12][09]\d\d)"
    r"|[\d.]{1,5}-[\d.]{1,5}(?<=\.\d\d)"
)
# A phone number, a version or a code, whose groups mean nothing apart.
_GROUPED = re.compile(
    r"(?<![\d.,:/-])(?:(?:\+\d{1,3} |\(\d{2,4}\) ?|0\d{2,4} |\d{3} (?=\d{3} \d{4}))"
    r"\d{2,}(?:[ -]\d{2,})*"
    r"|\d+(?:(?:\.\d+){2,}|(?:\.\d+)?(?:-\d+(?:\.\d+)?)+))(?![\d:])"
)
_CODE = re.compile(r"(?<![\w-])(?:[A-Z]{1,10}-?\d{2,}[A-Z\d]*|\d+[A-Z]+\d[A-Z\d]*)(?!\w)")
_CLOCK = re.compile(
    r"(?<![\d:.])(\d\d?)(?:[:.]\d\d)? ?p\.?m\b|(?<![\d:.])(1[3-9]|2[0-3]):\d\d", re.I
)
_AMOUNT = re.compile(
    r"(?<![\d.,])(?P<sign>[$€£])? ?(?P<number>\d+(?:[.,]\d+)*|\b(?:two|three|four|five|six|ten)\b)"
    r"[ -]?"
    r"(?:(?:business|working) )?(?P<unit>[%€]|(?:percent|dollar|euro|pound|usd|eur|gbp|sec|second"
    r"|min|minute|hr|hour|day|week|month|year|[kmgt]b|[ap]m)(?=s?\b))?",
    re.IGNORECASE,
)
_SAME_UNIT = {
    **{"percent": "%", "dollar": "$", "usd": "$", "euro": "€", "eur": "€", "pound": "£"},
    **{"gbp": "£", "sec": "second", "min": "minute", "hr": "hour"},
}


def in_english(text: str) -> str:
    """With the days, months and small numbers of some other languages as English writes them."""

    def english(found: re.Match[str]) -> str:
        if found["count"]:
            return str("两三四五六七八九十".index(found["count"]) + 2)
        if found["day"] or found["day_ja"]:
            names = "一二三四五六日天" if found["day"] else "月火水木金土日"
            return f" {DAYS[min(names.index(found['day'] or found['day_ja']), 6)].title()} "
        return _IN_ENGLISH.get(found[0].lower(), found[0])

    return _FOREIGN.sub(english, text)


def day_or_month(word: str) -> str | None:
    is_word = word.islower() and word in _OR_A_WORD
    return None if is_word else _CALENDAR.get(word.lower())


class Values:
    """Those that a text holds. A part of a longer number or address is not among them."""

    def __init__(self, text: str) -> None:
        self._addresses = {form for found in ADDRESS.findall(text) for form in _forms(found)}
        text = ADDRESS.sub(" ", text)
        self._groups = {_digits(found[0]) for found in _grouped(text)}
        self._squeezed = re.sub(r"[\s#-]", "", text).upper()
        text = _without_groups(text)
        self.numbers = numbers_held(text) | {Decimal(digits) for digits in self._groups}
        for afternoon, late in _CLOCK.findall(text):
            self.numbers.add(Decimal(int(afternoon) + 12 if afternoon else int(late) - 12))
        self._amounts = {(value, unit) for _, value, unit in _amounts(text)}

    def lacking(self, sentence: str) -> Iterator[str]:
        for address in ADDRESS.findall(sentence):
            if _bare(address) not in self._addresses:
                yield address
        sentence = ADDRESS.sub(" ", sentence)
        for found in _grouped(sentence):
            digits = _digits(found[0])
            if digits not in self._groups and not (
                len(digits) > 6 and Decimal(digits) in self.numbers
            ):
                yield found[0]
        yield from (c for c in _CODE.findall(sentence) if c.replace("-", "") not in self._squeezed)
        sentence = _without_groups(sentence)
        yield from (number for _, number in unsupported_numbers(sentence, self.numbers))
        for written, value, unit in _amounts(sentence):
            units = {its_unit for its_value, its_unit in self._amounts if its_value == value}
            if unit and units and units.isdisjoint((unit, "")):
                yield written


def without_addresses(text: str) -> str:
    return ADDRESS.sub("link", text)


def _grouped(text: str) -> Iterator[re.Match[str]]:
    return (found for found in _GROUPED.finditer(text) if not _DATE_OR_TIME.fullmatch(found[0]))


def _without_groups(text: str) -> str:
    return _GROUPED.sub(lambda found: found[0] if _DATE_OR_TIME.fullmatch(found[0]) else " ", text)


def _digits(text: str) -> str:
    return re.sub(r"\D", "", text)


def _amounts(text: str) -> Iterator[tuple[str, Decimal, str]]:
    for found in _AMOUNT.finditer(re.sub(r"(?<!\d)\d+[-/]\d+[-/]\d+", " ", text)):
        unit = (found["sign"] or found["unit"] or "").lower()
        yield found[0].strip(), max(numbers_held(found["number"])), _SAME_UNIT.get(unit, unit)


def _bare(address: str) -> str:
    return re.sub(r"^(?:https?://)?(?:www\.)?", "", address.lower())


def _forms(address: str) -> set[str]:
    """A link also holds its site, and a handle its name."""
    return {_bare(address), _bare(address).partition("/")[0]}
