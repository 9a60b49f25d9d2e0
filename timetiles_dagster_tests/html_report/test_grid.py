import math
from collections import Counter
from datetime import datetime, timedelta
from itertools import pairwise
from unittest import mock

import polars as pl
from hypothesis import given, settings
from hypothesis import strategies as st

from timetiles_dagster.outputs.html_report import grid, packing
from timetiles_dagster_tests.html_report.reading import unpacked

STEPS = grid.MICRODEGREE_STEPS
COLUMNS = {
    "occurred_at": pl.Datetime("us"),
    "occurred_precision": pl.String,
    "latitude": pl.Float64,
    "longitude": pl.Float64,
    "location_source": pl.String,
}


def degrees(most):
    """Also round numbers and their nearest neighbours, which lie on either side of a grid line."""
    round_numbers = st.integers(1 - most * 10**6, most * 10**6 - 1).map(lambda n: n / 10**6)
    beside = st.builds(math.nextafter, round_numbers, st.sampled_from([-most, most]))
    return st.floats(-most, most) | round_numbers | beside


def on_the_page(rows):
    keys = grid.exact_keys(pl.DataFrame([(*row, "file") for row in rows], COLUMNS, orient="row"))
    packed = grid.Grid.finest(keys).packed([keys])
    return {name: unpacked(it) if isinstance(it, dict) else it for name, it in packed.items()}


@given(st.lists(st.integers(-(2**40), 2**40)))
def test_packing_loses_nothing(values):
    with mock.patch.object(packing, "VALUES_AT_ONCE", 3):
        assert unpacked(packing.pack_integers(pl.Series(values, dtype=pl.Int64))) == values


@given(st.lists(st.tuples(degrees(90), degrees(180)), min_size=1, max_size=6), st.integers(0, 20))
def test_a_point_lies_on_the_line_or_between_the_lines_where_sql_finds_it(points, skipped):
    with mock.patch.multiple(grid, MICRODEGREE_STEPS=STEPS[skipped:], KEYS_AT_ONCE=2):
        page = on_the_page([(None, None, *point) for point in points])
    step = page["placeStep"]

    def lies(at, half):
        before, after = (line * step / 10**6 for line in (half // 2, half // 2 + 1))
        return before < at < after if half % 2 else at == before

    squares = zip(page["rows"], page["columns"], strict=True)
    expected = [sum(all(map(lies, point, square)) for point in points) for square in squares]
    assert [end - start for start, end in pairwise([0, *page["placeEnds"]])] == [*expected, 0]


@settings(max_examples=40)
@given(st.lists(st.none() | st.datetimes(), max_size=6))
def test_each_time_from_year_1_to_9999_is_kept_to_the_second(times):
    page = on_the_page([(time, time and "second", None, None) for time in times])
    moments = [datetime(1970, 1, 1) + timedelta(seconds=at) for at in page["seconds"]] + [None]
    kept = Counter(moments[number] for number in page["moments"])
    assert kept == Counter(time and time.replace(microsecond=0) for time in times)
