"""The scenarios about latency."""

import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from benchmarks.bench import Workspace
from benchmarks.contestant import SCRIPTS, TIMETILES, Contestant, Events, query
from benchmarks.postgres import free_port
from benchmarks.timing import Timing, kill, tree


def small(bench: Workspace, database: str) -> None:
    count = max(3, bench.scaled(100))
    one, *many = (bench.events(100, seed=seed) for seed in range(count + 1))
    bench.table(f"Files of 100 rows, in {database}")
    ours = bench.contestant(database)
    ours.create_tables()
    previews = [ours.run(TIMETILES, "preview", one.path) for _ in range(3)]
    median = sorted(previews, key=lambda timing: timing.seconds)[1]
    failed = next((timing for timing in previews if timing.fault), None)
    bench.row("preview, median of three", failed or median, at_most=1)
    with _up(ours):
        bench.row("from the drop to the events", _drop(ours, [one]), at_most=15)
        burst = bench.row(f"{count} files dropped at once", _drop(ours, many))
        burst.seconds /= count
        bench.row("the same, for each file", burst, at_most=1.5)


def sensor(bench: Workspace, database: str) -> None:
    count = bench.scaled(50_000)
    bench.table(f"The upload sensor with {count:,} files seen, in {database}")
    ours = bench.contestant(database)
    ours.configure(settle_time=3600)
    timing = ours.run(sys.executable, SCRIPTS / "sensor_tick.py", count)
    if not (timing.fault or timing.timed_out):
        timing.seconds = float((ours.folder / "output.log").read_text().split()[-1])
    bench.row("one look, without start-up", timing)


@contextmanager
def _up(ours: Contestant) -> Iterator[None]:
    log = ours.folder / "service.log"
    with log.open("w") as output:
        command = [TIMETILES, "up", "--port", str(free_port())]
        service = subprocess.Popen(command, env=ours.env, stdout=output, stderr=output)
    try:
        _wait(lambda: "Drop files" in log.read_text() or service.poll() is not None, ours.limit)
        if service.poll() is not None:
            raise SystemExit(f"`timetiles up` ended:\n{log.read_text()}")
        yield
    finally:
        processes = tree(service.pid)
        service.terminate()
        with suppress(subprocess.TimeoutExpired):
            service.wait(15)
        kill(processes)


def _drop(ours: Contestant, files: list[Events]) -> Timing:
    expected = ours.count() + sum(file.distinct for file in files)
    folder = ours.folder / "uploads" / "events"
    folder.mkdir(exist_ok=True)
    for file in files:
        shutil.copy(file.path, folder)
    timing = _wait(lambda: ours.count() >= expected, ours.limit)
    if (found := ours.count()) != expected:
        timing.fault = f"{found:,} rows in place of {expected:,}, see {ours.folder}"
    return timing


def _wait(is_done: Callable[[], bool], limit: float) -> Timing:
    start = time.perf_counter()
    while not (done := is_done()) and time.perf_counter() - start < limit:
        time.sleep(0.2)
    return Timing(time.perf_counter() - start, timed_out=not done)


def undo(bench: Workspace, database: str) -> None:
    bench.table(f"Undoing the newest file of 100 rows, in {database}")
    ours, done, fewest = bench.contestant(database), 0, None
    for count in (10, max(11, bench.scaled(100))):
        files = [bench.events(100, seed=seed) for seed in range(done, count)]
        ours.run(TIMETILES, "ingest", *(each.path for each in files), "--dataset", "events")
        key = query(ours.url, "SELECT key FROM ingest_files ORDER BY id DESC LIMIT 1")
        timing = ours.run(TIMETILES, "undo", key, rows=ours.count() - files[-1].distinct)
        bench.row(f"of {count} files", timing, fewest, at_most=fewest and 2)
        done, fewest = count - 1, fewest or timing
