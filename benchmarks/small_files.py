"""The scenarios about latency."""

import sys

from benchmarks.bench import Workspace
from benchmarks.contestant import SCRIPTS, TIMETILES, query
from benchmarks.service import drop, longest_tick, split, up
from benchmarks.timing import Timing

ROWS = 100


def small(bench: Workspace, database: str) -> None:
    count = max(3, bench.scaled(2000))
    one, many = bench.events(ROWS), bench.events(ROWS * count, seed=1)
    bench.table(f"Files of {ROWS} rows, in {database}")
    ours = bench.contestant(database)
    ours.create_tables()
    previews = [ours.run(TIMETILES, "preview", one.path) for _ in range(3)]
    median = sorted(previews, key=lambda timing: timing.seconds)[1]
    failed = next((timing for timing in previews if timing.fault), None)
    bench.row("preview, median of three", failed or median, at_most=1)
    with up(ours):
        alone, _ = drop(ours, {"events/one.csv": one.path.read_bytes()}, one.distinct)
        bench.row("from the drop to the events", alone, at_most=15)
        files = {f"events/{n:05}.csv": part for n, part in enumerate(split(many.path, ROWS))}
        burst, landed = drop(ours, files, many.distinct)
        name, tick = longest_tick(ours)
    # At the time limit, the pace is that of the files that have landed.
    burst.timed_out = not landed
    bench.row(f"{count:,} files dropped at once: until {landed:,} had landed", burst)
    each = Timing(burst.seconds / max(1, landed), timed_out=burst.timed_out, fault=burst.fault)
    bench.row(f"the same, for each of those {landed:,}", each, at_most=1.5)
    bench.row(f"the longest tick of any sensor, that of `{name}`", tick, at_most=10)


def sensor(bench: Workspace, database: str) -> None:
    count = bench.scaled(50_000)
    bench.table(f"The upload sensor with {count:,} files seen, in {database}")
    ours = bench.contestant(database)
    ours.configure(settle_time=3600)
    timing = ours.run(sys.executable, SCRIPTS / "sensor_tick.py", count)
    if not (timing.fault or timing.timed_out):
        timing.seconds = float((ours.folder / "output.log").read_text().split()[-1])
    bench.row("one look, without start-up", timing)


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
