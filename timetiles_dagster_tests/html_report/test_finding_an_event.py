import random
import re
from datetime import datetime, timedelta

import pytest

from timetiles_dagster.outputs.html_report import grid, page
from timetiles_dagster_tests.html_report.reading import scattered, table
from timetiles_dagster_tests.support.browser import keep_screenshot

pytestmark = pytest.mark.slow

KOBE = "Kobe,1995-01-16T20:46:52Z,34.583,135.018"
AROUND_KOBE = "#bbox=135,34.5,135.1,34.6"


def quakes(count):
    luck = random.Random(5)
    lines = ["title,date,lat,lon,magnitude,depth", f"{KOBE},6.9,21.9"]
    for number in range(1, count):
        time = datetime(1965, 1, 1) + timedelta(seconds=luck.randrange(52 * 365 * 86400))
        where = f"{luck.uniform(-60, 30):.3f},{luck.uniform(-180, 180):.3f}"
        size = f"{luck.uniform(5.5, 8):.1f},{luck.uniform(0, 600):.1f}"
        lines.append(f"Quake {number},{time.isoformat()}Z,{where},{size}")
    return "\n".join(lines)


def test_one_earthquake_among_23_410_is_found_and_read(sqlite_home, reader, monkeypatch):
    sqlite_home.ingest(quakes(23_410))
    reader.open(sqlite_home)
    reader.visit(AROUND_KOBE)
    assert (reader.matches, reader.text("#matches-of")) == (1, "of 23,410 events")
    assert reader.titles == ["Kobe"]
    assert reader.cells["magnitude"] == "6.9"
    keep_screenshot(reader.page, "report-kobe")
    reader.page.click("#reset")
    assert reader.search("KOBE") == ["Kobe"]
    assert reader.text("#map-caption").startswith("1 event in view")

    monkeypatch.setattr(page, "MOST_BYTES", 100_000)
    reader.open(sqlite_home)
    reader.visit(f"{AROUND_KOBE}&search=nothing")
    assert reader.text("#list") == "1995-01-16 20:46:5234.583°N 135.018°E"
    command = "timetiles export things --bbox 135,34.5,135.1,34.6 --output things-selection.csv"
    assert reader.page.inner_text("#rest pre") == command
    keep_screenshot(reader.page, "report-without-rows")
    sqlite_home.cli(*command.split()[1:])
    [_, row] = (sqlite_home.folder / "things-selection.csv").read_text().splitlines()
    assert row.endswith(f"{KOBE},6.9,21.9")


def test_without_rows_each_match_is_listed_as_exactly_as_it_is_known(
    sqlite_home, reader, monkeypatch
):
    monkeypatch.setattr(page, "MOST_BYTES", 0)
    monkeypatch.setattr(grid, "TIME_STEPS", ["1h"])
    monkeypatch.setattr(grid, "MICRODEGREE_STEPS", [10_000])
    rows = [*scattered(120), ("First", "2020-05-01T10:20:30", 50.123, 8.5)]
    sqlite_home.ingest(table(rows))
    reader.open(sqlite_home)
    for _ in range(2):
        reader.page.click("#list-more")
    assert reader.page.is_hidden("#list-more")
    listed = reader.page.locator("#list li").all_text_contents()
    assert listed[0] == "between 2020-05-01 10:00 and 2020-05-01 10:59near 50.125°N 8.5°E"
    times = reader.page.locator("#list .when").all_text_contents()
    days = [time.removeprefix("between ")[:10] for time in times]
    assert sorted(days) == sorted(date[:10] or "no date" for _, date, *_ in rows)
    assert days == sorted(days, key=lambda day: f"{day}-01-01"[:10])


def test_a_row_shows_its_end_and_every_cell_and_any_cell_is_searched(sqlite_home, reader):
    roles = {"occurred_at": "date", "ended_at": "end", "place": ["city", "state"]}
    sqlite_home.configure({"roles": roles})
    sqlite_home.ingest(
        "title,date,end,city,state,note,__proto__\n"
        'Fair,2024-03-01,2024-03-03,New York,New York,"Café ""Größe""\nby the pier",\n'
        "Race,2024-03-02,,Boston,Massachusetts,cafeteria,12345678901234567890\n"
        "Talk,2024-03-04,,Boston,Massachusetts,,\n"
    )
    reader.open(sqlite_home)
    assert reader.text("#list .facts") == "2024-03-01 to 2024-03-03 · New York, New York"
    assert reader.cells == {}
    reader.press("#list li:first-child summary", "Enter")
    assert reader.cells == {
        "title": "Fair",
        "date": "2024-03-01",
        "end": "2024-03-03",
        "city": "New York",
        "state": "New York",
        "note": 'Café "Größe"\nby the pier',
        "__proto__": "",
    }

    assert reader.search("cafe") == ["Fair", "Race"]
    assert reader.text("#list li:last-child .hits") == "note: cafeteria"
    assert reader.search("pier GRÖSSE") == ["Fair"]
    assert (reader.search("“by the pier”"), reader.search("“pier by”")) == (["Fair"], [])
    assert reader.search("12345678901234567890") == ["Race"]
    assert (reader.search("null"), reader.text("#list-caption")) == ([], "No event matches.")
    reader.type_period("2024-03-02", "")
    assert (reader.search("cafe"), reader.matches) == (["Race"], 1)
    assert "Both give the 2 events that the search looks through" in reader.text("#unsearched")


def test_the_rejected_rows_are_on_the_first_screen(sqlite_home, reader):
    rows = [(f"Fair {day}", f"2024-03-{day:02}", 50, 8) for day in range(1, 30)]
    rows[10], rows[20] = ("Vague", "not a date", 50, 8), ("Leap", "2024-02-31", 50, 8)
    key = sqlite_home.ingest(table(rows)).key
    reader.open(sqlite_home)
    assert reader.point("#rejected", 0, 1)[1] <= reader.point("#matches", 0, 0)[1]
    reader.page.click("text=2 rejected rows")
    shown = " ".join(reader.page.inner_text("#rejected").split())
    assert re.search('things.csv 12 .*"not a date".* things.csv 22 .*"2024-02-31"', shown)
    assert shown.endswith(f"timetiles rows {key} --rejected")
    keep_screenshot(reader.page, "report-rejected")
