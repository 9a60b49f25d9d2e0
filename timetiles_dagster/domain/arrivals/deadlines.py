"""Whether something arrived in time for a deadline."""

from datetime import UTC, datetime, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from cronsim import CronSim


class Deadline(NamedTuple):
    """A deadline and its neighbours. In UTC, so that a clock change alters no grace period."""

    previous: datetime
    at: datetime
    following: datetime


def latest_deadline(cron: str, timezone: str, grace: timedelta, now: datetime) -> Deadline:
    """The newest deadline whose grace has run out. One that a clock change skips comes after it."""
    zone, moment = ZoneInfo(timezone), now.astimezone(UTC) - grace
    # In a repeated hour, the wall clock is behind times that have passed already.
    earlier = CronSim(cron, (moment + timedelta(hours=2)).astimezone(zone), reverse=True)
    passed = (time for local in earlier if (time := local.astimezone(UTC)) <= moment)
    at, previous = next(passed), next(passed)
    later = (local.astimezone(UTC) for local in CronSim(cron, at.astimezone(zone)))
    return Deadline(previous, at, next(time for time in later if time > at))
