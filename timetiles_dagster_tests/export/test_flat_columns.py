import json
import shutil
import subprocess
from datetime import date, datetime
from decimal import Decimal

import polars as pl
import shapely
from hypothesis import example, given, settings
from hypothesis import strategies as st

from timetiles_dagster.domain.events.event import TYPED_FIELDS
from timetiles_dagster.domain.events.flat_columns import CellFacts, as_type, flat_names
from timetiles_dagster.domain.files.json_cells import split_data
from timetiles_dagster.outputs.export import selection
from timetiles_dagster_tests.export.taking import (
    as_csv,
    as_parquet,
    as_sheet,
    by_column,
    exported,
    frame,
    ingest_records,
)
from timetiles_dagster_tests.support.servers import require

HUGE = 2**70 + 1
RECORDS = [
    {"count": 1, "share": 0.5, "open": True, "mixed": -5, "huge": HUGE, "tags": ["a", [1]]},
    {"count": None, "share": 2, "open": False, "mixed": "n/k\n", "huge": 7, "tags": None},
]
NUMBERS = st.one_of(
    st.integers(-(10**45), 10**45).map(str),
    st.floats(allow_nan=False, allow_infinity=False).map(repr),
    st.from_regex(r"-?(0|[1-9][0-9]{0,20})\.[0-9]{1,20}([eE][-+]?[0-9]{1,3})?", fullmatch=True),
)


def typed(*batches):
    columns = [split_data(pl.Series([f'{{"v":{c}}}' for c in cells]))["v"] for cells in batches]
    dtype = sum(map(CellFacts.of, columns), CellFacts()).dtype
    return [value for cells in columns for value in as_type(cells, dtype)]


@settings(max_examples=60)
@given(st.lists(NUMBERS, min_size=1, max_size=3), st.lists(NUMBERS, min_size=1, max_size=3))
@example(["9007199254740993"], ["0.5"])
@example(["9223372036854775807"], ["-9223372036854775809"])
@example(["0.10000000000000001"], ["1E+3", "-0.0"])
@example(["1e400", "1e-400"], ["1e99999999"])
def test_no_number_loses_a_digit_whatever_shares_its_column(first, second):
    assert [Decimal(str(value)) for value in typed(first, second)] == [
        Decimal(number) for number in first + second
    ]


@settings(max_examples=40)
@given(st.lists(st.text() | st.none(), min_size=1), st.booleans())
@example(["null", "", '"', "\\", "\0", "😀", None], True)
def test_any_text_comes_back_as_it_was(texts, escaped):
    assert typed([json.dumps(text, ensure_ascii=escaped) for text in texts]) == texts


@given(st.lists(st.from_regex("(data_){0,2}(id|ID|a|A)(_2)?", fullmatch=True), unique=True))
def test_no_two_columns_differ_in_letter_case_alone(names):
    every = [*TYPED_FIELDS, *flat_names(names)]
    assert len({name.lower() for name in every}) == len(TYPED_FIELDS) + len(names)


def test_a_column_named_like_a_field_gives_way_and_the_others_keep_their_names(sqlite_home):
    sqlite_home.ingest("date,ID,data_id,Title,^.*$,*\n2024-03-01,1,2,Fair,3,4\n")
    expected = {"data_ID_2": 1, "data_id": 2, "data_Title": "Fair", "^.*$": 3, "*": 4}
    [feature] = json.loads(exported(sqlite_home, "geojson"))["features"]
    assert expected.items() <= feature["properties"].items()
    for columns in (
        as_csv(sqlite_home),
        as_parquet(sqlite_home).to_pydict(),
        by_column(as_sheet(sqlite_home).values),
    ):
        assert [str(columns[name][0]) for name in expected] == list(map(str, expected.values()))
        assert columns["id"] == [feature["id"]]


def test_parquet_and_the_dataframe_have_real_types(home):
    ingest_records(home, RECORDS)
    events = frame(home)
    assert pl.from_arrow(as_parquet(home)).drop("geometry").equals(events)
    first = events.row(0, named=True)
    assert (first["occurred_at"], first["occurred_precision"]) == (datetime(2024, 3, 1), "day")
    assert {name: (events[name].dtype, list(events[name])) for name in ["date", *RECORDS[0]]} == {
        "date": (pl.String, ["2024-03-01"] * 2),
        "count": (pl.Int64, [1, None]),
        "share": (pl.Float64, [0.5, 2]),
        "open": (pl.Boolean, [True, False]),
        "mixed": (pl.String, ["-5", "n/k\n"]),
        "huge": (pl.Decimal(38, 0), [HUGE, 7]),
        "tags": (pl.String, ['["a",[1]]', None]),
    }


