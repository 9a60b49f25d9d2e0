"""The scenario about the offline geocoder."""

import subprocess
import sys

from benchmarks.bench import Workspace
from benchmarks.contestant import SCRIPTS, TIMETILES


def places(bench: Workspace, database: str) -> None:
    count = bench.scaled(50_000)
    bench.table(f"{count:,} distinct places, in {database}")
    for form in ("towns", "addresses"):
        ours = bench.contestant(database)
        path, few = ours.folder / "events.csv", ours.folder / "few.csv"
        for rows, target in ((count, path), (1, few)):
            make = [sys.executable, SCRIPTS / "make_places.py", str(rows), target, form]
            subprocess.run(make, check=True)
        # The first look-up on a machine builds the index.
        ours.run(TIMETILES, "preview", few)
        bench.row(f"ingest of {form}", ours.run(TIMETILES, "ingest", path, rows=count))
