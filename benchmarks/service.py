"""Run `timetiles up`, drop files into its folder, and read Dagster's record of its ticks."""

import json
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from benchmarks.contestant import SCRIPTS, TIMETILES, Contestant, query
from benchmarks.postgres import free_port
from benchmarks.timing import Timing, kill, tree

START_SECONDS = 180


@contextmanager
def serving(command: list[object], env: dict[str, str], log: Path, ready: str) -> Iterator[None]:
    """From when the command has printed `ready`."""
    with log.open("w") as output:
        service = subprocess.Popen(list(map(str, command)), env=env, stdout=output, stderr=output)
    try:
        _wait(lambda: ready in log.read_text() or service.poll() is not None, START_SECONDS)
        if service.poll() is not None or ready not in log.read_text():
            raise SystemExit(f"A service did not start:\n{log.read_text()}")
        yield
    finally:
        processes = tree(service.pid)
        service.terminate()
        with suppress(subprocess.TimeoutExpired):
            service.wait(15)
        kill(processes)


@contextmanager
def up(ours: Contestant) -> Iterator[None]:
    command = [TIMETILES, "up", "--port", free_port()]
    with serving(command, ours.env, ours.folder / "service.log", "Drop files"):
        yield


def split(path: Path, rows: int) -> list[bytes]:
    """A CSV file with a line for each row, as files of this many."""
    header, *lines = path.read_bytes().splitlines(keepends=True)
    return [header + b"".join(lines[at : at + rows]) for at in range(0, len(lines), rows)]


def drop(
    ours: Contestant, files: Mapping[str, bytes], rows: int, pause: float = 0.2
) -> tuple[Timing, int]:
    """Until all have landed, or the time limit. Also gives how many have."""

    def count(where: str) -> int:
        return query(ours.url, f"SELECT count(*) FROM ingest_files WHERE {where}")

    ended, completed = "status <> 'pending'", "status = 'completed'"
    before, expected = count(ended), ours.count() + rows
    for name, content in files.items():
        path = ours.folder / "uploads" / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content)
    timing = _wait(lambda: count(ended) >= before + len(files), ours.limit, pause)
    landed = count(completed) - before
    if stuck := count(f"{ended} AND NOT {completed}"):
        timing.fault = f"{stuck:,} files did not land, see {ours.folder}"
    elif not timing.timed_out and (found := ours.count()) != expected:
        timing.fault = f"{found:,} rows in place of {expected:,}, see {ours.folder}"
    return timing, landed


def longest_tick(ours: Contestant) -> tuple[str, Timing]:
    """With the name of its sensor. Ask before the service stops, which can fail a tick."""
    output = subprocess.check_output([sys.executable, SCRIPTS / "ticks.py"], env=ours.env)
    ticks = json.loads(output)
    failed = [tick for tick in ticks if tick["error"]]
    tick = max(failed or ticks, key=lambda tick: tick["seconds"])
    return tick["sensor"], Timing(tick["seconds"], fault=tick["error"])


def _wait(is_done: Callable[[], bool], limit: float, pause: float = 0.2) -> Timing:
    start = time.perf_counter()
    while not (done := is_done()) and time.perf_counter() - start < limit:
        time.sleep(pause)
    return Timing(time.perf_counter() - start, timed_out=not done)
