import io
import re
import zipfile

import pytest

from timetiles_dagster_tests.html_report.reading import table
from timetiles_dagster_tests.support.browser import keep_screenshot

pytestmark = pytest.mark.slow

TWO_CITIES = [
    ("Lisbon in January", "2024-01-10", 38.72, -9.14),
    ("Helsinki in January", "2024-01-20", 60.17, 24.94),
    ("Lisbon in February", "2024-02-10", 38.72, -9.14),
    ("Nowhere in February", "2024-02-15", "", ""),
    ("Helsinki in November", "2024-11-20", 60.17, 24.94),
    ("Helsinki in December", "2024-12-20", 60.17, 24.94),
    ("Lisbon some day", "", 38.72, -9.14),
]
LEFT_HALF = (0.01, 0.01), (0.5, 0.99)


def test_the_map_and_the_timeline_filter_each_other(sqlite_home, reader):
    sqlite_home.ingest(table(TWO_CITIES))
    reader.open(sqlite_home)
    assert reader.matches == 7
    assert reader.text("#map-caption").startswith("6 events in view")
    whole_map, whole_timeline = reader.picture("#map"), reader.picture("#timeline")

    reader.drag("#timeline", *LEFT_HALF)
    assert reader.titles == [title for title, *_ in TWO_CITIES[:4]]
    assert reader.text("#map-caption").startswith("3 events in view")
    assert reader.text("#filters").endswith("Not counted: 1 without a date.")
    assert reader.picture("#map") != whole_map

    reader.page.click("#reset")
    assert (reader.matches, reader.picture("#timeline")) == (7, whole_timeline)
    reader.drag("#map", *LEFT_HALF)
    assert reader.titles == ["Lisbon in January", "Lisbon in February", "Lisbon some day"]
    assert reader.text("#filters").endswith("Not counted: 1 without a place.")
    assert reader.picture("#timeline") != whole_timeline

    reader.drag("#timeline", *LEFT_HALF)
    assert (reader.matches, reader.text("#matches-of")) == (2, "of 7 events")
    keep_screenshot(reader.page, "report")

    reader.page.click("#undated")
    assert reader.titles == ["Lisbon some day"]
    reader.page.click("#reset")
    reader.page.click("#unlocated")
    assert reader.titles == ["Nowhere in February"]


def test_not_counted_names_the_events_with_neither_date_nor_place(sqlite_home, reader):
    sqlite_home.ingest(table([*TWO_CITIES, ("Rumour", "", "", ""), ("Myth", "", "", "")]))
    reader.open(sqlite_home)
    reader.visit("#from=2024-01&to=2024-02&bbox=-10,38,-9,39")
    assert reader.text("#filters").endswith(
        "Not counted: 1 without a date; 1 without a place; 2 without a date and without a place."
    )


def test_from_can_be_moved_past_to(sqlite_home, reader):
    sqlite_home.ingest(table(TWO_CITIES))
    reader.open(sqlite_home)
    reader.type_period("2024-01", "2024-01")
    assert reader.matches == 2
    reader.page.fill("#from", "2024-11")
    reader.page.keyboard.press("Tab")
    assert reader.text("#period-fault").startswith("The period ends before it starts.")
    assert reader.page.evaluate("document.activeElement.id") == "to"
    keep_screenshot(reader.page, "report-from-past-to")
    reader.page.keyboard.type("2024-11\n")
    assert (reader.titles, reader.text("#period-fault")) == (["Helsinki in November"], "")


def test_a_reload_keeps_the_selection(sqlite_home, reader):
    sqlite_home.ingest(table(TWO_CITIES))
    reader.open(sqlite_home)
    reader.drag("#map", *LEFT_HALF)
    reader.type_period("2024-01-05 12:30", "")
    assert reader.search("lisbon feb") == ["Lisbon in February"]
    selected = reader.text("#filters")
    reader.page.wait_for_url(re.compile("#from=2024-01-05T12:30&bbox=.*&search=lisbon.feb$"))
    address = reader.page.url
    reader.page.click("nav >> text=Import history")
    reader.page.wait_for_url(lambda url: url == address)
    assert reader.page.evaluate("scrollY") > 0

    reader.reload()
    assert (reader.titles, reader.text("#filters")) == (["Lisbon in February"], selected)
    assert reader.page.input_value("#search") == "lisbon feb"
    reader.page.click("#reset")
    reader.page.wait_for_url(lambda url: url == reader.address)
    for fragment in ("#from=2025&to=2024&bbox=1,2,3", "#to=soon&bbox=0,95,x,1&%", "#quality"):
        reader.visit(fragment)
        assert reader.text("#matches-of") == "events"


