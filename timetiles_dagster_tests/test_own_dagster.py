"""As a guest: under `dg dev`, in a user's project and instance, with the default launcher."""

import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import dagster as dg
import pytest

from timetiles_dagster.orchestration.runs import UNFINISHED
from timetiles_dagster_tests.support.home import kill_group
from timetiles_dagster_tests.support.servers import free_port, wait_until

pytestmark = pytest.mark.slow

OWN_CONFIG = "telemetry: {enabled: false}\n"
PROJECT = """
import dagster as dg

from timetiles_dagster import definitions as timetiles
from timetiles_dagster.api import read_events


@dg.asset(deps=[["datasets", "things"]], automation_condition=dg.AutomationCondition.eager())
def own() -> dg.MaterializeResult:
    return dg.MaterializeResult(metadata={"rows": read_events("things").height})


eager = dg.AutomationConditionSensorDefinition(
    "eager", target=[own], minimum_interval_seconds=1, default_status=dg.DefaultSensorStatus.RUNNING
)
defs = dg.Definitions.merge(timetiles.defs, dg.Definitions(assets=[own], sensors=[eager]))
"""
FIRST = "id,date,title\n1,2024-03-01,Fair\n"


@contextmanager
def dg_dev(home):
    command = [Path(sys.executable).with_name("dg"), "dev", "-f", home.write(PROJECT, "own.py")]
    with (home.folder / "dg.log").open("w") as log:
        process = subprocess.Popen(
            [*command, "--host", "127.0.0.1", "--port", str(free_port())],
            env=home.env,
            cwd=home.folder,
            stdout=log,
            stderr=log,
            start_new_session=True,
        )
    try:
        yield
    finally:
        kill_group(process)
        print((home.folder / "dg.log").read_text()[-5000:])


def test_a_users_eager_asset_follows_one_dataset_and_nothing_else(sqlite_home):
    home = sqlite_home
    home.configure({"id": "id"}, settle_time=0)
    config = home.write(OWN_CONFIG, "instance/dagster.yaml")
    home.extra_env |= {"DAGSTER_HOME": str(config.parent), "DAGSTER_DISABLE_TELEMETRY": "1"}
    with home.instance() as instance, dg_dev(home):

        def ticks():
            states = (
                each for each in instance.all_instigator_state() if each.instigator_name == "eager"
            )
            return sum(
                len(instance.get_ticks(s.instigator_origin_id, s.selector_id)) for s in states
            )

        def settle(files):
            ended = "SELECT count(*) FROM ingest_files WHERE status <> 'pending'"
            under_way = dg.RunsFilter(statuses=UNFINISHED)
            wait_until(
                lambda: home.sql(ended) == [(files,)] and not instance.get_runs_count(under_way)
            )
            seen = ticks()
            wait_until(lambda: ticks() > seen + 1 and not instance.get_runs_count(under_way))
            # `eager` drops a change that it sees in the same tick as the end of its own last run.
            seen = ticks()
            wait_until(lambda: ticks() > seen)
            return [shown["rows"] for shown in home.shown("own")]

        wait_until(lambda: ticks() > 1)
        home.drop(FIRST, "things (1).csv")
        assert settle(1) == [1]

        home.drop(FIRST, "other.csv")
        home.drop(b"PK\x03\x04broken", "things (2).xlsx")
        home.drop(FIRST + "\n", "things (3).csv")
        assert settle(4) == [1]

        [more] = home.json("ingest", home.write(FIRST + "2,2024-03-02,Run\n"))["files"]
        assert settle(5) == [1, 2]
        home.cli("undo", more["key"])
        assert settle(5) == [1, 2, 1]
        assert "daemon: It is at work" in home.cli("doctor").stdout
        assert type(instance.run_launcher) is dg.DefaultRunLauncher
    assert config.read_text() == OWN_CONFIG
