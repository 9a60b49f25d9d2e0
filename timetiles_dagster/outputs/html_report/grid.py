"""Each event as a moment and a place on a grid that is as fine as the page's size allows.

Times are rounded down onto the grid. A coordinate stays on its line, or else moves to the middle
between two, since a box holds its edges but nothing beyond them. The page selects along the lines
only, so its counts are exact, however coarse the grid is.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, TypeVar

import polars as pl

from timetiles_dagster.outputs.html_report.packing import pack_integers
from timetiles_dagster.pictures.tally import IS_OFF_OUR_MAPS

# The page numbers the moments in 16 bits, and keeps one number for "no date".
MOST_MOMENTS = 2**16 - 1
MOST_PLACES = 500_000
KEYS_AT_ONCE = 250_000

# The last steps always fit. `scripts/calendar.js` knows the time steps by these names.
TIME_STEPS = ("1s", "5s", "15s", "1m", "5m", "15m", "1h", "3h", "6h", "1d", "1mo", "1y")
MICRODEGREE_STEPS = tuple(digit * 10**power for power in range(7) for digit in (1, 2, 5))
PRECISIONS = ("second", "minute", "day", "month", "year")

# A moment is seconds and a precision in one integer, and a place is a row and a column.
# Those count in halves of a microdegree.
_KINDS = len(PRECISIONS)
_COLUMNS = 2**30
_PER_DEGREE = 2_000_000
_WEST = 180 * _PER_DEGREE

Step = TypeVar("Step")


def exact_keys(events: pl.DataFrame) -> pl.DataFrame:
    """The `moment` and `place` of each event on the finest grid."""
    precision = pl.col("occurred_precision").cast(pl.Enum(PRECISIONS)).to_physical()
    place = _halves("latitude") * _COLUMNS + _halves("longitude") + _WEST
    return events.select(
        moment=pl.col("occurred_at").dt.epoch("us") // 1_000_000 * _KINDS + precision,
        # The page must not even hold the coordinates that its map may not show.
        place=pl.when(~IS_OFF_OUR_MAPS).then(place),
    )


@dataclass
class Grid:
    time_step: str
    moments: pl.Series
    place_step: int
    places: pl.Series

    @classmethod
    def finest(cls, keys: pl.DataFrame) -> "Grid":
        return cls(
            *_finest(keys["moment"], TIME_STEPS, _round_moments, MOST_MOMENTS),
            *_finest(keys["place"], MICRODEGREE_STEPS, _round_places, MOST_PLACES),
        )

    def points(self) -> pl.DataFrame:
        """The `latitude` and `longitude` of each place."""
        halves = {"latitude": self.places // _COLUMNS, "longitude": self.places % _COLUMNS - _WEST}
        return pl.DataFrame(halves) / _PER_DEGREE

    def numbered(self, keys: pl.DataFrame) -> pl.DataFrame:
        """Each `moment` and `place` as its number on the grid. Having none is the last number."""
        return pl.DataFrame(
            {
                "moment": _numbers(_round_moments(keys["moment"], self.time_step), self.moments),
                "place": _numbers(_round_places(keys["place"], self.place_step), self.places),
            }
        )

    def packed(self, batches: Iterable[pl.DataFrame]) -> dict[str, Any]:
        """The grid, and the moments of the events, place after place."""
        width = 2**16
        both = pl.col("place").cast(pl.Int64) * width + pl.col("moment")
        events = pl.concat(self.numbered(keys).select(both) for keys in batches).to_series().sort()
        next_places = pl.int_range(1, len(self.places) + 2, eager=True) * width
        columns = {
            "seconds": self.moments // _KINDS,
            "precisions": self.moments % _KINDS,
            "rows": self.places // _COLUMNS // self.place_step,
            "columns": (self.places % _COLUMNS - _WEST) // self.place_step,
            "placeEnds": events.search_sorted(next_places, side="left"),
            "moments": events.cast(pl.UInt16, wrap_numerical=True),
        }
        steps = {"timeStep": self.time_step, "placeStep": self.place_step}
        return steps | {name: pack_integers(column) for name, column in columns.items()}


def _halves(name: str) -> pl.Expr:
    # Not floor(), as 1.005 × 1,000,000 is just under 1,005,000, while SQL finds 1.005 >= 1.005.
    degrees = pl.col(name)
    return ((degrees * 1e6).round() * 2 + (degrees - degrees.round(6)).sign()).cast(pl.Int64)


def _round_moments(moments: pl.Series, step: str) -> pl.Series:
    times = (moments // _KINDS * 1000).cast(pl.Datetime("ms"))
    return times.dt.truncate(step).dt.epoch("ms") // 1000 * _KINDS + moments % _KINDS


def _round_places(places: pl.Series, step: int) -> pl.Series:
    def rounded(halves: pl.Series) -> pl.Series:
        line_before, line_after = halves // (2 * step), -(-halves // (2 * step))
        return (line_before + line_after) * step

    return rounded(places // _COLUMNS) * _COLUMNS + rounded(places % _COLUMNS)


def _finest(
    keys: pl.Series,
    steps: Iterable[Step],
    rounded: Callable[[pl.Series, Step], pl.Series],
    most: int,
) -> tuple[Step, pl.Series]:
    for step in steps:
        distinct = keys.clear()
        for at in range(0, len(keys), KEYS_AT_ONCE):
            more = rounded(keys.slice(at, KEYS_AT_ONCE).drop_nulls(), step)
            distinct = pl.concat([distinct, more]).unique()
            if len(distinct) > most:
                break
        else:
            break
    return step, distinct.sort()


def _numbers(keys: pl.Series, distinct: pl.Series) -> pl.Series:
    return distinct.search_sorted(keys.fill_null(2**63 - 1), side="left")
