import os
import re
import subprocess
import sys
from pathlib import Path

import dagster as dg
import pytest
import yaml

from timetiles_dagster.definitions import build_defs, defs
from timetiles_dagster.defs.resources import PipelineResource
from timetiles_dagster.domain.status import Stage
from timetiles_dagster.orchestration import instance, run_process
from timetiles_dagster.stages.read import cells
from timetiles_dagster_tests.readers.books import xlsx

ROOT = Path(__file__).parents[1]
HEADER = ["date", "city", "country"]
BOOK = xlsx(
    North=[HEADER, ["2024-03-01", "Oslo", "Norway"], ["2024-03-01", "Oslo", "Norway"]],
    South=[HEADER, ["2024-03-02", "Rome", "Italy"]],
)


def metadata(result, asset):
    [materialization] = result.asset_materializations_for_node(asset)
    return {name: entry.value for name, entry in materialization.metadata.items()}


def test_the_definitions_load_with_every_sensor_on():
    dg.Definitions.validate_loadable(defs)
    assert {sensor.default_status for sensor in defs.sensors} == {dg.DefaultSensorStatus.RUNNING}


def test_all_that_the_ui_lists_has_a_description():
    loaded = defs.get_repository_def()
    assets = [node.to_asset_spec() for node in loaded.asset_graph.asset_nodes]
    checks = [spec for asset in defs.assets for spec in asset.check_specs]
    jobs = [job for job in loaded.get_all_jobs() if not job.name.startswith("__")]
    for listed in (assets, checks, jobs, loaded.sensor_defs, loaded.schedule_defs):
        assert listed
        assert [each for each in listed if not each.description] == []


def test_dagster_finds_the_definitions_through_the_workspace(sqlite_home):
    command = [Path(sys.executable).with_name("dagster"), "definitions", "validate"]
    subprocess.run(
        [*command, "-w", ROOT / "workspace.yaml"],
        env=sqlite_home.env,
        check=True,
        cwd=sqlite_home.folder,
    )


def test_runs_are_forked_from_a_process_with_one_thread():
    modules = ", ".join(run_process.PRELOADED)
    code = f"import psutil, {modules}; print(psutil.Process().num_threads())"
    assert subprocess.check_output([sys.executable, "-c", code]) == b"1\n"


@pytest.mark.parametrize("name", [schedule.name for schedule in defs.schedules])
def test_each_schedule_asks_for_a_run_when_it_ticks(name):
    context = dg.build_schedule_context(repository_def=defs.get_repository_def())
    assert defs.resolve_schedule_def(name).evaluate_tick(context).run_requests


def test_the_package_uses_the_top_level_yaml_files():
    assert instance.TEMPLATE.resolve() == (ROOT / "dagster.yaml").resolve()
    assert instance.WORKSPACE.resolve() == (ROOT / "workspace.yaml").resolve()


def test_the_instance_has_no_telemetry_and_lives_in_the_same_database(home):
    with home.instance() as opened:
        assert not opened.telemetry_enabled
        assert ("Postgres" in type(opened.run_storage).__name__) == bool(home.database_url)
    assert "s3cret" not in (home.root / "dagster" / "dagster.yaml").read_text()


def test_a_users_own_dagster_yaml_is_left_alone(sqlite_home):
    own = sqlite_home.write(yaml.dump({"nux": {"enabled": True}}), "own/dagster.yaml")
    sqlite_home.extra_env["DAGSTER_HOME"] = str(own.parent)
    with sqlite_home.instance() as opened:
        assert opened.nux_enabled


@pytest.mark.slow
def test_nothing_is_written_into_a_users_empty_dagster_home(sqlite_home):
    own = sqlite_home.folder / "own"
    own.mkdir()
    sqlite_home.extra_env["DAGSTER_HOME"] = str(own)
    sqlite_home.cli("ingest", sqlite_home.write(BOOK, "things.xlsx"))
    assert (list(own.glob("*.yaml")), len(sqlite_home.shown(["datasets", "things"]))) == ([], 1)


def test_the_resource_names_the_home_and_no_variable_is_set(home, monkeypatch):
    home.configure(sources={"shop": {"type": "webhook", "public": True}})
    monkeypatch.setenv("OWN_DATABASE", home.database_url or "")
    key, before = home.receive(BOOK, "things.xlsx"), dict(os.environ)
    resource = PipelineResource(home=str(home.root), database_url=dg.EnvVar("OWN_DATABASE"))
    own = build_defs(resource)
    with home.project() as project, instance.open_instance(project) as opened:
        opened.add_dynamic_partitions("ingest_files", [key])
        own.resolve_job_def("ingest").execute_in_process(instance=opened, partition_key=key)
    assert (len(home.events()), dict(os.environ)) == (2, before)
    assert dg.AssetKey(["sources", "shop"]) in own.resolve_all_asset_keys()


def test_private_names_of_dagster_stand_in_one_module():
    private = re.compile(r"(from|import) dagster\w*\._")
    users = [
        p.name for p in ROOT.glob("timetiles_dagster/**/*.py") if private.search(p.read_text())
    ]
    assert users == ["internals.py"]


def test_only_the_package_state_writes_a_status(sqlite_home):
    package = ROOT / "timetiles_dagster"
    writers = {p.parent.name for p in package.rglob("*.py") if ".set_state(" in p.read_text()}
    assert writers == {"state"}
    with sqlite_home.project() as project, pytest.raises(AssertionError):
        project.jobs.update(1, status="completed")


def test_each_asset_reports_its_own_stages_counts(sqlite_home, monkeypatch):
    parsed, read_sheet = [], cells.read_sheet
    monkeypatch.setattr(
        cells, "read_sheet", lambda *args: parsed.append(args[1]) or read_sheet(*args)
    )
    result = sqlite_home.materialize(sqlite_home.receive(BOOK, "things.xlsx"))
    assert metadata(result, "ingest_file")["rows_read"] == 3
    assert metadata(result, "sheet_duplicates")["rows_duplicate"] == 1
    assert metadata(result, "sheet_schema")["columns"] == 6
    assert metadata(result, "sheet_geocoding")["geocoded"] == 2
    assert metadata(result, "sheet_events")["rows_created"] == 2
    assert all(metadata(result, stage)["seconds"] > 0 for stage in Stage)
    assert parsed == ["North", "South"]


@pytest.mark.parametrize("stage", [stage.value for stage in Stage])
def test_any_asset_can_run_again_alone_for_one_sheet(sqlite_home, stage, parsed):
    key = sqlite_home.ingest(BOOK, "things.xlsx").key
    before = sqlite_home.events()
    result = sqlite_home.materialize(
        key, [stage], {"ops": {stage: {"config": {"sheets": ["South"]}}}}
    )
    with sqlite_home.project() as project:
        jobs = project.jobs.where()
    assert [job.sheet for job in jobs if job.stage_history[-1].run_id == result.run_id] == ["South"]
    assert len(parsed) == 2
    assert (sqlite_home.report(key).status, sqlite_home.events()) == ("completed", before)


def test_a_misspelt_sheet_in_the_run_config_is_named(sqlite_home):
    key = sqlite_home.ingest(BOOK, "things.xlsx").key
    config = {"ops": {"sheet_events": {"config": {"sheets": ["Sout"]}}}}
    result = sqlite_home.materialize(key, ["sheet_events"], config)
    assert '"North", "South"' in result.failure_data_for_node("sheet_events").error.message
    assert sqlite_home.report(key).status == "completed"
