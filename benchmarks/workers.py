"""Two workers with a core each, against one."""

import json
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial

from benchmarks.bench import Workspace
from benchmarks.contestant import TIMETILES, Contestant, Events, query
from benchmarks.postgres import free_port
from benchmarks.service import drop, serving, up
from benchmarks.timing import Timing

FILES, ROWS = 8, 120_000
FROM_RECEIPT_TO_END = """
    SELECT extract(epoch FROM max(finished_at) - min(received_at))
    FROM ingest_jobs JOIN ingest_files ON ingest_files.id = file_id WHERE dataset <> 'warm-up'
"""


def workers(bench: Workspace, database: str) -> None:
    """Only the workers are tied to a core. PostgreSQL, Redis and `up` run where there is room."""
    if database != "postgresql":
        return
    cores = sorted(os.sched_getaffinity(0))[:2] if shutil.which("taskset") else []
    if len(cores) < 2 or not shutil.which("redis-server"):
        raise SystemExit("The scenario `workers` needs two cores, taskset and Redis.")
    rows = bench.scaled(ROWS)
    files = [bench.events(rows, seed=seed) for seed in range(1, FILES + 1)]
    bench.table(f"{FILES} files of {rows:,} rows, each for a dataset of its own, in {database}")
    turns = (partial(_load, files, bench.events(100), cores[:count]) for count in (1, 2))
    steps = bench.rounds(database, *turns)
    one = bench.row("one worker on one core", steps["workers: 1"])
    bench.row("two workers with a core each", steps["workers: 2"], one, at_most=0.6)


def _load(
    files: list[Events], first: Events, cores: list[int], ours: Contestant
) -> list[tuple[str, Timing]]:
    (store := ours.folder / "store").mkdir()
    with ExitStack() as stack:
        shared = {"broker": stack.enter_context(_redis(ours)), "files": store.as_uri()}
        # With a run to spare in Redis, no worker waits for the daemon.
        settings = {"workers": shared, "concurrent_runs": len(cores) + 1, "settle_time": 0}
        ours.configure(**settings)
        ours.create_tables()
        stack.enter_context(up(ours))
        for core in cores:
            (home := ours.folder / f"worker_{core}").mkdir()
            (home / "timetiles.yaml").write_text(json.dumps(settings))
            env = ours.env | {"TIMETILES_HOME": str(home)}
            command = ["taskset", "--cpu-list", core, TIMETILES, "worker"]
            stack.enter_context(serving(command, env, home / "worker.log", "Waiting for files"))
        drop(ours, {"warm-up/first.csv": first.path.read_bytes()}, first.distinct)
        contents = {f"set-{n}/events.csv": each.path.read_bytes() for n, each in enumerate(files)}
        # Each look costs PostgreSQL a login, on cores that the workers need.
        timing, _ = drop(ours, contents, sum(each.distinct for each in files), pause=2)
        # The wait for the sensor's next tick is no work that a worker could share.
        if not (timing.fault or timing.timed_out):
            timing.seconds = float(query(ours.url, FROM_RECEIPT_TO_END))
    return [(f"workers: {len(cores)}", timing)]


@contextmanager
def _redis(ours: Contestant) -> Iterator[str]:
    port, password = free_port(), secrets.token_hex()
    command = ["redis-server", "--port", port, "--bind", "127.0.0.1", "--requirepass", password]
    command += ["--save", "", "--dir", ours.folder]
    with serving(command, ours.env, ours.folder / "redis.log", "Ready to accept connections"):
        yield f"redis://:{password}@127.0.0.1:{port}/0"
