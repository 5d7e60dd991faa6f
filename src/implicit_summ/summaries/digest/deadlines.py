"""The deadline of a request, in its writer's own words."""

import re

_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t(?:ember)?)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
_WEEKDAY = r"(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|mon|tues?|wed|thurs?|fri)"
_NTH = r"\d\d?(?:st|nd|rd|th)"
_CALENDAR = (
    rf"(?:{_MONTH}\.? (?:{_NTH}|\d\d?)(?:,? \d{{4}})?|(?:the )?(?:{_NTH}|\d\d?) (?:of )?{_MONTH}"
    rf"(?: \d{{4}})?|the {_NTH}|\d{{4}}-\d\d-\d\d|\d\d?/\d\d?(?:/\d{{2,4}})?)"
)
_CLOCK = r"(?:\d\d?(?:[:.]\d\d)? ?(?:[ap]\.m\.|[ap]m|o'clock)|\d\d?:\d\d|noon|midday|midnight)"
_NEAR = (
    r"(?:today|tonight|tomorrow|this (?:morning|afternoon|evening)|(?:this|next) (?:week|month))"
)
_END = (
    r"(?:(?:the )?(?:end|close|start) of (?:the |this |next )?"
    rf"(?:(?:business |working )?day|business|week|month|quarter|year|{_MONTH})|eod|cob|eow)"
)
_PART = (
    rf"(?:(?:(?:this|next) )?{_WEEKDAY}|{_CALENDAR}|{_CLOCK}|{_NEAR}|{_END})"
    r"(?: (?:morning|afternoon|evening|night))?"
)
_WHEN = rf"{_PART}(?:,? (?:on |at )?{_PART}){{0,2}}"
_SPAN = r"(?:\d+|an?|one|two|three|four|five|ten) (?:business |working )?(?:hour|day|week)s?"
_DAY_ELSEWHERE = (
    r"(?:(?:mon|diens|donners|frei|sams|sonn)tag|mittwoch|morgen|heute|lunes|martes|miércoles"
    r"|jueves|viernes|mañana|lundi|mardi|mercredi|jeudi|vendredi|demain"
    r"|\d\d?(?:\.\d\d?\.\d{0,4}|\.? (?:de )?[^\W\d]{3,10}))"
)
_FIRM = re.compile(
    rf"\b(?:(?:by|before|no later than|not later than|due(?: on| by)?|prior to|deadline is) "
    rf"(?:early |late )?{_WHEN}|within (?:the next )?{_SPAN}|asap|as soon as possible"
    rf"|(?:bis(?: zum| spätestens)?|antes del?|para el|avant(?: le)?|d'ici) {_DAY_ELSEWHERE})"
    r"(?!\w)",
    re.IGNORECASE,
)
# "Can you sign it today?" sets a time too, but "today's agenda" does not.
_LOOSE = re.compile(
    rf"\b(?:(?<!from )(?<!about )(?<!for )(?<!sent ){_NEAR}|{_END})(?![\w'’])", re.IGNORECASE
)
_PAST_CAUSE = re.compile(r"\b(?:why|happened|went)\b", re.IGNORECASE)
_PAST = re.compile(r"\b(?:did|was|were|had|sent|got)\b", re.IGNORECASE)


def deadline_in(request: str, firm: bool = False) -> str | None:
    """`firm` takes only what says that it is one, such as "by Friday" or "within 24 hours"."""
    found = _FIRM.search(request)
    if found and _PAST_CAUSE.search(request, 0, found.start()):
        return None
    if not (found or firm or _PAST.search(request)):
        found = _LOOSE.search(request)
    return found[0] if found else None
