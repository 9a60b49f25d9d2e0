"""HTTP's `Retry-After` header."""

from datetime import UTC, datetime
from email.utils import parsedate_to_datetime


def seconds_to_wait(header: str | None) -> float:
    """The wait that it asks for, as seconds or as a date. 0 if it is absent or unreadable."""
    if header and header.strip().isdecimal():
        return float(header)
    try:
        moment = parsedate_to_datetime(header or "")
    except (ValueError, OverflowError):
        return 0
    return max(0, (moment.replace(tzinfo=moment.tzinfo or UTC) - datetime.now(UTC)).total_seconds())
