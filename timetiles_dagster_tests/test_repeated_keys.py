"""A JSON record that has a key twice loses neither value."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from timetiles_dagster.readers.typed.repeated_keys import whole_record

RECORD = '{"date": "2024-03-01", "title": "Draft", "n": 1, "n": 1, "title": "Final"}'
FORMS = {
    "object": RECORD,
    "array": f"[{RECORD}]",
    "array with a stray": f"[{RECORD}, null]",
    "envelope": f'{{"items": [{RECORD}]}}',
    "lines": f"{RECORD}\n{{broken\n",
    "feature": f'{{"type": "Feature", "geometry": null, "properties": {RECORD}}}',
}


@pytest.mark.parametrize("text", FORMS.values(), ids=FORMS)
def test_both_values_land_with_a_note(home, text):
    [sheet] = home.ingest(text, "things.json").sheets
    [event] = home.events()
    assert (event["title"], event["data"]["title (earlier)"]) == ("Final", "Draft")
    assert ["title" in note for note in sheet.notes if "twice" in note] == [True]


def test_records_that_differ_in_the_earlier_value_alone_stay_apart(sqlite_home):
    plain = RECORD.replace('"title": "Draft", ', "")
    text = "\n".join([RECORD, RECORD.replace("Draft", "Sketch"), plain, RECORD])
    assert sqlite_home.ingest(text, "things.json").sheets[0].rows.duplicate == 1
    sqlite_home.ingest(text + "\n", "things.json")
    assert sqlite_home.values("title (earlier)") == ["Draft", "Sketch", None]


def test_a_nested_object_is_kept_as_written(home):
    home.ingest('[{"date": "2024-03-01", "at": {"a": 1, "a": 2}}]', "things.json")
    [(data,)] = home.sql("SELECT CAST(data AS TEXT) FROM events")
    assert '{"a":1,"a":2}' in data.replace(" ", "")


def test_two_lists_of_records_under_one_key_are_refused(sqlite_home):
    report = sqlite_home.ingest(f'{{"items": [{RECORD}], "items": []}}', "things.json")
    assert (report.reason, '"items" stands twice' in report.message) == ("ambiguous_records", True)


values = st.recursive(st.integers() | st.text(':,"{\\a'), st.lists, max_leaves=3)


@given(
    st.lists(st.tuples(st.text('a:"', max_size=2), values), max_size=6),
    st.sampled_from(["", " \n"]),
)
def test_no_value_of_any_object_is_lost(members, space):
    text = ",".join(f"{space}{json.dumps(k)}{space}:{space}{json.dumps(v)}" for k, v in members)
    record = whole_record(f"{{{text}}}")
    found = {(getattr(key, "written", key), bytes(value).decode()) for key, value in record.items()}
    assert found == {(key, json.dumps(value)) for key, value in members}
    assert all(json.loads(bytes(record[key])) == value for key, value in dict(members).items())
