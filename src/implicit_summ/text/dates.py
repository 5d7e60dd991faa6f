"""Dates as mail and exports write them."""

import email.utils
import re
from datetime import UTC, datetime

# Unix times in seconds have ten digits, and any more are fractions of a second.
_UNIX = re.compile(r"(\d{9,10})(?:\.(\d+)|((?:\d{3}){0,3}))")


def mail_date(written: str) -> str | None:
    """ISO 8601 where the date follows the mail standard, and otherwise as written."""
    try:
        return email.utils.parsedate_to_datetime(written).isoformat()
    except (ValueError, OverflowError):
        return written or None


def moment_of(written: str) -> datetime | None:
    """An ISO 8601 or Unix time, in UTC. None for the rest: 01/02/2024 is either of two days."""
    if unix := _UNIX.fullmatch(written):
        return datetime.fromtimestamp(float(f"{unix[1]}.{unix[2] or unix[3] or 0}"), UTC)
    written = written.removesuffix(" UTC")
    if len(written) == len("20240315093000") and written.isdecimal():
        written = f"{written[:8]}T{written[8:]}"
    try:
        moment = datetime.fromisoformat(written)
        return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        return None
