"""The scenario about what people build on: the view, the change feed and a correction."""

import json
import time
from collections import deque

from benchmarks.bench import Workspace
from benchmarks.contestant import TIMETILES, query
from benchmarks.large_files import MILLION
from benchmarks.timing import Timing

HAS_POSTGIS = "SELECT count(*) FROM pg_available_extensions WHERE name = 'postgis'"


def view(bench: Workspace, database: str) -> None:
    events, ours = bench.events(bench.scaled(MILLION)), bench.contestant(database)
    bench.table(f"Building on {events.distinct:,} events in {database}")
    plain = bench.row("their import", ours.ingest(events))
    if ours.server and query(ours.url, HAS_POSTGIS):
        spatial = bench.contestant(database)
        query(spatial.url, "CREATE EXTENSION postgis")
        bench.row("their import with PostGIS", spatial.ingest(events), plain)
    began = time.perf_counter()
    query(ours.url, "SELECT sum(amount) FROM events_events")
    bench.row("a sum over one column of the view", Timing(time.perf_counter() - began))
    bench.row("`changes` with no cursor", ours.run(TIMETILES, "changes", "events"))
    with (ours.folder / "output.log").open() as lines:
        last = json.loads(deque(lines, maxlen=1)[0])
    correct = ours.run(TIMETILES, "correct", "events", last["id"], "--set", "status=done")
    bench.row("one correction", correct)
    after = ours.run(TIMETILES, "changes", "events", "--after", last["cursor"])
    bench.row("`changes` after that", after)
