"""One contestant's folder and database, and the ways to load a file into it."""

import json
import os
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
        if timing.timed_out and self.server:
            others = "datname = current_database() AND pid <> pg_backend_pid()"
            end = f"SELECT count(pg_terminate_backend(pid)) FROM pg_stat_activity WHERE {others}"
            query(self.url, end)
        if rows and not (timing.fault or timing.timed_out) and (found := self.count()) != rows:
            timing.fault = f"{found:,} rows in place of {rows:,}"
        return timing

    def ingest(self, events: Events, *, by_id: bool = True, held: int = 0) -> Timing:
        self.configure(datasets={"events": {"id": ["event_id"]} if by_id else {}})
        command = (TIMETILES, "ingest", events.path, "--dataset", "events")
        return self.run(*command, rows=held + events.distinct)

    def peer(self, script: str, events: Events, *args: str) -> Timing:
        command = (self._peers, SCRIPTS / script, events.path, self.url, *args)
        return self.run(*command, rows=events.distinct)

    def floor(self, loaded: "Contestant", order: str) -> Timing:
        """Load the rows that `loaded` holds into an empty table of ours."""
        ready, rows = self.folder / "ready", f"SELECT * FROM events ORDER BY {order}"
        if self.server:
            with closing(psycopg2.connect(loaded.url)) as db, ready.open("wb") as file:
                db.cursor().copy_expert(f"COPY ({rows}) TO STDOUT", file)
        else:
            with closing(sqlite3.connect(loaded.folder / "timetiles.db")) as db:
                db.execute("ATTACH ? AS ready", (str(ready),))
                db.execute(f"CREATE TABLE ready.events AS {rows}")
        self.create_tables()
        timing = self.run(
            sys.executable, SCRIPTS / "floor.py", ready, self.url, rows=loaded.count()
        )
        ready.unlink()
        return timing

    def create_tables(self) -> None:
        code = "from timetiles_dagster.project import Project\nwith Project(): pass"
        subprocess.run([sys.executable, "-c", code], env=self.env, check=True)
