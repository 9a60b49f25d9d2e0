import subprocess
import sys
from datetime import UTC, date, datetime, timedelta, timezone
from decimal import Decimal

import pandas as pd
import polars as pl
import pytest

from timetiles_dagster import api
from timetiles_dagster.intake.frames import write_frame


def landed(home, frame):
    write_frame(frame, path := home.folder / "frame.parquet")
    assert home.ingest(path.read_bytes(), "things.parquet").status is api.Status.COMPLETED
    return home.events()


def test_a_frame_of_pandas_keeps_its_types_its_zone_and_its_index(sqlite_home):
    starts = pd.DatetimeIndex(["2024-03-01 00:30", "2024-07-01 20:00"], tz="Europe/Berlin")
    columns = {
        "code": ["007", "010"],
        "seats": pd.array([3, None], "Int64"),
        "price": [Decimal("1.50"), Decimal("2.25")],
        "kind": pd.Categorical(["fair", None]),
        "mixed": [1, "two"],
        "tags": [["a"], []],
        "month": pd.period_range("2024-03", periods=2, freq="M"),
        2024: [True, False],
    }
    first, second = landed(sqlite_home, pd.DataFrame(columns, starts.rename("start")))
    assert (first["occurred_at"], second["data"]["seats"]) == ("2024-02-29T23:30:00Z", None)
    assert first["data"] == {
        "start": "2024-03-01T00:30:00+01:00",
        "code": "007",
        "seats": 3,
        "price": 1.5,
        "kind": "fair",
        "mixed": "1",
        "tags": ["a"],
        "month": "2024-03",
        "2024": True,
    }


def test_the_numbers_that_a_filter_leaves_in_an_index_are_no_column(sqlite_home):
    east = timezone(timedelta(hours=5, minutes=45))
    frame = pd.DataFrame({"at": [datetime(2024, 3, day, 12, tzinfo=east) for day in (1, 2, 4)]})
    [event] = landed(sqlite_home, frame.iloc[[2]])
    assert (list(event["data"]), event["occurred_at"]) == (["at"], "2024-03-04T06:15:00Z")


@pytest.mark.parametrize(
    ("frame", "dataset", "words"),
    [
        (pl.DataFrame({"n": [1]}), None, "give one"),
        (pd.Series([1]), "things", "not Series"),
        (pd.DataFrame(), "things", "no columns"),
        (pd.DataFrame([[1, 2]], columns=["n", "n"]), "things", 'named "n"'),
        (pd.DataFrame({"n": [object()]}), "things", '"n" holds object'),
        (pl.DataFrame({"n": [object()]}), "things", '"n" holds Python objects'),
        (pl.LazyFrame({"n": ["x"]}).cast(pl.Int8), "things", "cannot be stored"),
    ],
)
def test_what_cannot_be_ingested_is_refused_in_words(tmp_path, frame, dataset, words):
    with pytest.raises(api.UsageError, match=words):
        api.ingest(frame, dataset, home=tmp_path / "home", database_url="")
    assert not (tmp_path / "home").exists()


@pytest.mark.slow
def test_a_frame_of_polars_comes_back_as_one_of_pandas_and_is_purged(sqlite_home, capfd):
    place = {"home": sqlite_home.root, "database_url": ""}
    frame = pl.DataFrame({"day": [date(2024, 3, 1)], "at": [datetime(2024, 3, 1, tzinfo=UTC)]})
    report = api.ingest(frame.with_columns(n=2), "My things", **place)
    assert api.read_events("my-things", **place).to_pandas()["n"].tolist() == [2]
    assert api.purge(report.key, **place) == []
    assert (sqlite_home.events("my-things"), capfd.readouterr()) == ([], ("", ""))


@pytest.mark.slow
def test_nobody_waits_for_pandas_who_has_no_frame_of_it(sqlite_home):
    pl.DataFrame({"date": [date(2024, 3, 1)]}).write_parquet(sqlite_home.folder / "a.parquet")
    code = """
import pathlib, sys
from timetiles_dagster import api
from timetiles_dagster_tests.support.home import UserHome
folder = pathlib.Path(sys.argv[1])
UserHome(folder / "own").ingest((folder / "a.parquet").read_bytes(), "a.parquet")
print("pandas" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", code, sqlite_home.folder]) == b"False\n"
