import random
import re
from datetime import datetime, timedelta
from xml.etree import ElementTree

import polars as pl
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from timetiles_dagster.pictures.map import HEIGHT, WIDTH, draw_map
from timetiles_dagster.pictures.tally import MOST_CELLS, PlaceTally, TimeTally
from timetiles_dagster.pictures.timeline import draw_timeline
from timetiles_dagster.pictures.view import View

PLACES = {"longitude": pl.Float64, "latitude": pl.Float64}
TIMES = {"occurred_at": pl.Datetime("us"), "occurred_precision": pl.String}
MARCH = [(datetime(2024, 3, day), "day") for day in range(1, 21)]


def tallied(tally, rows, schema):
    for batch in pl.DataFrame(rows, schema, orient="row").iter_slices(10_000):
        tally.add(batch.with_columns(location_source=pl.lit("file")))
    return tally


def map_of(places):
    return draw_map(tallied(PlaceTally(), places, PLACES))


def timeline_of(times):
    return draw_timeline(tallied(TimeTally(), times, TIMES))


def texts(svg):
    return [each.text for each in ElementTree.fromstring(svg).findall(".//{*}text")]


def counted(svg):
    return sum(int(part.split()[0].replace(",", "")) for part in texts(svg)[-1].split(" · "))


@pytest.mark.parametrize(
    ("places", "town"),
    [
        ([(10.75, 59.91)], "Oslo"),
        ([(13.3, 52.48), (13.5, 52.56)], "Berlin"),
        ([(178.44, -18.14), (-178.8, -18.2), (179.38, -16.43)], "Labasa"),
    ],
)
def test_a_map_is_zoomed_to_its_events(places, town):
    assert town in texts(map_of(places))


def test_a_town_with_events_is_named_before_a_larger_one_beside_it():
    shown = texts(map_of([(17.11, 48.15), (-9.13, 38.72), (24.94, 60.17)]))
    assert ("Bratislava" in shown, "Budapest" in shown) == (True, False)


def test_one_stray_point_is_counted_and_does_not_shrink_the_rest():
    shown = texts(map_of([(13.3 + n / 100, 52.5) for n in range(20)] + [(-70.0, 10.0)]))
    assert ("Berlin" in shown, shown[-1]) == (True, "20 on the map · 1 outside this view")


@pytest.mark.parametrize(
    ("longitude", "latitude", "is_land"),
    [(-105, 40, True), (-90, 25, False), (100, 62, True), (51, 42, False), (-178, 67, True)],
)
@pytest.mark.parametrize("degrees", [3, 40, 180])
def test_land_is_drawn_where_land_is(longitude, latitude, is_land, degrees):
    place = pl.DataFrame([(longitude, latitude)], PLACES, orient="row")
    view = View.around(place, WIDTH, HEIGHT, degrees)
    point, rings = shapely.Point(view.inside(place).select("x", "y").row(0)), 0
    for ring in view.ground()[1].get("d").split("M")[1:]:
        steps = pl.Series(list(map(int, re.findall(r"-?\d+", ring))))
        corners = list(zip(*(steps.gather_every(2, at).cum_sum() for at in (0, 1)), strict=True))
        rings += len(corners) > 3 and shapely.Polygon(corners).contains(point)
    assert rings % 2 == is_land


@pytest.mark.parametrize(
    ("times", "caption"),
    [
        (MARCH, "20 by day, 2024-03-01 to 2024-03-20"),
        (
            [*MARCH, (datetime(1900, 1, 1), "day")],
            "20 by day, 2024-03-01 to 2024-03-20 · 1 earlier",
        ),
        (
            [*MARCH, (datetime(2024, 3, 1), "month"), (None, None)],
            "20 by day, 2024-03-01 to 2024-03-20 · 1 dated less exactly · 1 without a date",
        ),
        ([(datetime(year, 1, 1), "year") for year in (1898, 1899)], "2 by year, 1898 to 1899"),
    ],
)
def test_a_timeline_is_no_more_exact_than_its_dates(times, caption):
    assert texts(timeline_of(times))[-1] == caption


def test_nothing_is_drawn_of_nothing():
    assert (map_of([(None, None)]), timeline_of([(None, None)])) == (None, None)


def test_many_events_make_a_small_picture_from_a_small_tally():
    dice, count = random.Random(1), 60_000
    points = [(dice.uniform(-180, 180), dice.uniform(-90, 90)) for _ in range(count)]
    moments = [(datetime(2020, 1, 1) + timedelta(dice.uniform(0, 900)), "second") for _ in points]
    places, times = tallied(PlaceTally(), points, PLACES), tallied(TimeTally(), moments, TIMES)
    assert max(places.places.height, times.moments.height) <= MOST_CELLS
    for svg in (draw_map(places), draw_timeline(times)):
        assert (counted(svg), len(svg) < 40_000) == (count, True)


@settings(max_examples=40)
@given(st.lists(st.tuples(st.floats(-180, 180), st.floats(-90, 90)), min_size=1, max_size=9))
def test_a_few_events_anywhere_are_all_on_the_map(places):
    assert texts(map_of(places))[-1] == f"{len(places)} on the map"


@settings(max_examples=60)
@given(
    st.lists(
        st.tuples(st.datetimes(), st.sampled_from(["year", "month", "day", "second"])),
        min_size=1,
        max_size=30,
    )
)
def test_a_timeline_accounts_for_every_event(times):
    assert counted(timeline_of(times)) == len(times)
