"""What a single column can give to a moment, by its name and its content."""

import re

from timetiles_dagster.domain.columns.profile import ColumnProfile
from timetiles_dagster.domain.dates.languages import month_words
from timetiles_dagster.domain.dates.numbers import likeliest_kind
from timetiles_dagster.domain.dates.yearless import examine_yearless, month_and_number
from timetiles_dagster.domain.folding import words_of
from timetiles_dagster.domain.roles.names import Name, read_name
from timetiles_dagster.domain.roles.time_words import DURATIONS, VAGUE_DATES
from timetiles_dagster.domain.roles.words import DATED, DAY_PARTS, TEMPORAL, Meaning

_LIKELY_DAY_NUMBERS = range(32_874, 54_789)  # 1990 to 2049
_MIDNIGHT = re.compile(r"(?i)0?0:?00|12:00.* ?a\.?m")
_LIMITS = {
    Meaning.MONTH: 12,
    Meaning.DAY: 31,
    Meaning.HOUR: 24,
    Meaning.MINUTE: 59,
    Meaning.SECOND: 60,
}


def _is_called_date(column: ColumnProfile) -> bool:
    """Whether its name alone makes it a date, whatever it holds."""
    name = read_name(column.name)
    sure = Name(tuple(word for word in name.words if word not in VAGUE_DATES))
    return sure.has(Meaning.DATE) and not name.has(Meaning.ATTRIBUTE, Meaning.CODE)


def holds_dates(column: ColumnProfile) -> bool:
    name, facts = read_name(column.name), column.dates
    if has_times(column):
        return False
    if not facts.values:
        stamp = name.has(Meaning.STAMP) and not name.besides(*TEMPORAL, *DATED)
        return stamp or name.has(Meaning.DATE) or name.only(Meaning.TIME, *DATED)
    if 5 * facts.readable >= 4 * facts.values:
        return True
    if not name.has(*TEMPORAL, *DATED):
        return False
    if name.has(Meaning.DATE, Meaning.STAMP, Meaning.DAY) and facts.clear_dates + facts.lookalikes:
        return True
    plain = name.only(*TEMPORAL, Meaning.START, Meaning.END, Meaning.EVENT)
    if 2 * facts.readable > facts.values or (facts.readable and plain):
        return True
    words = (plain or name.has(Meaning.DATE)) and not column.numbers.numbers
    if words and (month_and_number(column.samples) or examine_yearless(column.samples)):
        return True
    if 2 * facts.readable_if_named > facts.values and _numbers_are_dates(column, name):
        return True
    return _is_called_date(column) and not name.besides(*TEMPORAL, Meaning.START, Meaning.EVENT)


def _numbers_are_dates(column: ColumnProfile, name: Name) -> bool:
    """Whether the name makes its numbers dates. 2015 and 45364 need more of it than an epoch."""
    kind = number_kind(column)
    if name.has(Meaning.ATTRIBUTE, Meaning.CODE) and not name.has(Meaning.BOOKKEEPING):
        return False
    if has_bare_day_numbers(column):
        numbers = [int(m[0]) for sample in column.samples if (m := re.match("[0-9]+", sample))]
        plain = name.only(*TEMPORAL, Meaning.START, Meaning.END, Meaning.CREATED)
        about = name.has(Meaning.START, Meaning.END, Meaning.DAY, Meaning.STAMP, Meaning.CREATED)
        return plain and about and all(number in _LIKELY_DAY_NUMBERS for number in numbers)
    if kind in ("year", "day_number"):
        return name.has(Meaning.DATE) or (kind == "year" and name.only(Meaning.START, Meaning.END))
    about_time = name.has(Meaning.DATE, Meaning.TIME, Meaning.STAMP)
    return about_time or name.only(*DAY_PARTS, Meaning.START, Meaning.END, Meaning.CREATED)


def has_bare_day_numbers(column: ColumnProfile) -> bool:
    """Whether it has numbers like 45364 under a name like Start, so may be a meter's readings."""
    return number_kind(column) == "day_number" and not read_name(column.name).has(Meaning.DATE)


