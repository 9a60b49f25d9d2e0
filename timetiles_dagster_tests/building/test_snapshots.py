"""`snapshot`: a file that is the whole truth removes what it lacks."""

import io
import zipfile
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

SNAPSHOT = {"id": "id", "snapshot": "all"}


def listing(ids, *more):
    return "\n".join(["id,date", *(f"{each},2024-03-01" for each in ids), *more, ""])


def test_what_a_file_lacks_goes_and_an_undo_brings_it_back(home):
    home.configure(SNAPSHOT)
    home.ingest(listing("abc"))
    second = home.ingest(listing("acd"))
    rows = second.sheets[0].rows
    assert (rows.read, rows.created, rows.unchanged, rows.removed, rows.adds_up) == (
        3,
        1,
        2,
        1,
        True,
    )
    assert home.ids() == list("acd")
    assert home.run(second.key, rerun=True).sheets[0].rows.removed == 0
    assert home.sql("SELECT rows_removed FROM ingest_jobs ORDER BY id") == [(0,), (1,)]
    home.undo(second.key)
    assert home.ids() == list("abc")


def test_an_old_snapshot_that_lands_late_or_again_brings_nothing_back(sqlite_home):
    sqlite_home.configure(SNAPSHOT)
    first, late = sqlite_home.ingest(listing("ab")), sqlite_home.hold_back(listing("bx"))
    sqlite_home.ingest(listing("bc"))
    for key in (late, first.key):
        assert sqlite_home.run(key, rerun=True).status == "completed"
        assert sqlite_home.ids() == list("bc")
    assert sqlite_home.sql("SELECT rows_removed FROM ingest_jobs ORDER BY file_id") == [
        (0,),
        (1,),
        (1,),
    ]


def test_undoing_the_first_snapshot_among_plain_files_brings_back_what_it_removed(sqlite_home):
    sqlite_home.configure({"id": "id"})
    sqlite_home.ingest(listing("ab"))
    sqlite_home.configure(SNAPSHOT)
    sqlite_home.undo(sqlite_home.ingest(listing("a")).key)
    assert sqlite_home.ids() == list("ab")


@pytest.mark.parametrize(
    ("held", "kept", "asks"),
    [(8, 3, False), (8, 2, True), (60, 54, False), (60, 53, True), (8, 0, True)],
)
def test_over_a_tenth_and_more_than_five_asks_first(sqlite_home, held, kept, asks):
    sqlite_home.configure(SNAPSHOT)
    sqlite_home.ingest(listing(range(held)))
    report = sqlite_home.ingest(listing(range(kept)))
    if asks:
        assert report.reason == "many_removed"
        assert f"remove {held - kept} of {held} events" in report.message
        assert len(sqlite_home.events()) == held
        report = sqlite_home.approve(report)
    assert (report.sheets[0].rows.removed, len(sqlite_home.events())) == (held - kept, kept)


def test_a_snapshot_that_waits_leaves_no_column_behind(sqlite_home):
    sqlite_home.configure(SNAPSHOT)
    sqlite_home.ingest(listing(range(9)))
    assert sqlite_home.ingest("id,date,fee\n1,2024-03-01,5\n").reason == "many_removed"
    assert sqlite_home.sql("SELECT count(*) FROM dataset_schemas") == [(1,)]


def test_a_short_file_asks_too_when_it_runs_again_as_a_snapshot(sqlite_home):
    sqlite_home.configure({"id": "id"})
    sqlite_home.ingest(listing(range(9)))
    sqlite_home.ingest(listing([1]))
    sqlite_home.configure(SNAPSHOT)
    assert sqlite_home.ingest(listing([1])).reason == "many_removed"
    assert len(sqlite_home.events()) == 9


