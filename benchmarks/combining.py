"""The scenario about combining: two suppliers of a million events each, and then a small file."""

import subprocess
import sys

from benchmarks.bench import Workspace
from benchmarks.contestant import SCRIPTS, TIMETILES
from benchmarks.large_files import MILLION

SMALL = 100


def combine(bench: Workspace, database: str) -> None:
    events, ours = bench.events(bench.scaled(MILLION)), bench.contestant(database)
    bench.table(f"Combining two datasets of {events.distinct:,} events in {database}")
    second, small = ours.folder / "second.csv", ours.folder / "small.csv"
    script = SCRIPTS / "second_supplier.py"
    subprocess.run([sys.executable, script, events.path, second, small, str(SMALL)], check=True)
    datasets = {name: {"id": ["event_id"]} for name in ("first", "second")}
    ours.configure(datasets=datasets)
    for name, path in (("first", events.path), ("second", second)):
        imported = ours.run(TIMETILES, "ingest", path, "--dataset", name)
    bench.row("the import of one of them", imported)
    ours.configure(datasets=datasets | {"both": {"combine": list(datasets)}})
    bench.row("combining them", ours.run(TIMETILES, "rebuild", "both"), imported)
    before = ours.count("members IS NOT NULL")
    timing = ours.run(TIMETILES, "ingest", small, "--dataset", "second")
    if not timing.fault and ours.count("members IS NOT NULL") > before + SMALL // 10:
        timing.fault = "the small file's events were not joined"
    bench.row(f"{SMALL} more rows, until the combined dataset has them", timing)
