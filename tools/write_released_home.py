"""Write a small home with a release, for the tests that every later release must open it.

    python tools/write_released_home.py TIMETILES FOLDER [EMPTY_POSTGRESQL_URL]

TIMETILES is that release's command. FOLDER gets the home, its database as SQL, and what the release
printed about it. Dagster's own history is left out, as it holds the paths of the machine.
"""

import json
import os
import re
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import closing, suppress
from pathlib import Path

import sqlalchemy as sa

SETTINGS = """\
batch_size: 1
settle_time: 0
datasets:
  permits: {id: ref, on_existing: version}
  releases: {columns: {version: {type: text}}}
sources:
  shop: {type: webhook, dataset: orders, public: true, seal_bytes: 200}
"""
FILES = {
    "permits_2024-03-01.csv": "ref,date,city,status\n"
    "a,2024-03-01,Oslo,open\nb,2024-03-02,Lisbon,open\nc,2024-02-30,Oslo,open\n",
    "permits_2024-03-02.csv": "ref,date,city,status\n"
    "a,2024-03-01,Oslo,closed\nd,2024-03-04,Vienna,open\n",
    "releases.csv": "date,version,size\n2024-03-01,1.10,2.50\n2024-03-01,1.1,2.50\n",
    "talks.jsonl": '{"date": "2024-03-01T18:00:00+01:00", "title": "Café", "at": {"room": 4}}\n'
    '{"date": "2024-03-02", "title": "Draft", "title": "Final"}\n',
    "markets.csv": "Datum;title\n03/04/2024;Fair\n05/06/2024;Run\n",
    "login.csv": "<!DOCTYPE html><html><body>Sign in</body></html>\n",
}
UPLOAD, UPLOADED_AT = "date,title\n2024-03-01,Flood\n", 1_700_000_000
HALF_LOADED = "date,n\n" + "".join(f"2024-03-01,{n}\n" for n in range(60))
DATASETS = ["permits", "releases", "talks", "floods", "readings", "orders"]
LEFT_OUT = ["cache", "locks", "timetiles.db*", "history", "schedules", "storage", ".*"]


class Release:
    def __init__(self, command: str, folder: Path, url: str) -> None:
        self.command, self.folder, self.url, self.home = command, folder, url, folder / "home"
        self.env = os.environ | {"TIMETILES_HOME": str(self.home), "TIMETILES_DATABASE_URL": url}

    def start(self, *args: str) -> subprocess.Popen[str]:
        options = {"env": self.env, "cwd": self.folder, "start_new_session": True}
        return subprocess.Popen([self.command, *args], stdout=subprocess.PIPE, text=True, **options)

    def run(self, *args: str) -> str:
        return self.start(*args).communicate()[0]

    def ingest_and_upload(self) -> None:
        upload = self.home / "uploads/floods/today.csv"
        upload.parent.mkdir(parents=True)
        upload.write_text(UPLOAD)
        os.utime(upload, (UPLOADED_AT, UPLOADED_AT))
        (self.home / "timetiles.yaml").write_text(SETTINGS)
        for name, text in FILES.items():
            (self.folder / name).write_text(text)
        self.run("ingest", *FILES)
        self.run("pull", "uploads")

    def deliver(self, *numbers: int) -> None:
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        with self.start("collect", "--port", str(port)) as collector:
            time.sleep(5)
            for number in numbers:
                body = json.dumps({"date": "2024-03-01", "order": number}).encode()
                headers = {"Idempotency-Key": f"order-{number}"}
                url = f"http://127.0.0.1:{port}/hooks/shop"
                urllib.request.urlopen(urllib.request.Request(url, body, headers)).close()
            collector.terminate()

    def die_half_way(self) -> None:
        (self.folder / "readings.csv").write_text(HALF_LOADED)
        url = self.url.replace("://", "+psycopg2://") or f"sqlite:///{self.home}/timetiles.db"
        engine = sa.create_engine(url, isolation_level="AUTOCOMMIT", poolclass=sa.NullPool)
        begun = sa.text("SELECT 1 FROM ingest_jobs WHERE rows_written > 5")
        with engine.connect() as db, self.start("ingest", "readings.csv") as loading:
            while not db.execute(begun).first():
                assert loading.poll() is None, "The load ended before it could be killed."
            os.killpg(loading.pid, signal.SIGKILL)

    def save(self, kept: Path) -> None:
        with suppress(FileNotFoundError):
            shutil.rmtree(kept)
        shutil.copytree(self.home, kept / "home", ignore=shutil.ignore_patterns(*LEFT_OUT))
        (kept / "database.sql").write_text(self.dump())

    def dump(self) -> str:
        if not self.url:
            with closing(sqlite3.connect(self.home / "timetiles.db")) as db:
                return "\n".join(db.iterdump()) + "\n"
        with sa.create_engine(self.url.replace("://", "+psycopg2://")).connect() as db:
            names = set(sa.inspect(db).get_table_names())
        ours = [f"--table={name}" for name in sorted(names & self._own_tables())]
        command = ["pg_dump", "--no-owner", "--no-acl", "--inserts", *ours, self.url]
        text = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        return re.sub(r"(?m)^(--|\\).*\n+", "", text)

    def _own_tables(self) -> set[str]:
        """Those that the release makes in SQLite, where Dagster has files of its own."""
        bare = Release(self.command, self.folder / "bare", "")
        bare.folder.mkdir()
        bare.run("status")
        return set(re.findall(r"CREATE TABLE (\w+)", bare.dump()))


def main(command: str, target: str, url: str = "") -> None:
    with tempfile.TemporaryDirectory() as folder:
        release, kept = Release(command, Path(folder), url), Path(target)
        release.ingest_and_upload()
        release.deliver(1)
        release.run("pull", "shop")
        release.deliver(2, 3, 1)
        release.die_half_way()
        printed = {name: release.run("export", name) for name in DATASETS}
        printed["earlier permits"] = release.run("export", "permits", "--earlier-versions")
        said = {name: list(map(json.loads, text.splitlines())) for name, text in printed.items()}
        said["letters"] = json.loads(release.run("dead-letters", "list", "--json"))
        said["status"] = json.loads(release.run("status", "--json"))
        release.save(kept)
        (kept / "printed.json").write_text(json.dumps(said, indent=1, ensure_ascii=False) + "\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
