"""The stretch of time that `--since` and `--until` ask for."""

import logging
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from implicit_summ.core.errors import UserError
from implicit_summ.core.message import Message, Unreadable
from implicit_summ.text.dates import moment_of

_AGO = re.compile(r"(\d{1,4})([hdw])")
_UNITS = {"h": "hours", "d": "days", "w": "weeks"}
_WHOLE_DAY = re.compile(r"\d{4}-?\d\d-?\d\d")

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Period:
    """Both ends belong to it. A missing end is open."""

    since: datetime | None = None
    until: datetime | None = None

    @classmethod
    def asked(cls, since: str | None, until: str | None) -> "Period":
        """A time ago counts back from `until` for `since`, and otherwise from now."""
        now = datetime.now(UTC)
        end = _moment("until", until, now)
        if end and until and _WHOLE_DAY.fullmatch(until):
            end += timedelta(hours=23, minutes=59, seconds=59, microseconds=999_999)
        start = _moment("since", since, end or now)
        if start and end and start > end:
            raise UserError(f"--since {since} is later than --until {until}. Swap them.")
        return cls(start, end)

    def __bool__(self) -> bool:
        return self.since is not None or self.until is not None

    def holds(self, moment: datetime) -> bool:
        return (self.since or moment) <= moment <= (self.until or moment)

    def select(self, items: Iterable[Message | Unreadable]) -> Iterator[Message | Unreadable]:
        undated = 0
        for item in items:
            if isinstance(item, Unreadable):
                yield item
            elif (moment := moment_of(item.date or "")) is None:
                undated += 1
            elif self.holds(moment):
                yield item
        if undated:
            logger.warning(
                "Left out %d messages with no date that --since or --until could go by.", undated
            )


def _moment(option: str, written: str | None, now: datetime) -> datetime | None:
    if written is None:
        return None
    if ago := _AGO.fullmatch(written):
        return now - timedelta(**{_UNITS[ago[2]]: int(ago[1])})
    if (moment := moment_of(written)) is None:
        raise UserError(
            f"--{option} cannot be {written!r}. Give a date such as 2024-03-15, a time such as "
            "2024-03-15T09:00+01:00, or a time ago such as 36h, 14d or 2w."
        )
    return moment
