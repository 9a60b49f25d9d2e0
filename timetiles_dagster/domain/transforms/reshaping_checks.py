"""Patterns, formats and bounds are tried when settings load, so that no file fails on them."""

import re
from contextlib import suppress
from datetime import date, datetime

from timetiles_dagster.domain.errors import UsageError


def groups_of(pattern: str) -> list[str]:
    """The name or number of each group. Raises ValueError for a pattern that polars refuses."""
    import polars as pl

    try:
        pl.Series([""]).str.contains(pattern)
        return pl.Series([""]).str.extract_groups(f"(){pattern}").struct.fields[1:]
    except pl.exceptions.PolarsError as error:
        cause = re.search(r"^error: (.*)", str(error), re.MULTILINE)
        why = cause[1] if cause else "it is too large"
        raise ValueError(f"the pattern cannot be used: {why}") from None


def usable_pattern(pattern: str) -> str:
    groups_of(pattern)
    return pattern


def check_replacement(replacement: str, pattern: str) -> None:
    groups = groups_of(pattern)
    known = {*map(str, range(len(groups) + 1)), *(name for name in groups if not name.isdigit())}
    used = re.findall(r"\$\$|\$\{([^}]*)\}|\$(\w+)", replacement, re.ASCII)
    if {name for pair in used for name in pair if name} - known or re.search(r"\\\d", replacement):
        raise ValueError(
            "the replacement names a group that the pattern lacks. "
            "Write the first group as $1, or ${1} before a letter, and a dollar sign as $$"
        )


def usable_date_format(pattern: str) -> str:
    from timetiles_dagster.domain.dates.pattern import check_pattern

    try:
        check_pattern(pattern)
    except UsageError as error:
        raise ValueError(str(error)) from None
    return pattern


def read_bound(text: str) -> float | date | datetime:
    if re.fullmatch(r"[-+]?[0-9]+(\.[0-9]+)?", text):
        return float(text)
    with suppress(ValueError):
        return date.fromisoformat(text)
    with suppress(ValueError):
        if (moment := datetime.fromisoformat(text)).tzinfo is None:
            return moment
    raise ValueError("write a number like 1234.5, or a date like 2024-03-13 or 2024-03-13 14:30")


def usable_bound(text: str) -> str:
    read_bound(text)
    return text