def test_a_rejected_row_keeps_its_event(sqlite_home):
    sqlite_home.configure(SNAPSHOT)
    sqlite_home.ingest(listing("abc"))
    sqlite_home.ingest(listing("a", "b,2024-02-30"))
    assert sqlite_home.ids() == list("ab")
    sqlite_home.rebuild()
    assert sqlite_home.ids() == list("ab")


@pytest.mark.parametrize("bad_row", [",2024-03-01", "b,2024-03-01,too,many"])
def test_a_rejected_row_with_no_id_keeps_all_that_it_may_stand_for(sqlite_home, bad_row):
    sqlite_home.configure(SNAPSHOT)
    sqlite_home.ingest(listing("abcde"))
    [sheet] = sqlite_home.ingest(listing("acde", bad_row)).sheets
    assert (sheet.rows.rejected, sheet.rows.removed) == (1, 0)
    assert any("no id" in note for note in sheet.notes)
    # It stood beside c, so it is not c.
    sqlite_home.ingest(listing("ade", bad_row))
    assert sqlite_home.ids() == list("abde")
    sqlite_home.rebuild()
    assert sqlite_home.ids() == list("abde")
    sqlite_home.ingest(listing("ade"))
    assert sqlite_home.ids() == list("ade")


def zipped(**sheets):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, text in sheets.items():
            archive.writestr(f"{name}.csv", text)
    return content.getvalue()


def test_the_sheets_of_a_file_are_the_truth_together_once_all_have_landed(sqlite_home):
    sqlite_home.configure(SNAPSHOT)
    sqlite_home.ingest(zipped(north=listing("abx"), south=listing("cd")), "things.zip")
    report = sqlite_home.ingest(zipped(north=listing("ab"), south=listing("cd")), "things.zip")
    assert ([s.rows.removed for s in report.sheets], sqlite_home.ids()) == ([0, 1], list("abcd"))
    doubtful = "id,date\na,03/04/2024\n"
    report = sqlite_home.ingest(zipped(north=doubtful, south=listing("cd")), "things.zip")
    assert sqlite_home.ids() == list("abcd")
    sqlite_home.approve(report, "date_order=dmy")
    assert sqlite_home.ids() == list("acd")


@pytest.mark.parametrize("zone", ["Pacific/Auckland", "from-location"])
def test_upcoming_removes_only_what_starts_after_the_receipt(sqlite_home, zone):
    sqlite_home.configure({"id": "id", "snapshot": "upcoming", "timezone": zone})
    now = datetime.now(UTC).astimezone(ZoneInfo("Pacific/Auckland"))
    starts = {"begun": -2, "soon": 2, "stays": 48}
    rows = [f"{n},{now + timedelta(hours=h):%F %T},-36.85,174.76" for n, h in starts.items()]
    rows = ["undated,,-36.85,174.76", *rows]
    sqlite_home.ingest("\n".join(["id,start,lat,lon", *rows]))
    assert sqlite_home.ingest(f"id,start,lat,lon\n{rows[-1]}").sheets[0].rows.removed == 1
    assert sqlite_home.ids() == ["begun", "stays", "undated"]
    sqlite_home.rebuild()
    assert sqlite_home.ids() == ["begun", "stays", "undated"]


def test_a_long_past_does_not_hide_that_upcoming_events_are_cut_short(sqlite_home):
    sqlite_home.configure({"id": "id", "snapshot": "upcoming"})
    sqlite_home.ingest(listing(range(100), *(f"u{n},2090-01-01" for n in range(8))))
    assert "7 of 8 upcoming" in sqlite_home.ingest(listing([], "u0,2090-01-01")).message


def test_where_versions_are_kept_a_removed_event_becomes_one(home):
    home.configure(SNAPSHOT | {"on_existing": "version"})
    home.ingest(listing("ab"))
    second = home.ingest(listing("a"))
    assert (home.ids(), home.ids(earlier=True)) == (["a"], ["b"])
    home.undo(second.key)
    assert (home.ids(), home.ids(earlier=True)) == (["a", "b"], [])
