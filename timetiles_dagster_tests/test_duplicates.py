import datetime
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from timetiles_dagster.outputs.row_listing import list_rows
from timetiles_dagster.review.rebuild import rebuild
from timetiles_dagster_tests.readers.books import xlsx
from timetiles_dagster_tests.support.previews import data, events, preview


def counts(report):
    return {name: count for name, count in report.sheets[0].rows if count}


def test_identical_rows_land_once_and_are_listed_by_number(home):
    report = home.ingest("date,title\n2024-03-01,Fair\n2024-03-02,Flood\n2024-03-01,Fair\n")
    assert counts(report) == {"read": 3, "created": 2, "duplicate": 1}
    with home.project() as project:
        [row] = list_rows(project, report.key, duplicate=True, rejected=True)
    assert (row["row"], row["outcome"], row["values"]["title"]) == (4, "duplicate", "Fair")


@pytest.mark.parametrize(
    "same",
    [
        "title,fee,date\nFair,7.5,2024-03-13\n",
        "DATE;Title;Fee\n13.03.2024;Fair;7,50\n",
        "date,title,fee,note\n2024-03-13,Fair,7.5,\n",
        xlsx(Sheet=[["date", "title", "fee"], [datetime.date(2024, 3, 13), "Fair", 7.5]]),
    ],
    ids=["column order", "case and locale", "empty cell", "workbook"],
)
def test_a_row_is_the_same_however_it_was_saved(sqlite_home, same):
    sqlite_home.ingest("date,title,fee\n2024-03-13,Fair,7.5\n")
    assert counts(sqlite_home.ingest(same)) == {"read": 1, "unchanged": 1}


def test_a_number_stays_itself_when_text_joins_its_column(sqlite_home):
    sqlite_home.configure({"schema": "flexible"})
    sqlite_home.ingest("date,room\n2024-03-13,7\n")
    report = sqlite_home.ingest("date,room\n2024-03-13,7\n2024-03-13,12b\n2024-03-13,007\n")
    assert counts(report) == {"read": 3, "unchanged": 1, "created": 2}


def test_values_do_not_slide_between_columns(sqlite_home):
    report = sqlite_home.ingest("date,a,b\n2024-03-13,x,\n2024-03-13,,x\n")
    assert counts(report) == {"read": 2, "created": 2}


def test_with_an_id_the_last_valid_row_wins_and_a_row_without_one_is_rejected(home):
    home.configure({"id": ["ref"]})
    report = home.ingest(
        "ref,date,status\n1,2024-03-01,open\n1,2024-03-01,closed\n1,2024-02-30,lost\n,2024-03-01,x\n"
    )
    assert counts(report) == {"read": 4, "created": 1, "duplicate": 1, "rejected": 2}
    [event] = home.events()
    assert (event["id"], event["row"], event["data"]["status"]) == ("1", 3, "closed")


def test_several_id_columns_cannot_be_confused(sqlite_home):
    sqlite_home.configure({"id": ["a", "b"]})
    report = sqlite_home.ingest("a,b,date\nx|y,z,2024-03-01\nx,y|z,2024-03-01\n")
    assert counts(report) == {"read": 2, "created": 2}


def test_very_long_ids_and_odd_characters_work_on_both_databases(home):
    home.configure({"id": "ref"})
    refs = ["x" * 9000 + "a", "x" * 9000 + "b", "it's \\ 100% {ids}", "\\."]
    rows = "".join(f"{ref},2024-03-01,%s\n".replace("100%", "100%%") for ref in refs)
    home.ingest("ref,date,note\n" + rows % (("a\0b",) * 4))
    report = home.ingest("ref,date,note\n" + rows % (("NaN",) * 3 + ("later",)))
    assert counts(report) == {"read": 4, "updated": 4}
    assert home.values("ref") == refs


def test_keep_all_keeps_repeats_and_still_knows_them_tomorrow(home):
    home.configure({"id": "keep-all"})
    home.ingest("date,item\n" + "2024-03-01,rifle\n" * 20)
    report = home.ingest("date,item\n" + "2024-03-01,rifle\n" * 23)
    assert counts(report) == {"read": 23, "unchanged": 20, "created": 3}


@pytest.mark.parametrize(
    ("on_existing", "outcome", "current", "earlier"),
    [
        ("update", "updated", "closed", []),
        ("skip", "unchanged", "open", []),
        ("version", "updated", "closed", ["open"]),
    ],
)
def test_on_existing_decides_what_a_changed_row_does(home, on_existing, outcome, current, earlier):
    home.configure({"id": "ref", "on_existing": on_existing})
    home.ingest("ref,date,status\n1,2024-03-01,open\n")
    report = home.ingest("ref,date,status\n1,2024-03-01,closed\n")
    assert counts(report) == {"read": 1, outcome: 1}
    assert home.values("status") == [current]
    assert home.values("status", earlier=True) == earlier


