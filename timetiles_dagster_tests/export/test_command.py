import io
import json
import os
import pty
import signal
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import redirect_stdout
from pathlib import Path

import polars as pl
import pytest

from timetiles_dagster.api import UsageError
from timetiles_dagster.cli import app
from timetiles_dagster.domain.events.export_format import ExportFormat
from timetiles_dagster.outputs.export import jsonl
from timetiles_dagster_tests.export.taking import exported


@pytest.fixture
def export(sqlite_home, monkeypatch):
    """The command in this process, from the folder `out`."""
    sqlite_home.ingest("date,lat,lon\n2024-03-01,-12.05,-77.04\n2024-04-01,52.5,13.4\n")
    for name in ("TIMETILES_HOME", "TIMETILES_DATABASE_URL"):
        monkeypatch.setenv(name, sqlite_home.env[name])
    (sqlite_home.folder / "out").mkdir()
    monkeypatch.chdir(sqlite_home.folder / "out")
    return lambda *args: app(["export", "things", *map(str, args)], standalone_mode=False)


def test_each_filter_has_its_options(export, capfd):
    for options in ("--bbox -80,-20,-70,0", "--to 2024-03", "--since 2024 --until 2024-03-01"):
        export(*options.split())
        assert json.loads(capfd.readouterr().out)["latitude"] == -12.05


def test_the_suffix_names_the_format_unless_the_option_does(export, sqlite_home):
    export("--output", "a.PARQUET")
    assert pl.read_parquet("a.PARQUET").height == 2
    export("--output", "a.txt", "--format", "csv")
    assert pl.read_csv("a.txt").height == 2
    for path, message in {
        "a.xls": "names no format",
        "absent/a.csv": "Cannot write in .*absent",
        sqlite_home.root: "is a folder",
    }.items():
        with pytest.raises(UsageError, match=message):
            export("--output", path)


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_an_export_that_is_cut_off_leaves_the_old_file_and_nothing_else(
    export, sqlite_home, monkeypatch, ending
):
    def write_half(selection, output):
        output.write(b"half")
        signal.raise_signal(ending)

    monkeypatch.setattr(jsonl, "write", write_half)
    old = sqlite_home.write("old", "out/old.jsonl")
    for path in (old, "new.jsonl"):
        try:
            status = export("--output", path)
        except SystemExit as ended:
            status = ended.code
        assert status == 128 + ending
    assert (list(old.parent.iterdir()), old.read_text()) == ([old], "old")


def test_a_replaced_file_keeps_its_permissions_and_its_link(export, sqlite_home):
    private = sqlite_home.write("old", "private.csv")
    private.chmod(0o600)
    (sqlite_home.folder / "out/link.csv").symlink_to(private)
    export("--output", "link.csv")
    assert private.read_bytes() == exported(sqlite_home, "csv")
    assert stat.S_IMODE(private.stat().st_mode) == 0o600


def test_a_fifo_and_dev_stdout_are_written_to_and_not_replaced(export, sqlite_home, capfd):
    os.mkfifo(fifo := sqlite_home.folder / "fifo")
    with ThreadPoolExecutor() as pool:
        received = pool.submit(fifo.read_bytes)
        export("--output", fifo, "--format", "parquet")
    assert pl.read_parquet(io.BytesIO(received.result())).height == 2
    os.write(1, b"before\n")
    export("--output", "/dev/stdout")
    assert capfd.readouterr().out.encode() == b"before\n" + exported(sqlite_home, "jsonl")


def test_a_terminal_gets_no_binary_format(export, sqlite_home):
    screen, terminal = pty.openpty()
    process = sqlite_home.start("export", "things", "--format", "xlsx", stdout=terminal)
    assert "--output things.xlsx" in process.communicate()[1]
    assert process.returncode == 2
    os.close(screen), os.close(terminal)


@pytest.mark.parametrize("format", list(ExportFormat))
def test_a_closed_pipe_is_no_fault(export, capfd, format):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe, redirect_stdout(pipe):
        assert export("--format", format) is None
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("name", ["a.xlsx", "a.JSON", "a.xls", "a.csv.gz"])
def test_a_suffix_that_names_another_format_is_refused(export, name):
    with pytest.raises(UsageError, match="names another format"):
        export("--format", "CSV", "--output", name)
    with pytest.raises(UsageError, match="names another format"):
        app(["report", "things", "--output", name], standalone_mode=False)
    assert not any(Path().iterdir())
