import json
from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from timetiles_dagster.settings.loading import sound_settings
from timetiles_dagster_tests.support.previews import UNDATED, data, events, preview

SPAN = {"type": "group", "by": "show", "least": {"start": "day"}, "greatest": {"end": "day"}}
EXTREMES = {"type": "group", "by": "k", "least": {"low": "v"}, "greatest": {"high": "v"}}


def sheet_of(content, *transforms, **more):
    return preview(content, transforms=list(transforms), roles=UNDATED, **more).sheets[0]


def one_group(*cells):
    return "k;v\n" + "".join(f"a;{cell}\n" for cell in cells)


def test_a_row_for_each_day_becomes_one_event_with_a_start_and_an_end():
    content = (
        "show;day;title;room\nA;01.02.2024;Monet;\nB;05.02.2024;Klee;2\n"
        "A;31.01.2024;Monet;7\nA;02.02.2024;Monet;8\n"
    )
    [sheet] = preview(content, transforms=[SPAN]).sheets
    assert [(e["row"], e["title"], e["occurred_at"], e["ended_at"]) for e in sheet.events] == [
        (2, "Monet", "2024-01-31", "2024-02-02"),
        (3, "Klee", "2024-02-05", "2024-02-05"),
    ]
    assert list(sheet.events[0]["data"]) == ["show", "start", "end", "title", "room"]
    assert sheet.events[0]["data"]["room"] == 7
    assert (sheet.rows.read, sheet.rows.created, sheet.rows.filtered) == (4, 2, 2)
    assert 'The rows of a group differ in "room". The first value is kept.' in sheet.notes


@pytest.mark.parametrize(
    ("cells", "more", "low", "high"),
    [
        (["10", "9", "NA", "", "100"], {}, 9, 100),
        (["1.234", "999,5", "-2,5"], {}, -2.5, 1234),
        ([2**60 + 1, 2**60 + 2, 2**60], {}, 2**60, 2**60 + 2),
        (["03/04/2024", "", "13/03/2024", "04/03/2024"], {}, "2024-03-04", "2024-04-03"),
        (["1. März 2024", "28. Februar 2024"], {}, "2024-02-28", "2024-03-01"),
        (["1-3 March 2024", "2 March 2024"], {}, "2024-03-01", "2024-03-03"),
        (["10:00", "9:30", "2:00 PM"], {}, "9:30", "2:00 PM"),
        (
            ["2024-03-01T23:00:00Z", "2024-03-02T00:30:00+02:00", "2024-03-01 23:45"],
            {"timezone": "Europe/Berlin"},
            "2024-03-02T00:30:00+02:00",
            "2024-03-01T23:00:00Z",
        ),
        (
            ["01|02|24", "31|01|24"],
            {"columns": {"v": {"date_format": "%d|%m|%y"}}},
            "2024-01-31",
            "2024-02-01",
        ),
        (["b", "10", "9"], {"columns": {"v": {"type": "text"}}}, "10", "b"),
        (["", ""], {}, None, None),
    ],
)
def test_values_are_compared_as_what_they_are(cells, more, low, high):
    found = data(one_group(*cells), transforms=[EXTREMES], **more)
    assert found == [{"k": "a", "low": low, "high": high}]


@pytest.mark.parametrize(
    ("cells", "reason"),
    [(["03/04/2024", "04/03/2024"], "ambiguous_date_order"), (["x", "y"], "unordered_column")],
)
def test_a_column_whose_order_is_in_doubt_pauses_the_file(cells, reason):
    assert sheet_of(one_group(*cells), EXTREMES).reason == reason


def test_an_empty_key_or_an_unreadable_value_rejects_its_row_alone():
    content = "show,day\nA,soon\nA,2024-03-02\n ,2024-03-09\nA,2024-03-01\nB,2024-03-05\n"
    sheet = sheet_of(content, SPAN)
    assert [(row["row"], row["reason"]) for row in sheet.rejected_rows] == [
        (2, "unreadable_date"),
        (4, "missing_key"),
    ]
    assert sheet.events[0]["data"] == {"show": "A", "start": "2024-03-01", "end": "2024-03-02"}
    assert sheet.rows.adds_up
    assert any("join no group" in note for note in sheet.notes)


