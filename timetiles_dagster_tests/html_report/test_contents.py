import pytest

from timetiles_dagster.domain.errors import UsageError
from timetiles_dagster.outputs.html_report import history, listing, page
from timetiles_dagster.pictures.basemap import CREDIT
from timetiles_dagster.store.snapshot import Snapshot
from timetiles_dagster_tests.html_report.reading import (
    HEADER,
    latitudes_in,
    page_of,
    rows_in,
    scattered,
    table,
    text_of,
)

FIRST = """title,date,city,note
Fair,2024-03-01T10:00:00Z,Berlin,wet
Fair,2024-03-01T10:00:00Z,Berlin,wet
Race,2024-03,Qwxzville,
Show,,Qwxzville,
Talk,2024-03-02,Lisbon,
Gala,soon,Lisbon,
"""


def test_quality_and_history_say_what_the_tables_say(home):
    home.ingest(FIRST)
    home.ingest("title,date\nWalk,2024-04-01\n", "things_2024-04-01.csv")
    home.ingest("", "things_2024-05-01.csv")
    home.ingest("", "others.csv")
    written = page_of(home)

    dates = text_of(written, "dates", "</div>")
    assert dates.startswith("75.0% have a date Counted over all 4 events.")
    assert dates.endswith("in UTC 1 25.0% To the day 1 25.0% To the month 1 25.0% No date 1 25.0%")
    assert text_of(written, "places", "</div>").endswith("geonames 2 50.0% No place 2 50.0%")
    letters = text_of(written, "letters", "</div>")
    assert letters.startswith("2 open dead letters")
    assert 'unreadable_date "soon"' in letters and "empty_file things_2024-05-01.csv" in letters
    assert text_of(written, "unresolved").endswith("Qwxzville 2 rows")
    assert text_of(written, "columns").endswith("note text 75.0% wet")

    imports = text_of(written, "history")
    assert "3 sheets: 1 completed, 1 paused, 1 set aside." in imports
    assert "All sheets that landed 6 4 0 0 1 0 1 0 things_2024-05-01.csv" in imports
    assert "timetiles review approve 2" in imports
    assert imports.endswith("completed v1 6 4 0 0 1 0 1 0")
    assert "others.csv" not in written
    assert CREDIT in written


def test_a_file_that_lands_meanwhile_is_in_none_of_the_figures(home, monkeypatch):
    home.ingest(table(scattered(5)))
    when_and_where = Snapshot.when_and_where

    def after_another_file(snapshot):
        home.ingest(table(scattered(9)), "things_2024-04-01.csv")
        return when_and_where(snapshot)

    monkeypatch.setattr(Snapshot, "when_and_where", after_another_file)
    with home.project() as project:
        written = page.report_page(project, "things")
        assert project.datasets.count_events(1) == 9
        project.datasets.update(1, name="renamed")
        assert home.sql("SELECT name FROM datasets") == [("renamed",)]
    assert text_of(written, "matches", "</p>") == "5 events"
    assert "1 sheet: 1 completed." in text_of(written, "history")


@pytest.mark.parametrize("between", [1, 100])
def test_events_of_another_dataset_that_lie_between_are_not_counted(sqlite_home, between):
    sqlite_home.ingest("title,date\nFair,2024-03-01\n")
    sqlite_home.ingest(table(scattered(between)), "others.csv")
    sqlite_home.ingest("title,date\nRace,2024-03-02\n")
    assert len(sqlite_home.events("others")) == between
    assert text_of(page_of(sqlite_home), "matches", "</p>") == "2 events"


def test_a_long_history_is_cut_but_keeps_its_totals_and_what_is_open(sqlite_home, monkeypatch):
    monkeypatch.setattr(history, "NEWEST_SHEETS", 1)
    sqlite_home.ingest("", "things_2020.csv")
    for year in (2021, 2022):
        sqlite_home.ingest(f"title,date\nFair,{year}-03-01\n", f"things_{year}.csv")
    imports = text_of(page_of(sqlite_home), "history")
    assert "2 are listed: the newest 1, and older ones that are still open." in imports
    assert "All sheets that landed 2 2" in imports
    assert [year for year in (2020, 2021, 2022) if f"things_{year}" in imports] == [2020, 2022]