def test_the_keyboard_alone_filters_on_a_narrow_screen(sqlite_home, reader):
    sqlite_home.ingest(table(TWO_CITIES))
    reader.page.set_viewport_size({"width": 400, "height": 800})
    reader.open(sqlite_home)
    reader.press("#timeline", "ArrowRight")
    assert reader.titles == ["Lisbon in January"]
    reader.press("#timeline", "Shift+ArrowRight")
    assert reader.titles == ["Lisbon in January", "Helsinki in January"]
    reader.press("#timeline", "Escape")
    reader.press("#map", "ArrowRight", "ArrowRight", "Enter")
    assert {title.split()[0] for title in reader.titles} == {"Helsinki"}
    assert reader.page.evaluate("document.documentElement.scrollWidth") == 400


def test_a_year_counts_at_its_first_day_and_says_so_a_stray_date_flattens_nothing(
    sqlite_home, reader
):
    days = [(f"Day {day}", f"2024-{day % 12 + 1:02}-{day:02}", "", "") for day in range(1, 21)]
    others = [("Stray", "1900-01-01", "", ""), ("Year", "2024", "", ""), ("May", "2024-05", "", "")]
    sqlite_home.ingest(table(days + others))
    reader.open(sqlite_home)
    assert re.fullmatch(
        "Events per week. Hatched.*Out of view: 1 earlier.", reader.text("#timeline-caption")
    )
    assert "Year2024 · no place" in reader.text("#list")
    assert reader.text(".absent") == "No event has a place, so there is no map."

    reader.type_period("2024-01-01", "2024-05-15")
    assert {"Year", "May"} <= set(reader.titles)
    assert "Counted: 2 dated only to a year, month or day that ends later" in reader.text(
        "#filters"
    )
    reader.type_period("2024-05-02", "2024-05-15")
    assert not {"Year", "May"} & set(reader.titles)
    assert "Not counted: 2 dated only to" in reader.text("#filters")
    assert sqlite_home.sql(reader.text("#sql")) == [(reader.matches,)]
    reader.type_period("2024", "2024")
    assert reader.matches == 22
    reader.type_period("2024-02-30", "2024")
    assert reader.matches == 22
    assert reader.page.locator("#from:invalid").count() == 1

    reader.page.click("#timeline-all")
    assert reader.text("#timeline-caption") == "Events per 5 years."


def test_a_box_can_lie_across_the_180th_meridian(sqlite_home, reader):
    longitudes = [170.5, 179.5, 180, -179.5, -170.5]
    sqlite_home.ingest(table((f"At {east}", "2024-03-01", -17.5, east) for east in longitudes))
    reader.open(sqlite_home)
    reader.drag("#map", (0.3, 0.1), (0.7, 0.9))
    assert reader.titles == ["At 179.5", "At 180", "At -179.5"]
    assert sqlite_home.sql(reader.text("#sql")) == [(3,)]


def test_one_event_without_a_date_gets_a_map(sqlite_home, reader):
    sqlite_home.configure({"roles": {"occurred_at": "none"}})
    sqlite_home.ingest("title,lat,lon\nAlone,48.2,16.37\n")
    reader.open(sqlite_home)
    assert reader.text(".absent") == "No event has a date, so there is no timeline."
    reader.page.click("#map")
    assert (reader.matches, reader.text("#matches-of")) == (1, "of 1 event")


def test_hostile_text_stays_text(sqlite_home, reader):
    texts = [
        "</script><script>alert(1)</script>",
        "<img src=x onerror=alert(1)>",
        "<!--",
        "{{7*7}}",
    ]
    rows = "".join(f"{text},2024-03-01,{text} Nowhere,{text}\n" for text in texts)
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as members:
        members.writestr("<u>.csv", f"title,date,city,<i>\n{rows}Bad,<s>,,\n")
    roles = {"title": "title", "occurred_at": "date", "place": ["city"]}
    sqlite_home.configure(datasets={"things": {"match": ["*"], "roles": roles}})
    sqlite_home.ingest(archive.getvalue(), "<img src=y>.zip")
    sqlite_home.ingest("", "<iframe>.csv")
    reader.open(sqlite_home)

    assert reader.titles == texts
    assert reader.search(texts[1]) == [texts[1]]
    assert reader.cells["<i>"] == texts[1]
    for selector, text in [
        ("#list", "<img src=y>.zip"),
        ("#history", "<u>.csv"),
        ("#history .message", "<iframe>.csv"),
        ("#columns", "<i>"),
        ("#letters", "<s>"),
        ("#rejected", "<s>"),
        ("#rejected", "<img src=y>.zip"),
        ("#filters", texts[1]),
        ("#unresolved", texts[0]),
    ]:
        assert text in reader.text(selector)
    assert reader.page.locator("img, iframe, u, i, s").count() == 0
    assert reader.page.locator("script").count() == 3


def test_the_page_may_not_use_the_network(sqlite_home, reader, web):
    sqlite_home.ingest(table(TWO_CITIES))
    reader.open(sqlite_home)
    reader.page.evaluate(
        "url => fetch(url, {mode: 'no-cors'}).catch(() => {})", f"http://{web.address}/"
    )
    assert "Content Security Policy" in reader.faults[0]
    assert web.requests == []
    reader.faults.clear()
