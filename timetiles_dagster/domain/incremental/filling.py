"""The text that a placeholder stands for in one fetch."""

import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta, tzinfo
from decimal import Decimal, localcontext
from typing import NamedTuple
from zoneinfo import ZoneInfo

from dateutil.relativedelta import relativedelta  # type: ignore[import-untyped]

from timetiles_dagster.domain.incremental.placeholders import (
    TODAY,
    UNITS,
    WATERMARK,
    Placeholder,
    parse,
)
from timetiles_dagster.domain.incremental.watermark import Mark

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_TELLING_SECONDS = (10**8, 7 * 10**9)
"""From 1973 to 2191, a number's size shows its unit."""
_COMPACT = {8: "%Y%m%d", 12: "%Y%m%d%H%M", 14: "%Y%m%d%H%M%S"}
_ISO_HEAD = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}(?:([T ])[0-9]{2}:[0-9]{2}(?::[0-9]{2})?|$)")


class Values(NamedTuple):
    """What placeholders stand for. Fixed once, so that each page and retry asks the same."""

    now: datetime
    zone: str
    watermark: Mark | None = None
    is_start: bool = False
    """Whether the watermark is the stated one, from which no overlap is taken."""

    def starting_at(self, start: str | None) -> "Values":
        """With `start` as the watermark, if there is none yet. It may hold date placeholders."""
        if start is None or self.watermark:
            return self
        text = "".join(p if isinstance(p, str) else self.text_of(p) or "" for p in parse(start))
        return self._replace(watermark=Mark.stated(text), is_start=True)

    def text_of(self, placeholder: Placeholder) -> str | None:
        """Its text, or None while there is no watermark. Raises ValueError if that does not fit."""
        zone = ZoneInfo(self.zone)
        try:
            if placeholder.base != WATERMARK:
                return _of_clock(self.now.astimezone(zone), placeholder, zone)
            if self.is_start:
                placeholder = placeholder._replace(amount=0, unit=None)
            return _of_mark(self.watermark, placeholder, zone) if self.watermark else None
        except OverflowError:
            raise ValueError("a placeholder's offset leads beyond the years 1 to 9999") from None


def _of_clock(now: datetime, placeholder: Placeholder, zone: tzinfo) -> str:
    if placeholder.base == TODAY:
        now = now.replace(hour=0, minute=0, second=0, microsecond=0, fold=0)
    usual = "date" if placeholder.base == TODAY else "iso"
    return _formatted(_shifted(now, placeholder), placeholder.format or usual, zone)


def _of_mark(mark: Mark, placeholder: Placeholder, zone: tzinfo) -> str:
    if placeholder.amount and not placeholder.unit:
        if mark.number is None:
            raise _misfit(mark, "is no number, so its offset needs a unit, as in 5m or 1d")
        mark = _plus(mark.number, placeholder.amount)
    if not placeholder.format:
        return _respelt(mark, placeholder) if placeholder.unit else mark.text
    moment = _moment_of(mark)
    moment = _shifted(moment.astimezone(zone) if moment.tzinfo else moment, placeholder)
    return _formatted(moment, placeholder.format, ZoneInfo(mark.zone) if mark.zone else zone)


def _plus(number: Decimal, step: Decimal | int) -> Mark:
    with localcontext(prec=1000):
        return Mark.stated(f"{number + step:f}")


def _respelt(mark: Mark, placeholder: Placeholder) -> str:
    """The watermark moved by the offset, and written as the feed writes it."""
    moment = _moment_of(mark)
    if head := _ISO_HEAD.match(mark.text):
        clock = _shifted(datetime.fromisoformat(head[0]), placeholder)
        return clock.isoformat(head[1] or "T")[: head.end()] + mark.text[head.end() :]
    if _compact(mark.text):
        return _shifted(moment, placeholder).strftime(_COMPACT[len(mark.text)])
    if per_second := _epoch_unit(mark.text):
        seconds = (_shifted(moment, placeholder) - moment) // timedelta(seconds=1)
        return _plus(Decimal(mark.text), seconds * per_second).text
    raise _misfit(mark, "needs a format beside its offset, as in {{ watermark - 1d | %d.%m.%Y }}")


def _moment_of(mark: Mark) -> datetime:
    if moment := mark.moment or _compact(mark.text):
        return moment
    if per_second := _epoch_unit(mark.text):
        return EPOCH + timedelta(microseconds=int(Decimal(mark.text) * 10**6 / per_second))
    raise _misfit(mark, "is no date, so it takes neither a format nor an offset in time")


def _compact(text: str) -> datetime | None:
    if re.fullmatch("(19|20)[0-9]+", text) and len(text) in _COMPACT:
        with suppress(ValueError):
            return datetime.strptime(text, _COMPACT[len(text)])
    return None


def _epoch_unit(text: str) -> int | None:
    """The steps in a second, if the text is a time since 1970 whose size shows its unit."""
    if (number := Mark.stated(text).number) is None:
        return None
    least, most = _TELLING_SECONDS
    units = (1, 10**3, 10**6, 10**9)
    return next((each for each in units if not number or least <= number / each < most), None)


def _shifted(moment: datetime, placeholder: Placeholder) -> datetime:
    """The moment moved by the offset. Hours are hours that pass, and days those of the calendar."""
    if (unit := placeholder.unit) is None:
        return moment
    passes = unit in ("s", "m", "h") and moment.tzinfo is not None
    start = moment.astimezone(UTC) if passes else moment
    try:
        moved: datetime = start + relativedelta(**{UNITS[unit]: placeholder.amount})
    except ValueError:
        raise OverflowError from None
    return moved.astimezone(moment.tzinfo) if passes else moved


def _formatted(moment: datetime, format: str, zone: tzinfo) -> str:
    """The moment as text. One with no zone is in `zone` where the format needs one."""
    instant = moment if moment.tzinfo else moment.replace(tzinfo=zone)
    match format:
        case "date":
            return moment.date().isoformat()
        case "iso" | "utc":
            shown = moment if format == "iso" else instant.astimezone(UTC)
            return shown.isoformat(timespec="seconds").replace("+00:00", "Z")
        case "epoch":
            return str((instant - EPOCH) // timedelta(seconds=1))
        case "epoch_ms":
            return str((instant - EPOCH) // timedelta(milliseconds=1))
    return instant.strftime(format)


def _misfit(mark: Mark, fault: str) -> ValueError:
    return ValueError(f"the watermark {mark.text[:60]!r} {fault}")