def fits_part(column: ColumnProfile, part: Meaning) -> bool:
    def fits(sample: str) -> bool:
        if number := re.fullmatch(
            r"(\d{1,2})(?:[.,]\d*|[月日時时分秒월일시분]|st|nd|rd|th|er)?", sample
        ):
            return int(number[1]) <= _LIMITS[part]
        return part is Meaning.MONTH and "".join(words_of(sample)) in month_words()

    return 5 * sum(map(fits, column.samples)) >= 3 * len(column.samples)


def is_hour(column: ColumnProfile) -> bool:
    whole = all(not re.search(r"[.,]0*[1-9]", sample) for sample in column.samples)
    long = any(re.match(r"[0-9]{3}", sample) for sample in column.samples)
    return whole and not long and fits_part(column, Meaning.HOUR)


def is_half_day(column: ColumnProfile) -> bool:
    halves = [re.fullmatch(r"(?i)[ap]\.? ?m\.?", sample) for sample in column.samples]
    return bool(halves) and all(halves)


def has_times(column: ColumnProfile) -> bool:
    return 2 * column.dates.times_only > column.dates.values


def has_own_times(dates: ColumnProfile) -> bool:
    """Whether each date has a time, and not the midnight that many exports give to a bare day."""
    times = [re.search(r"[0-9]{1,2}:[0-9]{2}.*|(?<=T)[0-9]{4}.*", each) for each in dates.samples]
    return bool(times) and all(time and not _MIDNIGHT.match(time[0]) for time in times)


def could_be_clock_digits(column: ColumnProfile, name: Name) -> bool:
    """Whether it holds times such as 1430 or 14.30, or is empty today."""
    dot = "" if DURATIONS & {*name.words} else r"\.?"
    clock = rf"(?:[01]?[0-9]|2[0-4]){dot}[0-5][0-9](?:{dot}[0-5][0-9](?:\.[0-9]+)?)?"
    span = r"[0-9]{1,2}(?:\.?[0-9]{2})? ?[-–~] ?[0-9]{1,2}(?:\.?[0-9]{2})?"
    whole = sum(bool(re.fullmatch(f"{clock}|{span}", sample)) for sample in column.samples)
    # Stored as a number, 00:05 is 5.
    early = sum(bool(re.fullmatch("[1-5]?[0-9]", sample)) for sample in column.samples)
    return whole >= early and 10 * (whole + early) >= 9 * len(column.samples)


def has_dotted_times(column: ColumnProfile) -> bool:
    """Whether it holds times such as 19.30 and 9.00, whose minutes are too round for amounts."""
    round_times = (
        re.fullmatch(r"(?:[01]?[0-9]|2[0-4])\.(?:[03]0|[14]5)", s) for s in column.samples
    )
    return bool(column.samples) and all(round_times)


def shows_hours_of_day(column: ColumnProfile) -> bool:
    """Whether its times are of the day. Lengths of time, such as 3:45, stay small or pass 24."""
    hours = [int(found[0]) for sample in column.samples if (found := re.search(r"\d+", sample))]
    is_worded = any(letter.isalpha() for sample in column.samples for letter in sample)
    return has_times(column) and (is_worded or 8 <= max(hours, default=0) <= 24)


def are_day_parts(year: ColumnProfile, month: ColumnProfile, day: ColumnProfile) -> bool:
    """Whether the values alone show year, month and day. That takes a day past the twelfth."""
    if not all(
        each.samples and all(map(str.isdecimal, each.samples)) for each in (year, month, day)
    ):
        return False
    years, months, days = ([*map(int, each.samples)] for each in (year, month, day))
    are_years = min(years) >= 1800 and max(years) < 2100
    return are_years and min(months + days) > 0 and max(months) <= 12 < max(days) <= 31


def number_kind(column: ColumnProfile) -> str | None:
    return likeliest_kind(column.dates.numbers)
