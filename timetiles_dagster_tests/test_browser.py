"""An operator's morning, in a real browser against `timetiles up`."""

import re

import pytest
from playwright.sync_api import expect

from timetiles_dagster_tests.html_report.reading import Reader
from timetiles_dagster_tests.readers.books import xlsx
from timetiles_dagster_tests.support import graphql
from timetiles_dagster_tests.support.browser import keep_screenshot, open_page
from timetiles_dagster_tests.support.concerts import concerts
from timetiles_dagster_tests.support.dagster_ui import Ui
from timetiles_dagster_tests.support.servers import wait_until

pytestmark = pytest.mark.slow

UNCLEAR = "Datum,title\n03/04/2024,Fair\n05/06/2024,Run\n"
MARKUP = "![x](x.png) <img src=x> **b** www.example.org | `c`"


def find_the_map(ui, key):
    ui.open_partition(key)
    expect(ui.entry("verdict")).to_contain_text("3,001 created, 1 duplicate, 2 rejected")
    expect(ui.entry("unresolved_places")).to_contain_text("Lower Nowhere, Austria")
    keep_screenshot(ui.page, "partition")
    ui.entry("map_and_timeline").get_by_text("Show Markdown").click()
    for name in ("map", "timeline"):
        expect(ui.page.get_by_alt_text(name, exact=True)).to_have_js_property("naturalWidth", 720)
    keep_screenshot(ui.page, "map")


def approve_in_the_launchpad(ui, key):
    ui.open_partition(key)
    expect(ui.entry("needs_attention")).to_contain_text("can be 3 April or 4 March")
    keep_screenshot(ui.page, "question")
    ui.launch("3 April", "settled")


def launch_a_backfill(ui):
    ui.open("/assets/sheet_events?view=partitions")
    ui.page.get_by_role("button", name="Materialize").first.click()
    ui.page.get_by_role("button", name="All", exact=True).click()
    keep_screenshot(ui.page, "backfill")
    ui.page.get_by_role("button", name="Launch backfill").click()
    expect(ui.page.get_by_text(re.compile("Created backfill"))).to_be_visible()


def see_markup_as_text(ui, key):
    ui.open_partition(key)
    for name in ("needs_attention", "rejected_rows", "sample_events", "column_details"):
        expect(ui.entry(name)).to_contain_text("![x](x.png) <img src=x> **b**")
        expect(ui.entry(name).locator("img, strong, code, a[href]")).to_have_count(0)
    keep_screenshot(ui.page, "markup")


def see_what_landed_beside_a_bad_sheet(ui, key):
    ui.open_partition(key)
    expect(ui.entry("verdict")).to_contain_text("Set aside, in part")
    expect(ui.entry("map_and_timeline")).to_be_visible()
    ui.open_with_link("/assets/dead_letters", "Dismiss them")
    ui.launch("Dismiss them", "Letters dismissed: 1.")


def filter_the_report(page, home):
    home.cli("report", "concerts")
    page.goto((home.folder / "concerts.html").as_uri())
    reader, events = Reader(page), home.events("concerts")
    assert reader.matches == len(events)
    reader.type_period("2025-06", "2025-08")
    summer = sum("2025-06" <= event["occurred_at"] < "2025-09" for event in events)
    assert reader.matches == summer
    reader.drag("#map", (0.42, 0.1), (0.62, 0.45))
    assert 0 < reader.matches < summer
    assert home.sql(reader.text("#sql")) == [(reader.matches,)]
    assert reader.faults == []
    keep_screenshot(page, "report")


def test_an_operator_sees_what_came_in_answers_backfills_and_reports(sqlite_home):
    home = sqlite_home
    home.configure({"limits": {"rows": 2}})
    odd = [["date", "title", MARKUP], ["2024-03-01", MARKUP, 1], [MARKUP, "", 2]]
    files = [
        home.write(concerts(3000), "concerts.csv"),
        home.write(UNCLEAR, "permits.csv"),
        home.write(xlsx(A=odd + [["2024-03-02", "", 3]] * 2), "![x](x.png) <img src=x> **b**.xlsx"),
    ]
    files.append(home.write(xlsx(A=odd[:2], B=odd * 2), "things.xlsx"))
    reports = home.json("ingest", *files, status=1)["files"]
    landed, paused, hostile, in_part = (report["key"] for report in reports)
    before = home.events("concerts")
    with home.up() as service, open_page(1440, 1000) as page:
        ui = Ui(page, f"http://127.0.0.1:{service.port}")
        find_the_map(ui, landed)
        see_markup_as_text(ui, hostile)
        approve_in_the_launchpad(ui, paused)
        see_what_landed_beside_a_bad_sheet(ui, in_part)
        launch_a_backfill(ui)
        filter_the_report(page.context.browser.new_page(viewport=page.viewport_size), home)

        with home.instance() as instance:
            [backfill] = instance.get_backfills()
        result = wait_until(lambda: graphql.backfill_result(service.port, backfill.backfill_id))
        assert (result, home.events("concerts")) == ("COMPLETED_SUCCESS", before)
        assert [event["occurred_at"] for event in home.events("permits")] == [
            "2024-04-03",
            "2024-06-05",
        ]
        ui.open_partition(landed)
        expect(ui.entry("rows_created")).to_contain_text("3001")
        ui.open_partition(paused)
        expect(ui.entry("verdict")).to_contain_text("Landed, and passed every check")
