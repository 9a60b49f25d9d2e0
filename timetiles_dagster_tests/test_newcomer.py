"""Somebody new drops files into `uploads/`, and settles all that comes of it in a browser."""

import re

import openpyxl
import pytest
from playwright.sync_api import expect

from timetiles_dagster.ui.links import launchpad
from timetiles_dagster_tests.html_report.reading import Reader
from timetiles_dagster_tests.readers.books import xlsx
from timetiles_dagster_tests.support.browser import keep_screenshot, open_page
from timetiles_dagster_tests.support.dagster_ui import Ui
from timetiles_dagster_tests.support.servers import wait_until

pytestmark = pytest.mark.slow

SHEETS = 23


def fairs():
    rows = [f"2024-03-{row % 28 + 1:02},Fair {row},Oslo,Norway" for row in range(140)]
    rows[0] = "date,title,city,country"
    rows[11] = "not a date,Twelve,Rome,Italy"
    rows[21] = "2024-02-31,Twenty-two,Bergen,Norway"
    rows[30] = "2024-03-01,Fair, long,Turin,Italy"
    return "\n".join(rows)


def permits():
    sheets = {
        f"Week {n}": [["date", "title"], ["01/02/2024", f"Permit {n}"]] for n in range(SHEETS)
    }
    return xlsx(**sheets)


def all_cells(path):
    return {
        str(cell) for sheet in openpyxl.load_workbook(path) for row in sheet.values for cell in row
    }


def wait_for_quiet(home):
    wait_until(lambda: not home.sql("SELECT 1 FROM ingest_files WHERE status = 'pending'"))


def see_what_needs_a_person(ui):
    ui.wait_for_status("attention", "check_failed")
    expect(ui.page.locator("[class*=rowGrid]").first).to_contain_text("Red while")
    ui.wait_for_status("dead_letters", "check_failed")
    ui.wait_for_status("sources/uploads", "check_passed")
    keep_screenshot(ui.page, "catalog")


def see_that_a_corrupt_file_fails_one_check(ui):
    for asset, check, result in [
        ("sheet_events", "rows_add_up", "Succeeded"),
        ("ingest_file", "file_is_readable", "Failed"),
    ]:
        ui.open(f"/assets/{asset}?view=checks")
        listed = ui.page.locator("[class*=VirtualizedTable_row]", has_text=check)
        expect(listed.first).to_contain_text(result)
        keep_screenshot(ui.page, check)


def read_and_download_the_rejected_rows(ui):
    ui.open_with_link("/assets/dead_letters", "See the rows")
    ui.link("See the rows").scroll_into_view_if_needed()
    keep_screenshot(ui.page, "dead-letters")
    ui.link("See the rows").click()
    for values in (
        "date: not a date · title: Twelve · city: Rome",
        "date: 2024-02-31 · title: Twenty-two · city: Bergen",
        "country: Turin · (further cells): Italy",
    ):
        expect(ui.entry("rejected_rows")).to_contain_text(values)
    keep_screenshot(ui.page, "rejected-rows")
    assert all_cells(ui.download("Download all 3")) >= {"Twelve", "Twenty-two", "Turin", "Italy"}


def download_the_weekly_workbook(ui, home):
    ui.open("/assets/dead_letter_review")
    ui.page.get_by_role("button", name="Materialize").first.click()
    wait_until(lambda: home.shown("dead_letter_review"))
    ui.open("/assets/dead_letter_review")
    assert all_cells(ui.download("Download the workbook")) >= {"Twelve", "2024-02-31"}


def answer_once_for_all_sheets(ui, home):
    ui.open_with_link("/assets/dead_letters", "1 February")
    expect(ui.page.get_by_role("link", name="1 February")).to_have_count(1)
    expect(ui.entry("questions")).to_contain_text("The same answer settles 22 more.")
    keep_screenshot(ui.page, "questions")
    ui.launch("1 February", "settled")
    wait_until(lambda: len(home.events("permits")) == SHEETS)
    assert {event["occurred_at"] for event in home.events("permits")} == {"2024-02-01"}


def be_refused_in_plain_words(ui, home):
    [(job,)] = home.sql("SELECT id FROM ingest_jobs WHERE reason = 'no_date_column'")
    form = {"job_id": job, "settings": ["roles.occurred_at=COLUMN"]}
    ui.open(launchpad("", "approve", "By hand.", **form).removeprefix("[](").removesuffix(")"))
    ui.launch_form('There is no column "COLUMN"')
    keep_screenshot(ui.page, "refused")
    expect(ui.page.get_by_text(re.compile(r'File ".*", line'))).to_have_count(0)
    ui.open_with_link("/assets/dead_letters", "Load it with no date")
    ui.launch("Load it with no date", "settled")
    wait_until(lambda: home.events("notes"))


def open_the_report(ui, home):
    ui.open_with_link("/assets/datasets/fairs", "Open its map")
    ui.link("Open its map").scroll_into_view_if_needed()
    keep_screenshot(ui.page, "dataset")
    ui.link("Open its map").click()
    expect(ui.page).to_have_url(re.compile("report.html"))
    assert Reader(ui.page).matches == len(home.events("fairs")) == 136


def undo_and_bring_back(ui, home, key):
    ui.open_partition(key)
    ui.launch("Undo", "Undid")
    ui.page.wait_for_url("**/runs/**")
    expect(ui.page.get_by_text("Success", exact=True).first).to_be_visible()
    ui.open_partition(key)
    keep_screenshot(ui.page, "undone")
    assert home.events("fairs") == []
    ui.launch("Bring it back", "Received")
    wait_until(lambda: len(home.events("fairs")) == 136)


def dismiss_the_rest(ui, home, *unreadable):
    wait_for_quiet(home)
    [(newest,)] = home.sql("SELECT key FROM ingest_files ORDER BY id DESC LIMIT 1")
    ui.open_partition(newest)
    ui.launch("Dismiss them", "Letters dismissed: 3.")
    home.cli("undo", *unreadable)
    ui.wait_for_status("attention", "check_passed")
    keep_screenshot(ui.page, "all-settled")


def test_a_newcomer_finds_and_settles_all_that_needs_them(sqlite_home):
    home = sqlite_home
    with home.up() as service, open_page() as page:
        ui = Ui(page, f"http://127.0.0.1:{service.port}")
        home.drop(fairs(), "fairs.csv")
        home.drop(permits(), "permits.xlsx")
        home.drop("title,city\nFair,Oslo\n", "notes.csv")
        wait_until(lambda: len(home.sql("SELECT 1 FROM ingest_files")) == 3)
        wait_for_quiet(home)
        home.drop(b"PK\x03\x04cut short", "corrupt.xlsx")
        home.drop('[{"date": "2024-03-01"}, {"da', "cut.json")
        wait_until(
            lambda: {"corrupt.xlsx was set aside", "cut.json was set aside"} <= {*home.alerts()}
        )
        keys = dict(home.sql("SELECT dataset, key FROM ingest_files"))

        see_what_needs_a_person(ui)
        see_that_a_corrupt_file_fails_one_check(ui)
        read_and_download_the_rejected_rows(ui)
        download_the_weekly_workbook(ui, home)
        answer_once_for_all_sheets(ui, home)
        be_refused_in_plain_words(ui, home)
        open_the_report(ui, home)
        undo_and_bring_back(ui, home, keys["fairs"])
        dismiss_the_rest(ui, home, keys["corrupt"], keys["cut"])
    told = (home.folder / "up.log").read_text()
    for line in (
        "corrupt.xlsx: The file is cut short",
        "cut.json: undone.",
        "The same answer settles",
    ):
        assert line in told
    assert "None" not in told
