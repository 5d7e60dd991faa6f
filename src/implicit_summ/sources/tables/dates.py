"""A table's dates in ISO 8601, with day and month settled from the whole column."""

import logging
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from dateutil import parser

from implicit_summ.core.message import Unreadable
from implicit_summ.sources.tables.fields import Cells
from implicit_summ.store.spool import spool
from implicit_summ.text.dates import moment_of

_ORDERS = ("dmy", "mdy")
_LONGEST_DATE = 80
_DAY_AND_MONTH = re.compile(r"(?<![\d:./-])(\d\d?)([./-]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?![\d:])")
_YEAR_FIRST = re.compile(r"(\d{4}) ?[./年년] ?(\d\d?) ?[./月월] ?(\d\d?)[日일]?")
_SHEET_SERIAL = re.compile(r"[2-6]\d{4}(?:\.\d+)?")
_SHEET_EPOCH = datetime(1899, 12, 30)
# dateutil would take "GMT+2" for two hours behind, as POSIX does.
_NOISE = re.compile(r"(?:GMT|UTC) ?(?=[+-]\d)|\(.*\)|(?<=[^\W\d]{3})\.")
_HOURS_AHEAD = {"EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8}
_HOURS_AHEAD |= {"PDT": -7, "UTC": 0, "GMT": 0, "BST": 1, "CET": 1, "CEST": 2, "MEZ": 1, "MESZ": 2}
# They fill in what a date leaves out, so one that is not whole comes out in two ways.
_FILLERS = (datetime(2000, 1, 1), datetime(2004, 3, 3))
_MONTHS = """jan january januar jän janv janvier ene enero janeiro gen gennaio januari sty янв
feb february februar févr février febrero fev fevereiro febbraio februari lut фев февр
mar march mär märz mrz mars marzo março mrt maart мар
apr april avr avril abr abril aprile kwi апр
may mai mayo maio mag maggio mei maj май мая
jun june juni juin junio junho giu giugno cze июн
jul july juli juil juillet julio julho lug luglio lip июл
aug august août ago agosto augustus sie авг
sep sept september septembre septiembre set setembro settembre wrz сен сент
oct october okt oktober octobre octubre out outubro ott ottobre paź окт
nov november novembre noviembre novembro lis ноя нояб
dec december dez dezember déc décembre dic diciembre dezembro dicembre gru дек"""
_MONTH_NAMES: list[Any] = [tuple(line.split()) for line in _MONTHS.splitlines()]

logger = logging.getLogger(__name__)


class _Words(parser.parserinfo):
    MONTHS = _MONTH_NAMES
    JUMP = [*parser.parserinfo.JUMP, "de", "um", "à", "uhr"]  # noqa: RUF012


_PARSER = parser.parser(_Words())


def readings(written: str) -> dict[str, str]:
    """The date in ISO 8601 for each order of day and month that gives one."""
    if len(written) > _LONGEST_DATE:
        return {}
    if moment := moment_of(written):
        as_it_is = "-" in written and not written.endswith(" UTC")
        return dict.fromkeys(_ORDERS, written if as_it_is else moment.isoformat())
    if _SHEET_SERIAL.fullmatch(written):
        moment = _SHEET_EPOCH + timedelta(seconds=round(float(written) * 86400))
        return dict.fromkeys(_ORDERS, moment.isoformat())
    if numbers := _DAY_AND_MONTH.search(written):
        first, _, second, year = numbers.groups()
        year = year if len(year) == 4 else str(_Words().convertyear(int(year)))
        rest = f"{written[: numbers.start()]} {written[numbers.end() :]}"
        orders = {"dmy": (int(second), int(first)), "mdy": (int(first), int(second))}
        found = {
            order: _parsed(f"{year}-{month:02}-{day:02} {rest}")
            for order, (month, day) in orders.items()
            if month <= 12
        }
        return {order: date for order, date in found.items() if date}
    date = _parsed(_YEAR_FIRST.sub(r"\1-\2-\3 ", written))
    return dict.fromkeys(_ORDERS, date) if date else {}


def _parsed(written: str) -> str | None:
    text = _NOISE.sub("", written)
    with suppress(ValueError, ArithmeticError):
        one, other = (_PARSER.parse(text, default=day, tzinfos=_zone) for day in _FILLERS)
        if one == other:
            return one.isoformat() if ":" in text else one.date().isoformat()
    return None


def _zone(name: str | None, offset: int | None) -> int | None:
    return _HOURS_AHEAD[name] * 3600 if offset is None and name in _HOURS_AHEAD else offset


def with_iso_dates(
    rows: Iterable[list[Cells] | Unreadable], name: str, order: str | None
) -> Iterator[list[Cells] | Unreadable]:
    """From the first date that could be either of two days, rows wait on disk for the last one.

    A date that cannot be told stays as it was written, with what it may be under "readings".
    """
    shown: set[str] = set()
    doubtful = unknown = ""
    with spool() as waiting:
        for row in rows:
            for cells in row if isinstance(row, list) else ():
                if written := cells.get("date"):
                    found = readings(written)
                    if len(set(found.values())) == 1:
                        cells["date"] = next(iter(found.values()))
                        shown.update(found if len(found) == 1 else ())
                    elif found:
                        cells["readings"], doubtful = found, doubtful or written
                    else:
                        unknown = unknown or written
            if doubtful:
                waiting.add(row)
            else:
                yield row
        # Nobody writes the month first with dots.
        dotted = {"dmy"} if re.match(r"\d+\.", doubtful) else set()
        orders = {order} if order else shown or dotted
        if doubtful and len(orders) != 1:
            logger.warning(
                "%s: no date tells whether %r starts with its day or its month, so such dates stay "
                "as written. Set --date-order (source.date_order) to dmy or mdy.",
                *(name, doubtful),
            )
        for row in waiting:
            for cells in row if isinstance(row, list) and len(orders) == 1 else ():
                if "readings" in cells:
                    cells["date"] = cells.pop("readings")[min(orders)]
            yield row
    if unknown:
        logger.warning(
            "%s: dates such as %r cannot be read, and stay as written. Write them as "
            "2024-03-15, or name another column with --date-column (source.columns.date).",
            *(name, unknown[:_LONGEST_DATE]),
        )