def test_nested_data_stays_whole_and_its_paths_can_be_named():
    records = [
        {"show": {"id": 1}, "at": None, "when": {"day": "2024-03-02"}},
        {"show": {"id": 1}, "at": {"lat": 52.5, "lon": 13.4}, "when": {"day": "2024-03-01"}},
        {"show": {"id": 1}, "at": {"lat": 48.1, "lon": 11.6}, "when": {"day": "2024-03-03"}},
    ]
    how = {"first": {"venue": "at"}, "least": {"start": "when.day"}, "greatest": {"end": "absent"}}
    [event] = events(
        json.dumps(records),
        transforms=[{"type": "group", "by": "show.id", **how}],
        roles={"occurred_at": "start", "latitude": "venue.lat", "longitude": "venue.lon"},
    )
    assert (event["occurred_at"], event["latitude"], event["data"]["venue"]) == (
        "2024-03-01",
        52.5,
        records[1]["at"],
    )


def test_rows_that_came_of_one_row_can_join_different_groups():
    melt = {"type": "unpivot", "keep": "town", "names_to": "k", "values_to": "v"}
    found = data("town,x,y\nUlm,5,1\nHof,2,9\n", transforms=[melt, EXTREMES])
    assert [(each["k"], each["low"], each["high"]) for each in found] == [("x", 2, 5), ("y", 1, 9)]


def test_groups_span_the_batches_of_a_long_file():
    rows = 110_000
    content = "k,v\n" + "".join(f"{n % 3},{n}\n" for n in range(rows))
    sheet = sheet_of(content, EXTREMES)
    assert [event["data"] for event in sheet.events] == [
        {"k": k, "low": k, "high": max(range(k, rows, 3))} for k in range(3)
    ]
    assert (sheet.rows.read, sheet.rows.filtered) == (rows, rows - 3)


@settings(max_examples=5)
@given(st.lists(st.tuples(st.sampled_from("abc "), st.integers(0, 400)), min_size=1, max_size=12))
def test_each_group_spans_its_days_and_the_rows_add_up(rows):
    days = [(key, date(2024, 1, 1) + timedelta(number)) for key, number in [("a", 30), *rows]]
    content = "show,day\n" + "".join(f"{key},{day:%d.%m.%Y}\n" for key, day in days)
    sheet = sheet_of(content, SPAN, review={"rejected_share": 1})
    expected = {}
    for key, day in days:
        expected.setdefault(key, []).append(str(day))
    assert sheet.rows.rejected == len(expected.pop(" ", []))
    assert [event["data"] for event in sheet.events] == [
        {"show": key, "start": min(own), "end": max(own)} for key, own in expected.items()
    ]
    assert (sheet.rows.read, sheet.rows.adds_up) == (len(days), True)


def test_two_results_under_one_name_are_a_mistake(tmp_path):
    (path := tmp_path / "timetiles.yaml").write_text(
        "datasets:\n  a:\n    transforms:\n      - {type: group, by: k, least: v, greatest: [v]}\n"
    )
    [mistake] = sound_settings(path).mistakes
    assert "line 4" in mistake.text and 'two columns would be called "v"' in mistake.text


def take(path, *cells, **more):
    content = json.dumps([{"n": n, "a": cell} for n, cell in enumerate(cells)])
    sheet = sheet_of(content, {"type": "take", "column": "a", "path": path, **more})
    return [each["data"]["a"] for each in sheet.events], [n for n in sheet.notes if "path" in n]


def test_take_joins_one_key_of_a_list_of_objects():
    acts = [{"name": "Ann"}, {"name": None}, {"other": 1}, {"name": 'B "b"'}, {"name": 7}]
    assert take("*.name", acts, [], None, {"name": "Solo"}) == (
        ['Ann, B "b", 7', None, None, "Solo"],
        [],
    )
    days = {"days": [{"acts": ["a", "b"]}, {"acts": ["c"]}]}
    assert take("days.*.acts.*", days, separator=" / ") == (["a / b / c"], [])
    assert take("*", {"*": [1]}) == ([[1]], [])


@pytest.mark.parametrize(
    ("path", "words"),
    [
        ("*.nmae", 'nothing in any row. At "nmae" there are other keys, such as "name"'),
        ("name", 'nothing in any row. At "name" there is a list'),
        ("0.name.first", 'nothing in any row. At "first" there is a value with no keys'),
        ("1.name", "nothing in 1 of 2 rows"),
    ],
)
def test_a_path_that_finds_nothing_says_so(path, words):
    _, [note] = take(path, [{"name": "A"}], [{"name": "B"}, {"name": "C"}])
    assert words in note


def test_a_rejected_row_keeps_its_letter_although_its_group_lands(sqlite_home):
    sqlite_home.configure({"id": "show", "transforms": [SPAN]})
    days = "".join(f"A,2024-02-{day}\n" for day in range(10, 29))
    sqlite_home.ingest(f"show,day\nA,2024-02-31\n{days}")
    assert (sqlite_home.ids(), [each.row_number for each in sqlite_home.letters()]) == (["A"], [2])
