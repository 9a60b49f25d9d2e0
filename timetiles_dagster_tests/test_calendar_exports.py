"""One export of a calendar after another."""

from datetime import date

import pytest

from timetiles_dagster_tests.support.calendars import calendar, entry

SERIES = "DTSTART:20240301T180000Z RRULE:FREQ=WEEKLY;COUNT=3"
FUTURE = SERIES.replace("2024", str(date.today().year + 2))
SINGLE = "DTSTART:20240501T100000Z"


@pytest.fixture
def home(sqlite_home):
    return sqlite_home


def export(home, *parts):
    report = home.ingest(calendar(*parts), "things.ics")
    assert (report.status, home.letters()) == ("completed", [])
    rows = report.sheets[0].rows
    return rows.created, rows.updated, rows.unchanged


def happening(home):
    return sorted(event["occurred_at"][5:13] for event in home.events() if event["occurred_at"])


def test_a_fresh_stamp_is_no_update(home):
    export(home, entry(f"{SERIES} DTSTAMP:20240101T000000Z"))
    stamps = "DTSTAMP:20240202T000000Z LAST-MODIFIED:20240202T000000Z SEQUENCE:1"
    assert export(home, entry(f"{SERIES} {stamps}")) == (0, 0, 3)


def test_the_next_export_updates_and_doubles_none(home):
    export(home, entry(SERIES), entry(SINGLE, uid="b"))
    counts = export(
        home,
        entry(SERIES.replace("T18", "T19")),
        entry("RECURRENCE-ID:20240308T190000Z DTSTART:20240309T120000Z"),
        entry("DTSTART;VALUE=DATE:20240601 GEO:52.5;13.4 LOCATION:Hall", uid="b"),
    )
    assert counts == (0, 4, 0)
    assert happening(home) == ["03-01T19", "03-09T12", "03-15T19", "06-01"]
    assert [event["latitude"] for event in home.events() if event["id"] == "b"] == [52.5]


@pytest.mark.parametrize(
    ("parts", "left"),
    [
        ([entry(f"{SERIES} STATUS:CANCELLED")], []),
        ([entry(f"{SERIES} EXDATE:20240308T180000Z")], ["03-01T18", "03-15T18"]),
        (["METHOD:CANCEL", entry("DTSTART:20240301T180000Z")], []),
        (["METHOD:CANCEL", entry("SEQUENCE:2")], []),
        (["METHOD:CANCEL", entry("RECURRENCE-ID:20240301T180000Z")], ["03-08T18", "03-15T18"]),
    ],
)
def test_the_next_export_cancels_what_has_landed(home, parts, left):
    export(home, entry(SERIES))
    export(home, *parts)
    assert (happening(home), len(home.events())) == (left, len(left))


@pytest.mark.parametrize(
    ("first", "then", "left"),
    [
        (SERIES, SERIES.replace("COUNT=3", "COUNT=1"), "03-01"),
        (SERIES, SERIES.replace("0301", "0302"), "03-02 03-09 03-16"),
        (SERIES, SINGLE, "05-01"),
        (SINGLE, SERIES, "03-01 03-08 03-15"),
        (SERIES, f"{SERIES} EXDATE:20240301T180000Z", "03-08 03-15"),
        # A server's window has moved on, and what has happened stays.
        (SERIES, SERIES.replace("0301", "0308"), "03-01 03-08 03-15 03-22"),
        # What is still to come has been put off.
        (FUTURE, FUTURE.replace("0301", "0308"), "03-08 03-15 03-22"),
    ],
)
def test_the_next_export_replaces_an_entry_whole_until_it_is_undone(home, first, then, left):
    export(home, entry(first), entry("DTSTART:20241224T100000Z", uid="not mentioned again"))
    before = happening(home)
    later = home.ingest(calendar(entry(then)), "things.ics")
    assert [each[:5] for each in happening(home)] == [*left.split(), "12-24"]
    landed = home.events()
    home.rebuild()
    assert home.events() == landed
    home.undo(later.key)
    assert happening(home) == before


def test_order_of_arrival_decides_which_export_is_the_truth(home):
    exports = (entry(SERIES), entry(SERIES.replace("0301", "0302")))
    keys = [home.receive(calendar(each), "things.ics") for each in exports]
    for key in reversed(keys):
        home.run(key)
    home.run(keys[0], rerun=True)
    assert happening(home) == ["03-02T18", "03-09T18", "03-16T18"]


def test_a_broken_entry_removes_nothing(home):
    export(home, entry(SERIES))
    home.ingest(
        calendar(entry(SERIES.replace("WEEKLY", "OFTEN")), entry(SINGLE, uid="b")), "things.ics"
    )
    assert len(happening(home)) == 4


def test_the_horizon_is_counted_from_the_receipt(home):
    key = home.receive(calendar(entry("DTSTART:20190601 RRULE:FREQ=YEARLY")), "things.ics")
    home.sql("UPDATE ingest_files SET received_at = '2020-07-01 12:00:00.000000'")
    home.run(key)
    landed = home.events()
    assert [event["occurred_at"][:4] for event in landed] == ["2019", "2020", "2021", "2022"]
    home.run(key, rerun=True)
    home.rebuild()
    assert home.events() == landed


def test_the_report_says_how_many_occurrences_were_removed(home):
    export(home, entry(SERIES))
    report = home.ingest(calendar(entry(SERIES.replace("COUNT=3", "COUNT=1"))), "things.ics")
    assert report.sheets[0].rows.removed == 2


def test_an_export_that_is_cut_short_undoes_no_change(home):
    parts = entry(SERIES), entry("RECURRENCE-ID:20240308T180000Z STATUS:CANCELLED")
    export(home, *parts)
    cut = calendar(parts[0]).replace("END:VCALENDAR", "")
    assert home.ingest(cut, "things.ics").status == "dead_lettered"
    assert happening(home) == ["03-01T18", "03-15T18"]