def test_dates_come_typed_for_those_who_ask(sqlite_home):
    sqlite_home.ingest(
        "date,paid\n24.05.2024,2024-05-01T10:00+02:00\n2024-06-01,\n2024,2024-05-02\n"
    )
    assert frame(sqlite_home, typed_dates=True).select("date", "paid").rows() == [
        (date(2024, 5, 24), datetime(2024, 5, 1, 8)),
        (date(2024, 6, 1), None),
        (date(2024, 1, 1), datetime(2024, 5, 2)),
    ]


def test_parquet_is_geoparquet_and_leaves_the_datas_own_geometry_its_name(sqlite_home):
    line = {"type": "LineString", "coordinates": [[13.4, 52.5], [13.4, 52.5]]}
    features = [
        {"type": "Feature", "geometry": each, "properties": {"date": "2024-03-01"}}
        for each in (line, None)
    ]
    sqlite_home.ingest(json.dumps({"type": "FeatureCollection", "features": features}))
    table = as_parquet(sqlite_home)
    geo = json.loads(table.schema.metadata[b"geo"])
    assert (geo["primary_column"], geo["columns"]["event_geometry"]["encoding"]) == (
        "event_geometry",
        "WKB",
    )
    assert list(shapely.from_wkb(table["event_geometry"])) == [shapely.Point(13.4, 52.5), None]
    assert json.loads(table["geometry"][0].as_py()) == line


def test_events_of_several_schema_versions_share_one_table(sqlite_home, monkeypatch):
    monkeypatch.setattr(selection, "CELLS_PER_BATCH", 1)
    sqlite_home.configure({"schema": "flexible"})
    sqlite_home.ingest("date,size,code,lost\n2024-03-01,1,1067,x\n")
    sqlite_home.ingest("date,fee,size,code\n2 April 2024,-3,1.5,01067\n")
    table = as_parquet(sqlite_home)
    assert table.drop([*TYPED_FIELDS, "geometry"]).to_pydict() == {
        "date": ["2024-03-01", "2 April 2024"],
        "size": [1, 1.5],
        "code": ["1067", "01067"],
        "lost": ["x", None],
        "fee": [None, -3],
    }
    assert frame(sqlite_home, until="2024-03").schema == frame(sqlite_home).schema
    assert as_csv(sqlite_home)["fee"] == ["", "-3"]
    assert by_column(as_sheet(sqlite_home).values)["code"] == [1067, "01067"]
    assert len(json.loads(exported(sqlite_home, "geojson"))["features"]) == 2


def test_an_empty_result_is_a_valid_file_with_its_columns(sqlite_home):
    sqlite_home.ingest("date,n\n2024-03-01,1\n")
    header = dict.fromkeys(as_csv(sqlite_home), [])  # noqa: RUF024
    assert as_csv(sqlite_home, since=2025) == header
    assert by_column(as_sheet(sqlite_home, since=2025).values) == header
    assert as_parquet(sqlite_home, since=2025) == as_parquet(sqlite_home).slice(0, 0)
    assert json.loads(exported(sqlite_home, "geojson", since=2025))["features"] == []
    assert exported(sqlite_home, "jsonl", since=2025) == b""


def test_the_geojson_opens_in_gdal(sqlite_home):
    ogrinfo = require(shutil.which("ogrinfo"), "GDAL")
    ingest_records(sqlite_home, [RECORDS[0] | {"lat": 52.5, "lon": -13.4}, RECORDS[1]])
    content = exported(sqlite_home, "geojson")
    located, unlocated = json.loads(content)["features"]
    assert (located["properties"]["tags"], unlocated["geometry"]) == (["a", [1]], None)
    command = [ogrinfo, "-al", sqlite_home.write(content, "out.geojson")]
    shown = subprocess.run(command, capture_output=True, text=True, check=True)
    assert shown.stderr == ""
    assert {line.strip() for line in shown.stdout.splitlines()} >= {
        "Feature Count: 2",
        "POINT (-13.4 52.5)",
        f"id (String) = {located['id']}",
        "occurred_at (Date) = 2024/03/01",
        "count (Integer) = 1",
        "share (Real) = 0.5",
        "mixed (String) = -5",
        f"huge (String) = {HUGE}",
    }
