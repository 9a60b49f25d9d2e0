"""The type of a column, going by the count of its values."""

import re
from collections.abc import Collection, Mapping

from timetiles_dagster.domain.columns.column_type import ColumnType
from timetiles_dagster.domain.files.reading_options import DecimalMark
from timetiles_dagster.domain.files.table import Origin
from timetiles_dagster.domain.roles.names import read_name
from timetiles_dagster.domain.roles.words import Meaning
from timetiles_dagster.domain.values.tally import Tally

_IP_ADDRESS = re.compile(r"\d{1,3}(?:\.(?:[01]\d\d|2[0-4]\d|25[0-5])){3}")


def count_misfits(tally: Tally, mark: DecimalMark) -> dict[ColumnType, int]:
    """How many cells each type would reject, the narrowest type first."""
    facts, dates = tally.numbers, tally.dates
    whole = facts.whole + facts.undecided_points + facts.undecided_commas - facts.fractions(mark)
    # Among dates, 1898 is a year.
    years = dates.numbers.get("year", 0) if tally.about_time else 0
    return {
        ColumnType.INTEGER: tally.given - whole,
        ColumnType.NUMBER: tally.given - facts.numbers,
        ColumnType.BOOLEAN: tally.given - tally.truths,
        ColumnType.DATE: max(0, dates.values - dates.clear_dates - dates.lookalikes - years),
    }


def likeliest_type(
    tally: Tally, misfits: Mapping[ColumnType, int], mark: DecimalMark
) -> ColumnType:
    if tally.column.cast_to:
        return tally.column.cast_to
    kind = _by_spelling(tally, misfits, mark)
    if tally.column.origin is Origin.TYPED:
        return tally.literals.column_type(tally.given, kind)
    numbers = tally.numbers.numbers
    if kind is ColumnType.TEXT and 0 < tally.worded == tally.given - numbers < numbers:
        return ColumnType.MIXED
    return kind


def _by_spelling(tally: Tally, misfits: Mapping[ColumnType, int], mark: DecimalMark) -> ColumnType:
    kind = next((kind for kind, count in misfits.items() if not count), ColumnType.TEXT)
    if tally.date_format and not misfits[ColumnType.DATE]:
        kind = ColumnType.DATE
    if kind is ColumnType.DATE and tally.dates.values and not tally.dates.readable:
        return ColumnType.TEXT
    if kind is not ColumnType.INTEGER:
        return kind
    if tally.numbers.decimals or tally.numbers.fractions(mark):
        return ColumnType.NUMBER
    # 612 345 678 is a phone number, but only the column's name can say so.
    name = tally.column.name
    is_code = read_name(name).only(Meaning.PHONE) or _holds_ip_addresses(name, tally.samples)
    return ColumnType.TEXT if is_code else kind


def _holds_ip_addresses(name: str, samples: Collection[str]) -> bool:
    """Whether it holds IP addresses. 192.168.100.200 can be an amount, but hardly three times."""
    named = "ip" in re.split(r"[\W_]+", name.casefold())
    return (named or len(samples) > 2) and all(map(_IP_ADDRESS.fullmatch, samples))
