"""The scenario about a file with many columns."""

import csv
from dataclasses import replace

from benchmarks.bench import Workspace
from benchmarks.contestant import TIMETILES, Contestant
from benchmarks.large_files import Steps

ROWS, COLUMNS = 20, 500
KINDS = {
    "count": lambda n: n * 37 % 1000,
    "price": lambda n: f"{n * 37 % 1000}.{n % 100:02}",
    "note": lambda n: f"{['road', 'park', 'gas'][n % 3]} works {n}",
    "day": lambda n: f"2024-{n % 12 + 1:02}-{n % 28 + 1:02}",
    "flag": lambda n: ["true", "false"][n % 2],
}


def wide(bench: Workspace, database: str) -> None:
    kinds = list(enumerate([*KINDS] * (COLUMNS // len(KINDS))))
    names = [f"{kind}_{at}" for at, kind in kinds]
    # Of many dates, one must plainly be the start, or the preview ends with a question.
    names[list(KINDS).index("day")] = "start_date"
    rows = [[KINDS[kind](row + at) for at, kind in kinds] for row in range(ROWS)]

    def preview(ours: Contestant) -> Steps:
        with (ours.folder / "wide.csv").open("w", newline="") as file:
            csv.writer(file).writerows([names, *rows])
        timing = ours.run(TIMETILES, "preview", "wide.csv")
        shown = (ours.folder / "output.log").read_text()
        timing.expect("columns shown", lambda: sum(name in shown for name in names), COLUMNS)
        yield "preview", replace(timing, seconds=timing.processor_seconds)

    took = bench.rounds(database, preview)
    bench.table(f"{ROWS} rows of {COLUMNS} mixed columns")
    bench.row("preview, in processor seconds", took["preview"], at_most=2)
