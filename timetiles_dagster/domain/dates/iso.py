"""ISO 8601: the quick way in for its common shapes, and the one way out."""

import re
from typing import NamedTuple

import polars as pl

from timetiles_dagster.domain.dates.gregorian import MINUTE, as_datetime, fraction_microseconds
from timetiles_dagster.domain.dates.moments import MOMENT, NO_OFFSET
from timetiles_dagster.domain.values.cells import all_match, blank, filled

_DAY = "[0-9]{4}-[0-9]{2}-[0-9]{2}"
_HOUR_MINUTE = "(?:[01][0-9]|2[0-3]):[0-5][0-9]"
_ZONES_BY_WIDTH = {
    0: "",
    1: "Z",
    3: "[+-](?:0[0-9]|1[0-4])",
    4: " UTC",
    5: "[+-](?:0[0-9]|1[0-4])[0-5][0-9]",
    6: "[+-](?:0[0-9]|1[0-4]):[0-5][0-9]",
}
_SHAPE = re.compile(
    rf"{_DAY}(?:(?P<separator>[T ]){_HOUR_MINUTE}(?P<seconds>:[0-5][0-9](?:\.[0-9]+)?)?"
    rf"(?P<zone>{'|'.join(_ZONES_BY_WIDTH.values())}))?"
)
_SHAPE_SAMPLE = 20
_TEXT_LENGTHS = {"year": 4, "month": 7, "day": 10}


class PlainShape(NamedTuple):
    """A shape in which programs write dates, and which SQL reads."""

    regex: str
    layout: str
    precision: str
    utc: bool


_PLAIN_DAY = "[1-9][0-9]{3}-[0-9]{2}-[0-9]{2}"
_PLAIN_SHAPES = [
    PlainShape(f"^{_PLAIN_DAY}$", "%Y-%m-%d", "day", utc=False),
    *(
        PlainShape(
            f"^{_PLAIN_DAY}{separator}{_HOUR_MINUTE}:[0-5][0-9]{zone}$",
            f"%Y-%m-%d{separator}%H:%M:%S{zone}",
            "second",
            utc=bool(zone),
        )
        for separator in "T "
        for zone in ("", "Z")
    ),
]


def read_plain_iso(cells: pl.Series) -> tuple[pl.Series, PlainShape] | None:
    """The moments and their shape, if all cells have the same plain one and their days exist."""
    shape = next((each for each in _PLAIN_SHAPES if all_match(cells, each.regex)), None)
    if shape is None:
        return None
    at = cells.str.to_datetime(shape.layout, time_unit="us", strict=False, cache=False)
    return (at, shape) if at.count() == cells.count() else None


def read_common_iso(cells: pl.Series) -> pl.DataFrame:
    """`at`, `precision`, `utc` and `offset` for the cells in the ISO shape of the first ones.

    This is only a short cut: the other cells get a null `at` and are read the long way.
    """
    shapes = map(_SHAPE.fullmatch, filled(cells).head(_SHAPE_SAMPLE).to_list())
    shape = next(filter(None, shapes), None)
    if shape is None or _could_be_a_time_span(shape):
        fields = {**MOMENT, "offset": pl.Int64()}
        return pl.DataFrame({name: blank(len(cells), kind) for name, kind in fields.items()})

    regex, layout, width, precision = _DAY, "%Y-%m-%d", 10, "day"
    if separator := shape["separator"]:
        regex, layout = regex + separator + _HOUR_MINUTE, f"{layout}{separator}%H:%M"
        width, precision = 16, "minute"
    if shape["seconds"]:
        regex, layout = regex + r":[0-5][0-9](?:\.[0-9]+)?", f"{layout}:%S"
        width, precision = 19, "second"
    zone = shape["zone"] or ""

    cell = pl.col("cell")
    at = cell.str.head(width).str.to_datetime(layout, time_unit="us", strict=False, cache=False)
    micros = at.cast(pl.Int64)
    if shape["seconds"] and (cells.str.len_bytes() > width + len(zone)).any():
        without_zone = cell.str.head(-len(zone)) if zone else cell
        micros += fraction_microseconds(without_zone.str.slice(width + 1))
    offset = NO_OFFSET
    if zone.startswith(("+", "-")):
        offset = offset_minutes(cell.str.tail(len(zone)))
        micros -= offset * MINUTE
    fits = cell.str.contains(f"^{regex}{_ZONES_BY_WIDTH[len(zone)]}$")
    return (
        cells.to_frame("cell")
        .select(micros=micros, fits=fits, offset=offset)
        .select(as_datetime(pl.when("fits").then("micros")).alias("at"), "offset")
        .with_columns(precision=pl.lit(precision), utc=pl.lit(bool(zone)))
    )


def _could_be_a_time_span(shape: re.Match[str]) -> bool:
    return shape["separator"] == " " and not shape["seconds"] and bool(shape["zone"])


def offset_minutes(offset: pl.Expr) -> pl.Expr:
    """The minutes east of Greenwich in `+01`, `+0100` or `+01:00`."""
    minutes = offset.str.slice(1, 2).cast(pl.Int64, strict=False) * 60
    minutes += offset.str.slice(3).str.tail(2).cast(pl.Int64, strict=False).fill_null(0)
    return minutes * pl.when(offset.str.starts_with("-")).then(-1).otherwise(1)


def offset_text(minutes: int) -> str:
    return f"{'-' if minutes < 0 else '+'}{abs(minutes) // 60:02}:{abs(minutes) % 60:02}"


def iso_texts(moments: pl.DataFrame) -> pl.Series:
    return moments.select(iso_text(*map(pl.col, MOMENT))).to_series()


def iso_text(at: pl.Expr, precision: pl.Expr, utc: pl.Expr) -> pl.Expr:
    """ISO text that is no more exact than its source: `1898`, `2024-03`, `2024-03-01T13:30:00Z`."""
    length = precision.replace_strict(_TEXT_LENGTHS, default=26, return_dtype=pl.Int64)
    text = at.dt.to_string("%Y-%m-%dT%H:%M:%S%.f").str.head(length)
    return text + pl.when(utc).then(pl.lit("Z")).otherwise(pl.lit(""))
