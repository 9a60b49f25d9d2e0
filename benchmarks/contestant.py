"""One contestant's folder and database, and the ways to load a file into it."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import psycopg2

from benchmarks.timing import Timing, timed

SCRIPTS = Path(__file__).with_name("scripts")
TIMETILES = Path(sys.executable).with_name("timetiles")


@dataclass(frozen=True)
class Events:
    path: Path
    distinct: int
    changed: int


def query(url: str, statement: str) -> int | None:
    if url.startswith("sqlite"):
        connection = sqlite3.connect(url.removeprefix("sqlite:///"), timeout=60)
    else:
        connection = psycopg2.connect(url)
        connection.autocommit = True
    with closing(connection):
        cursor = connection.cursor()
        cursor.execute(statement)
        return cursor.fetchone()[0] if cursor.description else None


class Contestant:
    def __init__(self, folder: Path, server: str | None, peers: Path, limit: float) -> None:
        self.folder, self.server, self.limit = folder, server, limit
        self.has_failed = False
        self._peers = peers / "bin" / "python"
        self.url = f"{server}/{folder.name}" if server else f"sqlite:///{folder}/timetiles.db"
        folder.mkdir(parents=True)
        if server:
            query(f"{server}/postgres", f"CREATE DATABASE {folder.name}")
        dropped = ("TIMETILES_", "DAGSTER_", "PYTHONDONTWRITEBYTECODE")
        self.env = {key: value for key, value in os.environ.items() if not key.startswith(dropped)}
        self.env |= {
            "TIMETILES_HOME": str(folder),
            "TIMETILES_DATABASE_URL": self.url if server else "",
            "DLT_DATA_DIR": str(folder / "dlt"),
            "RUNTIME__DLTHUB_TELEMETRY": "false",
        }

    def configure(self, **settings: object) -> None:
        (self.folder / "timetiles.yaml").write_text(json.dumps(settings))

    def count(self, where: str = "TRUE") -> int | None:
        return query(self.url, f"SELECT count(*) FROM events WHERE {where}")

    def run(self, *command: object, rows: int | None = None) -> Timing:
        if self.server:
            query(self.url, "CHECKPOINT")
        timing = timed(list(command), self.folder, self.env, self.limit)
        self.has_failed |= bool(timing.fault)
        if timing.timed_out and self.server:
            others = "datname = current_database() AND pid <> pg_backend_pid()"
            end = f"SELECT count(pg_terminate_backend(pid)) FROM pg_stat_activity WHERE {others}"
            query(self.url, end)
        return timing.expect("rows", self.count, rows) if rows else timing

    def ingest(
        self, events: Events, *, by_id: bool = True, held: int = 0, **settings: object
    ) -> Timing:
        self.configure(datasets={"events": ({"id": ["event_id"]} if by_id else {}) | settings})
        command = (TIMETILES, "ingest", events.path, "--dataset", "events")
        return self.run(*command, rows=held + events.distinct)

    def peer(self, script: str, events: Events) -> Timing:
        return self.run(self._peers, SCRIPTS / script, events.path, self.url, rows=events.distinct)

    def drop(self) -> None:
        """If a process has failed, the folder stays for its log."""
        if self.server:
            query(f"{self.server}/postgres", f"DROP DATABASE IF EXISTS {self.folder.name} (FORCE)")
        if not self.has_failed:
            shutil.rmtree(self.folder, ignore_errors=True)

    def create_tables(self) -> None:
        code = "from timetiles_dagster.project import Project\nwith Project(): pass"
        subprocess.run([sys.executable, "-c", code], env=self.env, check=True)
