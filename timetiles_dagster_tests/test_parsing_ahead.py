"""A command's large file is parsed while Dagster starts, which changes nothing but the time."""

from concurrent.futures import Future
from unittest import mock

import polars as pl
import pytest

from timetiles_dagster.stages import file_run
from timetiles_dagster.stages.read import ahead

TABLE = "ref;date\n1;2024-03-01\n2;2024-03-02\n"


@pytest.fixture
def home(sqlite_home, monkeypatch):
    monkeypatch.setattr(ahead, "LEAST_BYTES", 0)
    monkeypatch.setenv("TIMETILES_HOME", str(sqlite_home.root))
    monkeypatch.delenv("TIMETILES_DATABASE_URL", raising=False)
    return sqlite_home


def run(home, meanwhile=lambda: None):
    """The report, and how often the run parsed the file itself."""
    keys = Future()
    keys.set_result([home.receive(TABLE)])
    with (
        mock.patch.object(file_run, "read_cells", side_effect=file_run.read_cells) as parsing,
        ahead.Ahead.parsing(keys),
    ):
        ahead.Ahead._current._cells.result(60)
        meanwhile()
        report = home.run(keys.result()[0])
    assert not list((home.root / "cache").rglob("*.arrow"))
    return report, parsing.call_count


def test_the_run_takes_the_cells(home):
    report, parsed = run(home)
    assert (report.status, parsed, home.values("ref")) == ("completed", 0, [1, 2])


def test_cells_of_other_settings_are_not_taken(home):
    report, parsed = run(home, lambda: home.configure({"limits": {"rows": 1}}))
    assert (report.status, parsed, home.events()) == ("dead_lettered", 1, [])


def test_what_a_killed_command_has_parsed_goes_with_the_next_run(home):
    left = home.write("", "cache/scratch.a/0.arrow", home.root)
    home.ingest(TABLE)
    assert not left.parent.exists()


@pytest.mark.parametrize("fault", [MemoryError, pl.exceptions.PanicException])
def test_after_a_fault_the_run_parses_it_itself(home, fault):
    with mock.patch.object(ahead, "read_cells", side_effect=fault):
        report, parsed = run(home)
    assert (report.status, parsed, home.values("ref")) == ("completed", 1, [1, 2])
