"""Numbers by their value, however they are written: 1,000 and 1000, 3rd and three, 5k."""

import re
from collections.abc import Iterator
from decimal import Decimal

MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
_SPELLED = (
    "one first,two second,three third,four fourth,five fifth,six sixth,seven seventh,eight eighth,"
    "nine ninth,ten tenth,eleven eleventh,twelve twelfth dozen,thirteen thirteenth,"
    "fourteen fourteenth,fifteen fifteenth,sixteen sixteenth,seventeen seventeenth,"
    "eighteen eighteenth,nineteen nineteenth,twenty twentieth,thirty thirtieth,forty,fifty,sixty,"
    "seventy,eighty,ninety,hundred"
)
_VALUES = {
    word: value
    for value, forms in zip([*range(1, 20), *range(20, 101, 10)], _SPELLED.split(","), strict=True)
    for word in forms.split()
}
_SCALES = {
    "hundred": 2,
    "k": 3,
    "thousand": 3,
    "m": 6,
    "mm": 6,
    "million": 6,
    "bn": 9,
    "billion": 9,
}
# "No one", "first look" and "third party" count nothing.
_SELDOM_COUNTS = ("one", "first", "second", "third")

WRITTEN_NUMBER = re.compile("|".join(_VALUES))
_TENS = "|".join(word for word, value in _VALUES.items() if 20 <= value < 100)
_UNITS = "|".join(word for word, value in _VALUES.items() if value < 10)
_NUMBER = re.compile(
    r"(?:(?P<digits>\d{1,3}(?:,\d{3})+(?!\d)(?:\.\d+)?|\d+(?:[.,:/]\d+)*)(?:st|nd|rd|th)?"
    rf"|\b(?P<words>(?:{_TENS})[- ](?:{_UNITS})|{WRITTEN_NUMBER.pattern})\b)"
    rf"(?: ?(?P<scale>{'|'.join(_SCALES)})\b)?",
    re.IGNORECASE,
)
_GROUPED = re.compile(r"\d{1,3}(?:,\d{3})+(?:\.\d+)?")
_DATE = re.compile(r"\b(?:\d{4}-(\d\d)-\d\d|(\d\d?)/(\d\d?)|(\d\d?)[.-](\d\d?)[.-]\d{2,4})\b")
_SHORT_YEAR = re.compile(r"(?:\b\d\d?[./-]\d\d?[./-]|['’]|\bFY ?)(\d\d)\b")
_MONTH = re.compile(rf"\b({'|'.join(f'{name}|{name[:3]}' for name in MONTHS)}|sept)\b", re.I)


def numbers_held(body: str) -> set[Decimal]:
    held = {value for found in _NUMBER.finditer(body) for way in _ways(found) for value in way}
    short_years = (int(digits) for digits in _SHORT_YEAR.findall(body))
    held |= {Decimal(year + (1900 if year >= 50 else 2000)) for year in short_years}
    return held | {Decimal(_month_number(name)) for name in _MONTH.findall(body) if name.istitle()}


def unsupported_numbers(title: str, held: set[Decimal]) -> Iterator[tuple[int, str]]:
    for found in _NUMBER.finditer(title):
        if found[0].lower() in _SELDOM_COUNTS:
            continue
        # "5 million" is not borne out by a 5.
        ways = _ways(found)[-1:] if found["scale"] else _ways(found)
        if not any(all(_is_held(value, held) for value in way) for way in ways):
            # Q3 and B12 are shown whole.
            before = re.search(r"[^\W\d]*$", title[: found.start()])
            start = before.start() if before else found.start()
            yield start, title[start : found.end()]


def months_in_dates(body: str) -> set[str]:
    """Either number of 3/4 may be the month."""
    numbers = (int(part) for parts in _DATE.findall(body) for part in parts if part)
    return {MONTHS[number - 1] for number in numbers if 1 <= number <= len(MONTHS)}


def _ways(found: re.Match[str]) -> list[list[Decimal]]:
    """Each way to read it, as the values that it then consists of."""
    digits = found["digits"]
    if digits is None:
        ways = [[Decimal(sum(_VALUES.get(w, 0) for w in re.split("[- ]", found["words"].lower())))]]
    elif _GROUPED.fullmatch(digits):
        ways = [[Decimal(digits.replace(",", ""))]]
    elif re.fullmatch(r"\d+(?:[.,]\d+)?", digits):
        ways = [[Decimal(digits.replace(",", "."))]]
        if re.fullmatch(r"\d{1,3}\.\d{3}", digits):
            ways.append([Decimal(digits.replace(".", ""))])
        elif "," in digits:
            ways.append(list(map(Decimal, digits.split(","))))
    else:
        # A date, a time or a version. 3:00 is 3.
        ways = [list(map(Decimal, re.split(r"\D", re.sub(r"(:00)+$", "", digits))))]
    if found["scale"]:
        ways.append([ways[0][0].scaleb(_SCALES.get(found["scale"].lower(), 0))])
    return ways


def _is_held(value: Decimal, held: set[Decimal]) -> bool:
    """A title may write a year with two digits."""
    return value in held or (value < 100 and not held.isdisjoint((1900 + value, 2000 + value)))


def _month_number(name: str) -> int:
    return [month[:3] for month in MONTHS].index(name[:3].casefold()) + 1
