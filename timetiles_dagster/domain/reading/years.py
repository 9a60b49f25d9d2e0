"""What a column's years and months mean: their calendar, their language, and which are strays."""

import re
from collections import Counter
from functools import lru_cache

from timetiles_dagster.domain.columns.profile import ColumnProfile
from timetiles_dagster.domain.dates import DateFacts, DateFormat
from timetiles_dagster.domain.dates.calendars import (
    IN_WORDS,
    likely_calendars,
    may_be_bikram_sambat,
)
from timetiles_dagster.domain.dates.format import CENTURY_NOTE
from timetiles_dagster.domain.dates.gregorian import CENTURY_PIVOT
from timetiles_dagster.domain.dates.languages import languages_of, month_words
from timetiles_dagster.domain.files.reading_options import Calendar
from timetiles_dagster.domain.folding import fold
from timetiles_dagster.domain.question import Question
from timetiles_dagster.domain.roles.context import Context, role_choices
from timetiles_dagster.domain.values.cells import quote

_BEFORE_CHRIST = (
    r"b\.? ?c\.?(?: ?e\.?)?|v\.? ?chr\.?|av\.? ?j\.?-?c\.?|a\.? ?c\.|до н\.? ?э\.?|[紀公]元前"
)
_AFTER_CHRIST = r"a\.? ?d\.?|c\.? ?e\.?|n\.? ?chr\.?|d\.? ?c\.?"
_ERA_NAMES = r"\b(?:era|epoch|bce?|ad|ce)\b"
_OWN_MONTHS: tuple[Calendar, ...] = ("persian", "hijri")
_FAR = 200
"""A gap of this many years sets a year apart from the others."""

_LIFETIME = 100
_FUTURE = 2100
_SELDOM_AHEAD = range(35, CENTURY_PIVOT)


def with_calendar(
    format: DateFormat, column: ColumnProfile, facts: DateFacts, context: Context
) -> DateFormat | Question:
    where = f'column "{column.name}"'
    languages = languages_of(facts.month_words)
    if language := context.options.date_language:
        languages = [language]
    elif len(languages) > 1:
        return _which_language(where, facts.month_words, languages)
    format = format.model_copy(update={"language": next(iter(languages), None)})
    if format.pattern or format.numbers not in (None, "year", "compact"):
        return format
    if calendar := context.options.calendar:
        return format.model_copy(update={"calendar": calendar})
    if _is_before_christ(column, context):
        return Question(
            reason="ambiguous_calendar",
            text=f"{where} counts years before Christ, which no event can have. Leave those rows "
            "out with a `filter` transform and take the rest as written, or load all with no date.",
            choices=role_choices("occurred_at", [[]]) | _calendar_choices(["gregorian"]),
        )
    if may_be_bikram_sambat(facts.years, _table_text(column, context)):
        return Question(
            reason="ambiguous_calendar",
            text=f"{where}: The years of {quote(column.samples)} look like Bikram Sambat, which "
            "cannot be converted. Name a column of Gregorian dates, or load all with no date.",
            choices=context.date_choices(column) | _calendar_choices(["gregorian"]),
        )
    calendars = _calendars(column, facts, format.language, context)
    if len(calendars) > 1:
        ways = "; or ".join(IN_WORDS[each] for each in calendars)
        return Question(
            reason="ambiguous_calendar",
            text=f"{where}: The years of {quote(column.samples)} can be {ways}.",
            choices=_calendar_choices(calendars),
        )
    if calendars == ["gregorian"]:
        return format
    note = (
        f"{where}: Years are read as {IN_WORDS[calendars[0]]}. The setting calendar overrides that."
    )
    others = [each for each in format.notes if "Two-digit years" not in each]
    return format.model_copy(update={"calendar": calendars[0], "notes": [*others, note]})


def _calendar_choices(calendars: list[Calendar]) -> dict[str, str]:
    return {f"calendar={each}": IN_WORDS[each] for each in calendars}


def _calendars(
    column: ColumnProfile, facts: DateFacts, language: str | None, context: Context
) -> list[Calendar]:
    if own := [calendar for calendar in _OWN_MONTHS if calendar == language]:
        return own
    own_text = " ".join([column.name, *column.samples])
    found = likely_calendars(facts.years, facts.short_years, own_text, _table_text(column, context))
    # 3 May 1403 has a Gregorian month.
    return [each for each in found if not (language and each in _OWN_MONTHS)] or ["gregorian"]