def test_rows_are_held_while_the_page_can_be_mailed(home, monkeypatch):
    monkeypatch.setattr(listing, "SAMPLE", 500)
    monkeypatch.setattr(listing, "ROWS_PER_BATCH", 300)
    home.ingest(table(scattered(2000)))
    whole = page_of(home)
    assert rows_in(whole).count('"Event ') == 2 * 2000, "as a title and as a cell"
    assert "counted over all 2,000 events" in text_of(whole, "columns")

    monkeypatch.setattr(page, "MOST_BYTES", len(whole.encode()) - 1)
    assert rows_in(page_of(home)) is None
    monkeypatch.setattr(page, "MOST_BYTES", 1000)
    assert "estimate, from a sample of" in text_of(page_of(home), "columns")


def test_rows_that_compress_well_but_would_fill_a_phone_are_not_held(sqlite_home, monkeypatch):
    monkeypatch.setattr(listing, "MOST_UNPACKED_BYTES", 10_000)
    sqlite_home.ingest(f"title,date,note\nFair,2024-03-01,{'la' * 10_000}\n")
    assert rows_in(page_of(sqlite_home)) is None


def test_what_was_hidden_corrected_or_secret_is_not_given_away(sqlite_home):
    token = "s3cr3t-t0ken-0815"
    feed = {"type": "url", "url": "https://example.org/a.csv", "headers": {"X-Token": token}}
    sqlite_home.configure(sources={"feed": feed})
    sqlite_home.ingest(
        "title,date,lat,lon,note\n"
        "Private party,2024-03-01,11.5,8,at Anna's\n"
        f"Fair {token},2024-03-02,22.5,8,see ?key={token}\n"
        "Slander,2024-03-03,33.5,8,\n"
    )
    party, _, slander = sqlite_home.events()
    sqlite_home.correct(party["id"], hide=True)
    sqlite_home.correct(slander["id"], {"title": "Talk"})
    written = page_of(sqlite_home)
    held = written + rows_in(written)
    assert [text for text in ("Private party", "Anna", "Slander", token) if text in held] == []
    assert all(text in held for text in ("Fair ***", "see ?key=***", "Talk"))
    assert latitudes_in(written) == [22.5, 33.5]


def test_a_dataset_without_events_gets_a_page(home):
    home.ingest(HEADER)
    written = page_of(home)
    assert text_of(written, "explorer").startswith("No events")
    assert "things.csv" in text_of(written, "history")


def test_too_many_events_are_refused(sqlite_home, monkeypatch):
    monkeypatch.setattr(page, "MOST_EVENTS", 4)
    sqlite_home.ingest(table(scattered(5)))
    with pytest.raises(UsageError, match="has 5 events, and a report holds 4 at most"):
        page_of(sqlite_home)


def test_the_command_says_where_it_wrote_and_a_refusal_leaves_the_page_whole(sqlite_home):
    sqlite_home.ingest(table(scattered(5)))
    path = sqlite_home.folder / "things.html"
    assert f"Wrote {path} (" in sqlite_home.cli("report", "Things").stdout
    written, files = path.read_text(), set(sqlite_home.folder.iterdir())
    assert text_of(written, "matches", "</p>") == "5 events"

    sqlite_home.sql("UPDATE datasets SET rework_pending = true")
    refused = sqlite_home.cli("report", "things", "--output", path, status=2)
    assert "timetiles rebuild things" in refused.stderr
    assert (path.read_text(), set(sqlite_home.folder.iterdir())) == (written, files)


def test_on_standard_output_nothing_follows_the_page(sqlite_home):
    sqlite_home.ingest(HEADER)
    assert sqlite_home.cli("report", "things", "--output", "-").stdout.endswith("</html>")
