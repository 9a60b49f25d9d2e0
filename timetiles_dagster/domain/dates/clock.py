"""A time of day with its zone: `14:30`, `2:30:05.5 p.m.`, `14h30`, `14:30 gmt+0100`."""

import polars as pl

from timetiles_dagster.domain.dates.gregorian import DAY, MINUTE, SECOND, fraction_microseconds
from timetiles_dagster.domain.dates.vocabulary import HOUR_WORDS, ZONE_MINUTES, any_of

HALF_DAY = r"[ap]\.? ?m(?-u:\b)\.?"
HOUR_WORD = any_of(HOUR_WORDS) + r"(?-u:\b)\.?"
TIME = (
    rf"[0-9]{{1,2}}(?:(?::[0-9]{{1,2}}:[0-9]{{1,2}}(?:[.,:][0-9]+)?|(?::|u| ?h ?)[0-9]{{2}})"
    rf"(?: ?{HALF_DAY}| ?{HOUR_WORD})?| ?{HALF_DAY}| ?{HOUR_WORD})"
)
_OFFSET = "[+-][0-9]{1,2}(?::?[0-9]{2})?"
_ZONE_NAME = any_of(ZONE_MINUTES) + r"(?-u:\b)"
# What follows an offset only repeats it: `+0000 UTC`, `+0100 (CET)`, `+01:00[Europe/Berlin]`.
_ZONE_REMARK = r" ?\([^()0-9]+\)|\[[a-z_/]+\]| [a-z]{3,5}$"
_ZONE = rf"(?:(?:utc|gmt) ?)?{_OFFSET}(?-u:\b)(?:{_ZONE_REMARK})?|{_ZONE_NAME}|\({_ZONE_NAME}\)"
CLOCK = rf"{TIME}(?: ?(?:{_ZONE}))?"

CLOCK_OR_SPAN = rf"(?:(?:{CLOCK}|[0-9]{{1,2}})~)?{CLOCK}"

_FIELDS = (
    r"^[^0-9]*(?<hour>[0-9]+)(?:(?::|u| ?h ?)(?<minute>[0-9]+)"
    r"(?::(?<second>[0-9]+)(?:[.,:](?<fraction>[0-9]+))?)?)?"
    rf"(?: ?(?<half>{HALF_DAY})| ?{HOUR_WORD})?(?<zone>.*)$"
)
_OFFSET_FIELDS = r"(?<sign>[+-])(?<hours>[0-9]{1,2})(?::?(?<minutes>[0-9]{2}))?(?-u:\b)"
_TIME_SPAN = r"^[^t0-9]?[0-9]+(?:[:hu][0-9]*)?(?: ?[ap]m| ?uhr)?-[0-9]{1,2}(?-u:\b)"
"""In `10:00-12`, without ISO's T or seconds, the second number is no offset."""

MAX_OFFSET_HOURS = 14


def read_clocks_and_spans(texts: pl.Series) -> pl.DataFrame:
    """As `read_clocks`, where `2~4pm` gives its start, and the text of its end as `end_clock`."""
    if not texts.str.contains("~", literal=True).any():
        return read_clocks(texts).with_columns(end_clock=pl.lit(None, pl.String))
    sides = texts.str.split_exact("~", 1).struct.rename_fields(["start", "end"]).struct.unnest()
    start, end = sides["start"].str.replace("^([^0-9]*[0-9]+)$", "$1:00"), sides["end"]
    own, last = (side.str.extract_groups(_FIELDS).struct.unnest() for side in (start, end))

    def hour(fields: pl.DataFrame) -> pl.Series:
        return fields["hour"].cast(pl.Int32) % 12

    def half(side: pl.DataFrame, other: pl.DataFrame) -> pl.Expr:
        """One side takes AM or PM from the other, but 11~1pm starts in the morning."""
        is_pm = other["half"].str.starts_with("p") ^ (hour(own) > hour(last))
        lacks = side["half"].is_null() & (side["hour"].cast(pl.Int32) <= 12)
        return pl.when(lacks & other["half"].is_not_null()).then(
            pl.when(is_pm).then(pl.lit(" pm")).otherwise(pl.lit(" am"))
        )

    starts = pl.concat_str(
        start, half(own, last), pl.when(own["zone"] == "").then(last["zone"]), ignore_nulls=True
    )
    ends = pl.concat_str(
        end, half(last, own), pl.when(last["zone"] == "").then(own["zone"]), ignore_nulls=True
    )
    return read_clocks(pl.select(starts).to_series()).with_columns(
        end_clock=pl.when(end.is_not_null()).then(ends)
    )


def read_clocks(texts: pl.Series) -> pl.DataFrame:
    """For matches of CLOCK: `clock` in microseconds from midnight, `has_seconds` and `zoned`.

    The `offset`, in minutes, is already taken off `clock`, which is null for an impossible time.
    """
    hour, minute, second = pl.col("hour"), pl.col("minute"), pl.col("second")
    zone, half, hours, minutes = pl.col("zone"), pl.col("half"), pl.col("hours"), pl.col("minutes")
    hour_of_day = (
        pl.when(half.is_null())
        .then(hour)
        .when(half.str.starts_with("a"))
        .then(pl.when(hour <= 12).then(hour % 12))
        .when(hour.is_between(1, 23))
        .then(hour % 12 + 12)
    )
    clock = (
        (hour_of_day * 60 + minute) * MINUTE
        + second.fill_null(0) * SECOND
        + fraction_microseconds(pl.col("fraction"))
    )
    leap_second = (second == 60) & (minute == 59)
    possible = (minute < 60) & ((second.fill_null(0) < 60) | leap_second) & (clock <= DAY)
    offset = (
        pl.when(hours.is_null())
        .then(zone.str.strip_chars(" ()").replace_strict({"": 0, **ZONE_MINUTES}, default=None))
        .when((hours <= MAX_OFFSET_HOURS) & (minutes < 60))
        .then((hours * 60 + minutes) * pl.when(pl.col("sign") == "-").then(-1).otherwise(1))
    )
    return (
        texts.str.extract_groups(_FIELDS)
        .struct.unnest()
        .with_columns(zone.str.extract_groups(_OFFSET_FIELDS).struct.unnest())
        .cast(dict.fromkeys(("hour", "minute", "second", "hours", "minutes"), pl.Int64))
        .with_columns(minute.fill_null(0), minutes.fill_null(0))
        .select(
            clock=pl.when(possible & ~texts.str.contains(_TIME_SPAN)).then(clock - offset * MINUTE),
            has_seconds=second.is_not_null(),
            zoned=zone != "",
            offset=offset,
        )
    )