def test_newest_by_lets_a_column_decide_between_versions(home):
    home.configure({"id": "ref", "newest_by": "revision"})
    home.ingest("ref,date,revision\n1,2024-03-01,5\n1,2024-03-01,4\n2,2024-03-01,1\n")
    report = home.ingest("ref,date,revision\n1,2024-03-01,3\n2,2024-03-01,2\n")
    assert counts(report) == {"read": 2, "unchanged": 1, "updated": 1}
    assert home.values("revision") == [5, 2]


def test_a_column_called_id_is_suggested_and_not_assumed(sqlite_home):
    report = sqlite_home.ingest("id,date\n1,2024-03-01\n1,2024-03-02\n")
    assert counts(report) == {"read": 2, "created": 2}
    assert any('"id"' in note for note in report.sheets[0].notes)


@pytest.mark.parametrize(
    "dataset",
    [
        {"columns": {"version": {"type": "text"}}},
        {"transforms": [{"type": "cast", "column": "version", "to": "text"}]},
    ],
    ids=["set", "cast"],
)
def test_digits_that_are_declared_text_differ_as_written(sqlite_home, dataset):
    sqlite_home.configure(dataset)
    sqlite_home.ingest("date,version\n2024-03-01,1.10\n2024-03-01,1.1\n")
    assert sqlite_home.values("version") == ["1.10", "1.1"]


def releases(*versions):
    return "date,version\n" + "".join(f"2024-03-01,{each}\n" for each in ("2.0.1", *versions))


@pytest.mark.parametrize(
    "twins",
    [
        ("1.10", "1.1"),
        ("1.10", "1.100"),
        ("7", "7.0", "+7"),
        ("1:05", "01:05"),
        ("13.2.10", "13.02.10"),
    ],
    ids=" ".join,
)
def test_rows_that_differ_only_in_the_spelling_of_text_are_all_kept(twins):
    [sheet] = preview(releases(*twins, twins[0])).sheets
    assert [event["data"]["version"] for event in sheet.events] == ["2.0.1", *twins]
    assert sheet.rows.duplicate == 1


def test_strings_among_json_numbers_differ_as_written():
    records = [{"version": each} for each in (2, 2.0, "1.10", "1.1")]
    assert [row["version"] for row in data(json.dumps(records))] == [2, "1.10", "1.1"]


@pytest.mark.parametrize(
    "files",
    [["1.10", "1.1 1.10"], ["1.1", "1.10 1.1"], ["1.1 1.10", "1.10", "1.1", "1.10 1.1"]],
    ids=", then ".join,
)
def test_twins_are_neither_lost_nor_doubled_by_other_files(sqlite_home, files):
    for versions in files:
        sqlite_home.ingest(releases(*versions.split()))
        landed = sorted(sqlite_home.values("version"))
        assert len(versions.split()) == 1 or landed == ["1.1", "1.10", "2.0.1"]
    with sqlite_home.project() as project:
        rebuild(project, "things")
    assert sorted(sqlite_home.values("version")) == landed == ["1.1", "1.10", "2.0.1"]


def test_a_rival_spelling_in_another_row_changes_no_id():
    alone = events(releases("1.10"))
    assert events(releases("1.10") + "2024-03-02,1.1\n")[:2] == alone


def test_padded_text_matches_its_workbook_and_a_note_says_so(sqlite_home):
    [sheet] = sqlite_home.ingest(releases("1.10")).sheets
    assert any("columns.version.type=text" in note for note in sheet.notes)
    book = xlsx(Sheet=[["date", "version"], ["2024-03-01", "2.0.1"], ["2024-03-01", 1.1]])
    assert counts(sqlite_home.ingest(book)) == {"read": 2, "unchanged": 2}


def test_with_an_id_a_new_spelling_of_text_updates_the_event(sqlite_home):
    sqlite_home.configure({"id": "ref"})
    for version in ("1.1", "1.10"):
        report = sqlite_home.ingest(f"ref,date,v\n1,2024-03-01,2.0.1\n2,2024-03-01,{version}\n")
    assert counts(report) == {"read": 2, "unchanged": 1, "updated": 1}
    assert sqlite_home.values("v") == ["2.0.1", "1.10"]


@settings(max_examples=15)
@given(st.lists(st.sampled_from(["1", "1.0", "1.1", "1.10", "1.100", "01.1", "1e+0"]), max_size=5))
def test_each_distinct_text_lands_once_under_an_id_that_ignores_the_order(versions):
    forwards, backwards = (
        {event["data"]["version"]: event["id"] for event in events(releases(*some))}
        for some in (versions, versions[::-1])
    )
    assert forwards == backwards
    assert forwards.keys() == {"2.0.1", *versions}
