"""A home folder, driven as a user would or, where many runs are needed, without Dagster."""

import io
import json
import logging
import os
import signal
import subprocess
import sys
import uuid
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from unittest import mock

import dagster as dg
import sqlalchemy as sa
import yaml

from timetiles_dagster.definitions import defs
from timetiles_dagster.domain.status import Stage, Status
from timetiles_dagster.intake.pulling import pull
from timetiles_dagster.intake.receive import receive_path
from timetiles_dagster.orchestration.instance import open_instance
from timetiles_dagster.outputs.changes import changes_since
from timetiles_dagster.outputs.export import jsonl
from timetiles_dagster.outputs.export.selection import Selection
from timetiles_dagster.outputs.overview import file_report
from timetiles_dagster.project import Project
from timetiles_dagster.review import approval, corrections
from timetiles_dagster.review import decisions as review
from timetiles_dagster.review.rebuild import rebuild
from timetiles_dagster.settings.home import Home
from timetiles_dagster.stages.file_run import FileRun, RunPlan
from timetiles_dagster.state import attempts, transitions, turns
from timetiles_dagster_tests.support.servers import free_port, is_listening, wait_until

TIMETILES = str(Path(sys.executable).with_name("timetiles"))


class UserHome:
    def __init__(self, folder, database_url=None):
        self.folder = folder
        self.root = folder / "home"
        self.root.mkdir(parents=True)
        self.database_url = database_url
        self.extra_env = {}
        self.prefix = []
        """A command that runs ours, as under a limit."""

    @property
    def env(self):
        ours = ("TIMETILES_", "DAGSTER_")
        env = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        env |= {"TIMETILES_HOME": str(self.root), "TIMETILES_DATABASE_URL": self.database_url or ""}
        return env | self.extra_env

    def project(self):
        return Project(Home(self.root, self.database_url))

    def configure(self, dataset=None, **settings):
        """`dataset` is the settings of the dataset `things`, where files go by default."""
        settings = {"retry_delay": 0, "datasets": {"things": dataset or {}}} | settings
        (self.root / "timetiles.yaml").write_text(yaml.safe_dump(settings))

    def write(self, content, name="things.csv", folder=None):
        path = (folder or self.folder) / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def drop(self, content, name="things.csv"):
        return self.write(content, name, self.root / "uploads")

    def receive(self, content, name="things.csv"):
        with self.project() as project:
            receipt = receive_path(project, self.write(content, name), "cli", None)
            if not receipt.is_new:
                attempts.run_again(project, receipt.file.id)
        return receipt.file.key

    def hold_back(self, content, name="things.csv"):
        """A file that later ones pass, as it is set aside. A rerun makes it land late."""
        key = self.receive(content, name)
        with self.project() as project:
            transitions.set_aside(project, project.files.by_key(key), None, "held_back", "Not yet.")
        return key

    def attempt(self, key, rerun=False):
        plan = RunPlan(str(uuid.uuid4()), is_rerun=rerun, loads=True)
        with (
            self.project() as project,
            closing(FileRun(project, key, plan, logging.getLogger(__name__))) as run,
        ):
            for stage in Stage:
                run.run(stage)
            run.finish()
        return self.report(key)

    def run(self, key, rerun=False):
        """As a command does, it first runs the files that this one waits for."""
        report = self.attempt(key, rerun)
        while report.status is Status.PENDING:
            with self.project() as project:
                ahead = [file.key for file in turns.with_those_ahead(project, [key])][:-1]
            for earlier in ahead:
                self.run(earlier)
            report = self.attempt(key)
        return report

    def ingest(self, content, name="things.csv"):
        return self.run(self.receive(content, name))

    def approve(self, report, *answers):
        [paused] = (sheet for sheet in report.sheets if sheet.status is Status.NEEDS_REVIEW)
        with self.project() as project:
            done = approval.approve(project, [paused.job_id], answers, "me", confirm=True)
        for key in done.file_keys:
            self.run(key)
        return self.report(report.key)

    def undo(self, *keys):
        with self.project() as project:
            return review.undo(project, keys, "me")

    def rebuild(self, dataset="things"):
        with self.project() as project:
            return rebuild(project, dataset)

    def correct(self, event_id, values=(), dataset="things", **how):
        with self.project() as project:
            return corrections.correct(project, dataset, event_id, "me", dict(values), **how)

    def changes(self, after=None, dataset="things"):
        with self.project() as project:
            batches = changes_since(project, dataset, after)
            return [json.loads(line) for lines in batches for line in lines]

    def pull(self, source):
        with self.project() as project:
            pulled = pull(project, source)
        for key in pulled.new_keys:
            self.run(key)
        return pulled

    def alert_texts(self):
        return "\n".join(body for (body,) in self.sql("SELECT body FROM alerts ORDER BY id"))

    def alerts(self):
        return [title for (title,) in self.sql("SELECT title FROM alerts ORDER BY id")]

    def all_that_is_kept(self):
        """Every byte in the home folder but the settings, for looking for secrets."""
        kept = (path for path in self.root.rglob("*") if path.name != "timetiles.yaml")
        return b"".join(path.read_bytes() for path in kept if path.is_file())

    def letters(self):
        with self.project() as project:
            return project.letters.open()

    def allow_faults(self, kill_at=()):
        folders = [str(Path(__file__).with_name("faults")), os.environ.get("PYTHONPATH")]
        self.extra_env["PYTHONPATH"] = os.pathsep.join(filter(None, folders))
        self.extra_env["KILL_AT"] = str(self.write(" ".join(map(str, kill_at)), "kill-at"))

    def faults(self):
        log = self.root / "faults.log"
        return log.read_text().split() if log.exists() else []

    def report(self, key):
        with self.project() as project:
            return file_report(project, key)

    def events(self, dataset="things", earlier=False):
        output = io.BytesIO()
        with self.project() as project:
            if found := project.datasets.named(dataset):
                jsonl.write(Selection(project, found, earlier=earlier), output)
        return [json.loads(line) for line in output.getvalue().splitlines()]

    def ids(self, **which):
        return sorted(event["id"] for event in self.events(**which))

    def event(self, event_id):
        return next(event for event in self.events() if event["id"] == event_id)

    def values(self, column, **which):
        return [event["data"].get(column) for event in self.events(**which)]

    def sql(self, statement):
        with self.project() as project:
            result = project.db.execute(sa.text(statement))
            return [tuple(row) for row in result] if result.returns_rows else None

    def start(self, *args, **options):
        command = [*self.prefix, TIMETILES, *map(str, args)]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        return subprocess.Popen(command, env=self.env, cwd=self.folder, **(pipes | options))

    def cli(self, *args, status=0):
        process = self.start(*args)
        stdout, stderr = process.communicate(timeout=300)
        assert "Traceback" not in stdout + stderr, stderr
        assert process.returncode == status, stdout + stderr
        return subprocess.CompletedProcess(args, status, stdout, stderr)

    def json(self, *args, status=0):
        return json.loads(self.cli(*args, "--json", status=status).stdout)

    @contextmanager
    def instance(self):
        with (
            mock.patch.dict(os.environ, self.env, clear=True),
            self.project() as project,
            open_instance(project) as instance,
        ):
            yield instance

    def materialize(self, key, assets=None, run_config=None, tags=None):
        """As the UI's Materialize button does."""
        selection = [dg.AssetKey(name) for name in assets or [stage.value for stage in Stage]]
        with self.instance() as instance:
            instance.add_dynamic_partitions("ingest_files", [key])
            return defs.resolve_job_def("ingest").execute_in_process(
                run_config,
                instance,
                key,
                raise_on_error=False,
                asset_selection=selection,
                tags=tags,
            )

    def launch(self, job, **form):
        """As the Launchpad does."""
        config = {"ops": {f"{job}_form": {"config": form}}} if form else {}
        with self.instance() as instance:
            job_def = defs.resolve_job_def(job)
            return job_def.execute_in_process(config, instance, raise_on_error=False)

    def tick(self, sensor):
        """The partition of each run that the sensor asks for."""
        with (
            self.instance() as instance,
            dg.build_sensor_context(
                definitions=defs, resources=defs.resources, instance_ref=instance.get_ref()
            ) as context,
        ):
            result = defs.resolve_sensor_def(sensor).evaluate_tick(context)
        return [request.partition_key for request in result.run_requests]

    def shown(self, asset, key=None):
        """The metadata of each of the asset's materializations, the newest last."""
        wanted = dg.AssetRecordsFilter(dg.AssetKey(asset), asset_partitions=key and [key])
        with self.instance() as instance:
            records = instance.fetch_materializations(wanted, 100, ascending=True).records
        return [as_shown(record.asset_materialization) for record in records]

    @contextmanager
    def up(self):
        port = free_port()
        with (self.folder / "up.log").open("a") as log:
            service = self.start(
                "up", "--port", port, stdout=log, stderr=log, start_new_session=True
            )
        service.port = port
        try:
            wait_until(lambda: is_listening(port) or service.poll() is not None)
            assert service.poll() is None
            yield service
        finally:
            kill_group(service)
            for folder in (self.folder, self.root):
                print((folder / "up.log").read_text()[-5000:])


def as_shown(materialization):
    return {
        name: [row.data for row in entry.records] if hasattr(entry, "records") else entry.value
        for name, entry in materialization.metadata.items()
    }


def kill_group(leader):
    with suppress(ProcessLookupError):
        os.killpg(leader.pid, signal.SIGKILL)
    leader.wait()
