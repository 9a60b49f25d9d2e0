"""The page, its query and its command, on seeded events that lie on the edges of selections."""

import csv
import random
import re
import shlex
from contextlib import chdir
from unittest import mock

import pytest
from typer.testing import CliRunner

from timetiles_dagster.cli import app
from timetiles_dagster.outputs.html_report import grid
from timetiles_dagster_tests.html_report.reading import scattered, table

pytestmark = pytest.mark.slow

LATITUDES = [-90, -17.5, -0.000001, 0, 1.005, 47.9999999, 48, 48.0000001, 48.2, 52.5, 90]
LONGITUDES = [-180, -179.5, -9.14, -1, 0, 0.1 + 0.2, 0.3, 13.4, 14, 170, 180]
TIMES = ["2023", "2023-12-31T23:59:59", "2024", "2024-01", "2024-01-01", "2024-03", "2024-03-01"]
TIMES += ["2024-03-01T00:00", "2024-03-15", "2024-03-15T12:30", "2024-03-15T12:30:59", "2025"]
OTHER_TIMES = ["", "2024-03-15T12:30:59.5", "2024-03-01T00:30+01:00", "2024-02-29T23:59:59Z"]
FOLLOW_LINK = """fragment => new Promise(done => {
  addEventListener("hashchange", done, {once: true});
  history.replaceState(null, "", "#");
  location.hash = fragment;
})"""


def exported(home, commands):
    """The ids that these lines write."""
    ids = []
    for command in commands.splitlines():
        program, *words = shlex.split(command)
        with chdir(home.folder), mock.patch.dict("os.environ", home.env, clear=True):
            ran = CliRunner().invoke(app, words, catch_exceptions=False)
        assert (program, ran.exit_code) == ("timetiles", 0), ran.output
        with (home.folder / words[-1]).open() as written:
            ids += [row["id"] for row in csv.DictReader(written)]
    return ids


def count_alike(home, reader):
    matches, commands = reader.matches, reader.page.text_content("#export")
    assert home.sql(reader.text("#sql")) == [(matches,)], commands
    ids = exported(home, commands)
    assert len(ids) == len(set(ids)) == matches, commands
    return matches


def selections(luck, count):
    for _ in range(count):
        first, last = sorted(luck.choices(TIMES, k=2))
        south, north = sorted(luck.choices(LATITUDES, k=2))
        west, east = luck.choices(LONGITUDES, k=2)
        when = [f"from={first}&to={last}"] * 3 + [f"from={first}", f"to={last}", "undated", ""]
        where = [f"bbox={west},{south},{east},{north}"] * 5 + ["unmapped", ""]
        yield f"#{luck.choice(when)}&{luck.choice(where)}"


def try_selections(home, reader, luck):
    points = [(north, east) for north in LATITUDES for east in LONGITUDES if north or east]
    points += [("", "")] * 12
    home.configure({"roles": {"occurred_at": "date", "latitude": "lat", "longitude": "lon"}})
    rows = (
        (f"No. {n}", luck.choice(TIMES + OTHER_TIMES), *luck.choice(points)) for n in range(900)
    )
    home.ingest(table(rows))
    home.sql("UPDATE events SET location_source = 'google' WHERE latitude = 48 AND longitude > 0")
    reader.open(home)
    assert count_alike(home, reader) == 900

    counts, commands = set(), ""
    for fragment in ["#bbox=14,-90,13,90", "#undated&unmapped", *selections(luck, 20)]:
        reader.page.evaluate(FOLLOW_LINK, fragment)
        counts.add(count_alike(home, reader))
        commands += reader.text("#export")
    assert all(part in commands for part in ("--mapped", "--unmapped", "selection-2.csv"))
    reader.page.click("#reset")
    for canvas in ["#map", "#timeline"] * 2:
        reader.drag(canvas, *((luck.random(), luck.random()) for _ in range(2)))
        counts.add(count_alike(home, reader))
    assert len(counts) > 12


def test_the_page_its_query_and_its_command_count_alike(home, reader):
    try_selections(home, reader, random.Random(0))


def test_they_count_alike_on_a_coarse_grid_too(sqlite_home, reader, monkeypatch):
    monkeypatch.setattr(grid, "TIME_STEPS", ["1mo"])
    monkeypatch.setattr(grid, "MICRODEGREE_STEPS", [1_000_000])
    try_selections(sqlite_home, reader, random.Random(1))
    assert reader.text("#grid") == "1 month and 1°"


def some_mark(reader, canvas, luck):
    """A point near the middle that has a tip, and the events that this counts."""
    reader.text(canvas)
    for _ in range(500):
        point = reader.point(canvas, luck.uniform(0.46, 0.54), luck.uniform(0.45, 0.6))
        reader.page.mouse.move(*point)
        tips = "".join(reader.page.locator(".tip:visible").all_text_contents())
        if found := re.search(r"^([\d,]+) events?$", tips, re.MULTILINE):
            return point, int(found[1].replace(",", ""))
    pytest.fail(f"{canvas} has no mark there.")


@pytest.mark.parametrize("events", [700, 9000], ids=["circles", "tiles"])
def test_a_click_selects_the_events_of_its_mark_and_no_others(sqlite_home, reader, events):
    luck = random.Random(3)
    sqlite_home.ingest(table(scattered(events)))
    reader.open(sqlite_home)
    assert ("tile" in reader.text("#map-caption")) == (events == 9000)
    # From the second on, a click meets marks inside and outside the selection before it.
    for canvas, clicks in [("#map", 4), ("#timeline", 2)]:
        reader.page.click("#reset")
        for _ in range(clicks):
            point, count = some_mark(reader, canvas, luck)
            reader.page.mouse.click(*point)
            assert count_alike(sqlite_home, reader) == count


def test_a_small_mark_is_selected_without_the_large_one_beside_it(sqlite_home, reader):
    corners = [("West", "2022-05-01", 47.5, -10), ("East", "2022-05-01", 47.5, 30)]
    few = [(f"Few {n}", "2022-05-01", 47.5 + n / 1000, 10 - n / 1000) for n in range(4)]
    # Seven pixels to the right and eight above, which is just too far to be one circle.
    crowd = [(f"Crowd {n}", "2022-05-01", 47.74, 10.31) for n in range(153)]
    sqlite_home.ingest(table([*corners, *few, *crowd]))
    reader.open(sqlite_home)
    x, y = reader.point("#map", 0.5, 0.5)
    reader.page.mouse.click(x, y + 4)
    assert reader.titles == [title for title, *_ in few]
    reader.page.mouse.click(x + 8, y - 4)
    assert reader.matches == 153


def test_a_double_click_only_zooms(sqlite_home, reader):
    luck = random.Random(4)
    sqlite_home.ingest(table(scattered(900)))
    reader.open(sqlite_home)
    reader.visit("#from=2021-03&to=2023-02&bbox=0,42,20,54")
    mouse, selected = reader.page.mouse, reader.text("#filters")
    for canvas in ("#map", "#timeline"):
        before = reader.picture(canvas)
        mouse.dblclick(*some_mark(reader, canvas, luck)[0])
        assert (reader.text("#filters"), reader.picture(canvas) != before) == (selected, True)

        # A slow hand, whose first click has taken effect.
        mouse.click(*some_mark(reader, canvas, luck)[0])
        assert reader.text("#filters") != selected
        mouse.down(click_count=2)
        mouse.up(click_count=2)
        assert reader.text("#filters") == selected
