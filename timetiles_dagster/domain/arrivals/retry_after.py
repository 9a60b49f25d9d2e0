"""HTTP's `Retry-After` header."""

from datetime import UTC, datetime
from email.utils import parsedate_to_datetime


def seconds_to_wait(header: str | None) -> float:
    if header and header.strip().isdecimal():
        return float(header)
    try:
        moment = parsedate_to_datetime(header or "")
    except ValueError:
        return 0
    return max(0, (moment.replace(tzinfo=moment.tzinfo or UTC) - datetime.now(UTC)).total_seconds())
