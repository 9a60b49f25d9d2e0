"""In JSON, a key that had a role may be absent today."""

import json

import pytest

from timetiles_dagster_tests.domain.tables import ListTable, Result

FULL = {"date": "2024-03-13", "time": "14:30", "city": "Bern", "country": "Switzerland"}


def without(*keys, optional=True, more=None, **settings):
    def result(record, **how):
        table = ListTable(list(record), [list(record.values())], keys_are_optional=optional)
        return Result(table, **how, **settings)

    today = {key: value for key, value in FULL.items() if key not in keys} | (more or {})
    return result(today, known=result(FULL).roles)


@pytest.mark.parametrize("roles", [{}, {"occurred_at": ["time", "date"]}], ids=["found", "set"])
def test_a_record_is_as_exact_as_the_keys_that_it_has(roles):
    assert without("time", roles=roles).starts == ["2024-03-13"]
    undated = without("date", roles=roles)
    assert undated.starts == [None]
    assert 'No record has the key "date"' in undated.notes


def test_a_place_keeps_the_parts_that_are_there():
    result = without("city", roles={"place": ["city", "country"]})
    assert result.field("place_country") == ["Switzerland"]


def test_a_bookkeeping_date_does_not_take_over():
    assert without("date", more={"updated": "2025-01-01"}).starts == [None]
    assert without("date", more={"event_date": "2025-01-01"}).starts == ["2025-01-01T14:30:00"]


def test_a_column_that_a_csv_file_lacks_is_still_asked_about():
    assert without("date", optional=False).reasons == ["no_date_column"]
    assert without("city", optional=False, roles={"place": "city"}).reasons == ["missing_column"]


def test_a_key_that_no_file_had_is_still_asked_about():
    assert without("date", roles={"title": "nmae"}).reasons == ["missing_column"]


def test_the_role_outlives_the_day(sqlite_home):
    stamped = {"created_at": "2020-01-01"}
    for record in ({"date": "2024-03-13"}, {"n": 1}, {"date": "2024-03-14"}):
        assert sqlite_home.ingest(json.dumps([stamped | record])).status == "completed"
    dates = [event["occurred_at"] for event in sqlite_home.events()]
    assert dates == ["2024-03-13", None, "2024-03-14"]
