"""Dates as people write them: examine a column, settle its format, then parse it."""

from timetiles_dagster.domain.dates.facts import DateFacts, examine_dates
from timetiles_dagster.domain.dates.format import DateFormat, DateOrder, settle_format
from timetiles_dagster.domain.dates.iso import iso_text
from timetiles_dagster.domain.dates.parse import parse_dates
from timetiles_dagster.domain.dates.parts import join_clock, join_parts
from timetiles_dagster.domain.dates.zones import localize

__all__ = [
    "DateFacts",
    "DateFormat",
    "DateOrder",
    "examine_dates",
    "iso_text",
    "join_clock",
    "join_parts",
    "localize",
    "parse_dates",
    "settle_format",
]
