import io
import json
from datetime import date, datetime
from decimal import Decimal
from types import SimpleNamespace
from zoneinfo import ZoneInfo

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import shapely

from timetiles_dagster.domain.files.file_options import FileOptions
from timetiles_dagster.readers import read_sheet
from timetiles_dagster_tests.support.previews import data, events, preview


def parquet(metadata=None, **columns):
    saved = io.BytesIO()
    pq.write_table(pa.table(columns, metadata=metadata), saved)
    return saved.getvalue()


def test_a_timestamp_with_a_zone_is_an_instant():
    noon = datetime(2024, 3, 13, 12, tzinfo=ZoneInfo("Europe/Berlin"))
    assert events(parquet(time=[noon]))[0]["occurred_at"] == "2024-03-13T11:00:00Z"


def test_values_keep_their_kind():
    content = parquet(
        zip=["10115"],
        price=[Decimal("1.234")],
        ratio=[float("nan")],
        blob=[b"\xff\0"],
        text=["a\0"],
        more=[{"tags": ["\0\0"], "size": float("inf")}],
    )
    more = {"tags": ["��"], "size": None}
    assert data(content) == [
        {"zip": "10115", "price": 1.234, "ratio": None, "blob": "/wA=", "text": "a�", "more": more}
    ]


def test_a_row_is_the_same_as_from_json():
    content = parquet(date=[date(2024, 3, 13)], n=[7.0], more=[{"b": 1, "a": 2, "c": None}])
    written = '[{"date": "2024-03-13", "n": 7, "more": {"a": 2, "b": 1}}]'
    assert events(content)[0]["id"] == events(written)[0]["id"]


@pytest.mark.parametrize(
    ("crs", "latitude"), [({}, 52.5), ({"crs": {"type": "ProjectedCRS"}}, None)]
)
def test_geoparquet_gives_points_in_degrees_alone(crs, latitude):
    geo = {"geo": json.dumps({"columns": {"geom": {"encoding": "WKB", **crs}}})}
    [event] = events(parquet(geo, date=["2024-03-13"], geom=[shapely.Point(13.4, 52.5).wkb]))
    assert event["latitude"] == latitude


def test_no_rows_are_a_quiet_day_and_half_a_file_is_not():
    assert events(parquet(date=pa.array([], pa.date32()))) == []
    assert preview(parquet(n=[1, 2])[:-20]).reason == "corrupt_file"


def test_a_file_is_held_to_the_size_it_unpacks_to():
    content = parquet(text=["a" * 10_000])
    assert "limits.unpacked_bytes" in preview(content, limits={"unpacked_bytes": 5000}).message


def test_a_long_value_that_repeats_makes_batches_small(files, monkeypatch):
    monkeypatch.setattr("timetiles_dagster.readers.parquet._BATCH_BYTES", 100_000)
    heights = []
    sink = SimpleNamespace(add=lambda batch: heights.append(batch.height))
    read_sheet(files.store(parquet(text=["a" * 10_000] * 100)), None, FileOptions(), sink)
    assert (sum(heights), max(heights)) == (100, 9)