def _table_text(column: ColumnProfile, context: Context) -> str:
    return " ".join([*column.samples, *(each.name for each in context.columns)])


def _is_before_christ(column: ColumnProfile, context: Context) -> bool:
    """By its name, or by a column of eras. BC alone is also British Columbia."""
    in_name = re.search(rf"(?<![a-z])(?:{_BEFORE_CHRIST})\W*$", fold(column.name))
    is_early = not column.dates.clear_dates or min(column.dates.years, default=_FAR * 10) < 1900
    return bool(in_name and is_early) or any(map(_holds_eras, context.columns))


def _holds_eras(column: ColumnProfile) -> bool:
    if not (column.samples and _is_era(column.samples[0])):
        return False
    before = [bool(re.fullmatch(_BEFORE_CHRIST, fold(each))) for each in column.samples]
    after = [bool(re.fullmatch(_AFTER_CHRIST, fold(each))) for each in column.samples]
    is_told = any(after) or bool(re.search(_ERA_NAMES, fold(column.name)))
    return any(before) and sum(before + after) == len(before) and is_told


# Each column of dates asks this of every other column.
@lru_cache(maxsize=4096)
def _is_era(text: str) -> bool:
    return bool(re.fullmatch(f"{_BEFORE_CHRIST}|{_AFTER_CHRIST}", fold(text)))


def _which_language(where: str, words: list[str], languages: list[str]) -> Question:
    from babel import Locale

    english = Locale("en")
    word = next(w for w in words if len({month_words()[w].get(each) for each in languages}) > 1)
    names = {each: english.languages.get(each, each) for each in languages}
    ways = {
        each: f"{english.months['format']['wide'][month]} in {name}"
        for each, name in names.items()
        if (month := month_words()[word].get(each))
    }
    return Question(
        reason="ambiguous_month_name",
        text=f'{where}: "{word}" is {" and ".join(ways.values())}, and no other month settles '
        "the language.",
        choices={
            f"date_language={each}": label
            for each, label in (names | ways).items()
            if each not in _OWN_MONTHS
        },
    )


def with_one_century(format: DateFormat, column: ColumnProfile, context: Context) -> DateFormat:
    """Where no years lead up to it, the 44 among 51 and 73, or among 39 and 45, is 1944."""
    years = sorted(column.dates.short_years)
    gaps = {year: (year - years[at - 1] - 1) % 100 for at, year in enumerate(years)}
    first = max(gaps, key=gaps.__getitem__, default=0)
    if format.pattern or format.calendar != "gregorian" or first not in _SELDOM_AHEAD:
        return format
    where = f'column "{column.name}"'
    usual = f"{where}: {CENTURY_NOTE}"
    context.notes[:] = [note for note in context.notes if note != usual]
    context.notes.append(
        f"{where}: Two-digit years are read from {1900 + first} on, "
        "unless a year column says otherwise."
    )
    return format.model_copy(update={"pivot": first})


def without_stray_years(
    format: DateFormat, column: ColumnProfile, context: Context, outcome: str
) -> DateFormat:
    """Beside the years of one lifetime, one that is centuries away is a typo or a placeholder."""
    facts = column.dates
    is_settled = format.pattern or format.early_years or context.options.calendar
    if (
        is_settled
        or format.calendar != "gregorian"
        or format.numbers not in (None, "year", "compact")
    ):
        return format
    years = Counter(facts.years)
    for short, count in facts.short_years.items():
        years[short + (2000 if short < format.pivot else 1900)] += count
    runs: list[list[int]] = []
    for year in sorted(years):
        if not runs or year - runs[-1][-1] >= (_FAR if year < _FUTURE else _LIFETIME):
            runs.append([])
        runs[-1].append(year)
    if len(runs) < 2:
        return format
    main = max(runs, key=lambda run: (sum(map(years.__getitem__, run)), -abs(run[-1] - 2000)))
    strays = ", ".join([str(year) for year in sorted(years) if year not in main][:5])
    note = f'column "{column.name}": Centuries from the other years lie {strays}.'
    if 3 * sum(map(years.__getitem__, main)) < 2 * years.total() or main[-1] - main[0] > _LIFETIME:
        context.notes.append(f"{note} They are read as written.")
        return format
    context.notes.append(f"{note} Such rows {outcome}, unless you set calendar=gregorian.")
    # A column of years can give a two-digit year another century.
    plausible = (main[0] - _LIFETIME, main[-1] + _LIFETIME)
    return format.model_copy(update={"plausible_years": plausible})
