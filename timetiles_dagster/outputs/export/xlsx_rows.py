"""The rows of a sheet as SpreadsheetML (ECMA-376), made a column at a time."""

from datetime import datetime, timedelta
from enum import IntEnum, auto

import polars as pl
from openpyxl.utils import get_column_letter

from timetiles_dagster.domain.errors import UsageError
from timetiles_dagster.domain.events.event import MOMENTS, public_fields
from timetiles_dagster.domain.files import json_cells
from timetiles_dagster.domain.files.table import ROW
from timetiles_dagster.domain.values.cells import blank, only_where, patch, quote
from timetiles_dagster.outputs.export.flat import FlatBatch
from timetiles_dagster.outputs.export.formulas import could_be_formula


class Style(IntEnum):
    HEADER = auto()
    QUOTED = auto()
    """Stays text even when somebody edits the cell."""
    WHOLE = auto()
    DAY = auto()
    TIME = auto()
    UTC_TIME = auto()


NUMBER_FORMATS = {
    # The general format shows twelve digits and more as 1.23457E+11.
    Style.WHOLE: "0",
    Style.DAY: "yyyy-mm-dd",
    Style.TIME: "yyyy-mm-dd hh:mm:ss",
    Style.UTC_TIME: 'yyyy-mm-dd hh:mm:ss" UTC"',
}
LONGEST_TEXT = 32_767
OTHER_FORMATS = "The formats csv and parquet have no such limit."
DAY_ZERO = datetime(1899, 12, 30)
FIRST_DATE = datetime(1900, 3, 1)
"""Excel has no dates before 1900, and gives that year a 29 February."""

_NOT_IN_XML = [chr(code) for code in (*range(32), 0xFFFE, 0xFFFF) if chr(code) not in "\t\n\r"]
_CONTROLS = {sign: f"_x{ord(sign):04X}_" for sign in _NOT_IN_XML}
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", "\r": "&#13;"}
_LOOKS_ESCAPED = f"_(x[0-9A-Fa-f]{{4}}[_<{''.join(_NOT_IN_XML)}])"
_NEEDS_ESCAPING = f"[{''.join([*_ENTITIES, *_CONTROLS])}]|_x"


def header_row(names: list[str]) -> bytes:
    text = pl.Series(names)
    if _too_long(text).any():
        raise _refusal(f"The name of the column {quote(text.filter(_too_long(text)))}")
    cells = f' s="{Style.HEADER}"' + _inline(text)
    return _rows([cells.slice(at, 1) for at in range(len(names))], first=1)


def event_rows(batch: FlatBatch, names: list[str]) -> bytes:
    fields = public_fields(batch.fields)
    texts = [*(field.cast(pl.String) for field in fields), *map(json_cells.as_text, batch.cells)]
    for name, text in zip(names, texts, strict=True):
        if _too_long(text).any():
            event = fields.filter(_too_long(text)).row(0, named=True)
            raise _refusal(f"{event['file']}, row {event[ROW]}: the text in {quote([name])}")
    values = [_field(field, batch.fields) for field in fields] + list(map(_value, batch.cells))
    cells = [
        patch(value, value.is_null() & text.is_not_null(), text, _text)
        for value, text in zip(values, texts, strict=True)
    ]
    return _rows(cells, first=batch.offset + 2)


def _rows(cells: list[pl.Series], first: int) -> bytes:
    """Each cell is the XML that follows its address."""
    number = pl.col("number")
    addressed = (
        pl.concat_str(pl.lit(f'<c r="{get_column_letter(at)}'), number, pl.lit('"'), pl.lit(each))
        for at, each in enumerate(cells, 1)
    )
    start = pl.format('<row r="{}">', number)
    rows = pl.concat_str(start, *addressed, pl.lit("</row>"), ignore_nulls=True)
    numbers = pl.select(number=pl.int_range(first, first + len(cells[0])).cast(pl.String))
    text: str = numbers.select(rows.str.join()).item()
    return text.encode()


def _field(field: pl.Series, typed: pl.DataFrame) -> pl.Series:
    """The cells of an event's field that are not text."""
    if (moment := field.name.removesuffix("_at")) in MOMENTS:
        return typed.select(_date(moment)).to_series()
    if field.dtype.is_numeric():
        return "><v>" + field.cast(pl.String) + "</v></c>"
    return blank(len(field))


def _date(moment: str) -> pl.Expr:
    """A year or a month alone is no date: the cell would invent its day."""
    at, precision, utc = (pl.col(f"{moment}_{part}") for part in ("at", "precision", "utc"))
    days = (at - DAY_ZERO).dt.total_microseconds() / (timedelta(days=1) // timedelta.resolution)
    with_time = pl.when(utc).then(Style.UTC_TIME.value).otherwise(Style.TIME.value)
    style = pl.when(precision == "day").then(Style.DAY.value).otherwise(with_time)
    is_date = (at >= FIRST_DATE) & ~precision.is_in(["year", "month"])
    return pl.when(is_date).then(pl.format(' s="{}"><v>{}</v></c>', style, days))


def _value(cells: pl.Series) -> pl.Series:
    """The cells of a data column that are not text. A number that would lose digits is text."""
    values = patch(blank(len(cells)), json_cells.is_number(cells), cells, _numbers)
    truths = {"true": ' t="b"><v>1</v></c>', "false": ' t="b"><v>0</v></c>'}
    return patch(values, json_cells.is_truth(cells), cells, lambda some: some.replace(truths))


def _numbers(numbers: pl.Series) -> pl.Series:
    cells = "><v>" + only_where(json_cells.fits_double(numbers), numbers) + "</v></c>"
    return patch(cells, json_cells.is_whole(numbers), cells, lambda c: f' s="{Style.WHOLE}"' + c)


def _text(text: pl.Series) -> pl.Series:
    cells = _inline(text)
    return patch(cells, could_be_formula(text), cells, lambda some: f' s="{Style.QUOTED}"' + some)


def _inline(text: pl.Series) -> pl.Series:
    escaped = patch(text, text.str.contains(_NEEDS_ESCAPING), text, _escape)
    return ' t="inlineStr"><is><t xml:space="preserve">' + escaped + "</t></is></c>"


def _escape(text: pl.Series) -> pl.Series:
    text = text.str.replace_many(_ENTITIES)
    # Text such as _x0041_ would be read as an escape. Two of them can share an underscore, so it
    # takes two rounds, in which < (of which none is left) marks the ones to be escaped.
    for _ in range(2):
        text = text.str.replace_all(_LOOKS_ESCAPED, "<${1}")
    return text.str.replace_many(_CONTROLS | {"<": "_x005F_"})


def _too_long(text: pl.Series) -> pl.Series:
    """Excel counts in UTF-16, where an emoji takes two places."""

    def exceeds(some: pl.Series) -> pl.Series:
        pairs = some.str.count_matches("[\U00010000-\U0010ffff]")
        return some.str.len_chars() + pairs > LONGEST_TEXT

    may_be = text.str.len_bytes() > LONGEST_TEXT
    return patch(may_be, may_be, text, exceeds)


def _refusal(what: str) -> UsageError:
    return UsageError(
        f"{what} is longer than the {LONGEST_TEXT:,} characters that a cell holds. {OTHER_FORMATS}"
    )
