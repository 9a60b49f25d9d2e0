import os
import subprocess
import sys

import pytest

from timetiles_dagster import api
from timetiles_dagster_tests.support.servers import free_port
from timetiles_dagster_tests.test_docs import ROOT, blocks


def test_the_python_in_the_manual_runs_as_a_plain_script(sqlite_home):
    code = "\n".join(block.values[0] for block in blocks("python", [ROOT / "docs/python.md"]))
    (sqlite_home.folder / "examples").symlink_to(ROOT / "examples")
    command = [sys.executable, sqlite_home.write(code, "script.py")]
    ran = subprocess.run(
        command, cwd=sqlite_home.folder, env=sqlite_home.env, capture_output=True, text=True
    )
    promised = [line.partition(")  # ")[2] for line in code.splitlines() if ")  # " in line]
    assert (ran.stderr, ran.returncode) == ("", 0)
    assert ran.stdout.splitlines() == promised != []


@pytest.mark.parametrize("new_home", ["postgresql"], indirect=True)
def test_ingest_survives_a_crash_in_silence_in_the_home_and_database_that_it_is_given(
    home, monkeypatch, capfd
):
    home.allow_faults(kill_at=["insert"])
    elsewhere = home.folder / "elsewhere"
    for name, value in (home.extra_env | {"TIMETILES_HOME": str(elsewhere)}).items():
        monkeypatch.setenv(name, value)
    monkeypatch.delenv("DAGSTER_HOME", raising=False)
    before = dict(os.environ)
    path = home.write("date,n\n2024-03-01,1\n", "any.csv")
    report = api.ingest(path, "Things", home=home.root, database_url=home.database_url)
    assert (report.status, report.sheets[0].rows.created) == (api.Status.COMPLETED, 1)
    assert (dict(os.environ), capfd.readouterr(), elsewhere.exists()) == (before, ("", ""), False)
    assert home.values("n") == [1]
    runs = home.sql("SELECT status FROM runs WHERE pipeline_name = 'ingest' ORDER BY id")
    assert (len(runs), runs[-1]) == (2, ("SUCCESS",))


def test_faults_are_the_errors_that_the_api_names(sqlite_home):
    where = {"home": sqlite_home.root, "database_url": ""}
    with pytest.raises(api.UsageError, match="There is no file"):
        api.ingest(sqlite_home.folder / "absent.csv", **where)
    with pytest.raises(api.UsageError, match="too long"):
        api.ingest("x" * 5000, **where)
    down = f"postgresql://me:secret@127.0.0.1:{free_port()}/none"
    with pytest.raises(api.DatabaseUnreachableError) as raised:
        api.read_events("things", home=sqlite_home.root, database_url=down)
    assert "secret" not in str(raised.value)


def test_reading_makes_no_home_and_no_tables(home):
    absent = home.folder / "absent"
    where = {"home": absent, "database_url": home.database_url or ""}
    for _ in range(2):
        with pytest.raises(api.UsageError, match="nothing was ingested into"):
            api.read_events("things", **where)
    if home.database_url:
        home.ingest("date,n\n2024-03-01,1\n")
        assert api.read_events("things", **where)["n"].to_list() == [1]
    assert not absent.exists()
