"""The scenarios about throughput and memory."""

import os

from benchmarks.bench import Workspace
from benchmarks.contestant import TIMETILES, query

MILLION = 1_000_000
SECOND_SQLITE_MERGE_LIMIT = 60


def first(bench: Workspace, database: str) -> None:
    rows = bench.scaled(MILLION)
    events, fifth = bench.events(rows), bench.events(rows // 5)
    bench.table(f"{rows:,} rows into {database}, against the fastest peer")
    script = bench.row("pandas", bench.contestant(database).peer("with_pandas.py", events))
    dlt, ours = bench.contestant(database), bench.contestant(database)
    arrow = bench.row("dlt, Arrow batches", dlt.peer("with_dlt.py", events, "arrow"))
    by_row = bench.contestant(database).peer("with_dlt.py", fifth, "rows")
    bench.row("dlt, rows (a fifth of them)", by_row)
    fastest = min(script, arrow, key=lambda timing: (bool(timing.fault), timing.seconds))
    by_id = bench.row("TimeTiles, id column", ours.ingest(events), fastest, 1)
    by_hash = bench.contestant(database).ingest(events, by_id=False)
    bench.row("TimeTiles, content hash", by_hash, fastest, 1.25)
    bench.first_imports[database] = {"ours": (ours, by_id), "dlt": (dlt, arrow)}
    if not (by_id.fault or by_id.timed_out):
        for name, order in {"file": "row_number", "key": "id"}.items():
            floor = bench.contestant(database).floor(ours, order)
            bench.row(f"floor, ready-made rows in {name} order", floor, fastest)


def changed(bench: Workspace, database: str) -> None:
    rows = bench.scaled(MILLION)
    before, after = bench.events(rows), bench.events(rows, changed=0.01)
    bench.table(f"{rows:,} rows with {after.changed:,} events changed, into {database}")
    if database not in bench.first_imports:
        ours, dlt = bench.contestant(database), bench.contestant(database)
        bench.first_imports[database] = {
            "ours": (ours, ours.ingest(before)),
            "dlt": (dlt, dlt.peer("with_dlt.py", before, "arrow")),
        }
    (ours, our_first), (dlt, dlt_first) = bench.first_imports.pop(database).values()
    bench.row("dlt, first import", dlt_first)
    bench.row("TimeTiles, first import", our_first)
    if any(timing.fault or timing.timed_out for timing in (our_first, dlt_first)):
        return
    # PostgreSQL marks each row with the transaction that wrote it. SQLite has only our own mark.
    mark = "xmin::text::bigint" if ours.server else "job_id"
    last = query(ours.url, f"SELECT max({mark}) FROM events")
    if not dlt.server:
        dlt.limit = min(dlt.limit, SECOND_SQLITE_MERGE_LIMIT)
    merge = bench.row("dlt, merge", dlt.peer("with_dlt.py", after, "arrow"))
    again = ours.ingest(after)
    written = ours.count(f"{mark} > {last}")
    if written != after.changed and not again.fault:
        again.fault = f"{written:,} rows written in place of {after.changed:,}"
    what = f"TimeTiles, {written:,} rows written"
    bench.row(f"{what}, against dlt's merge", again, merge, 0.5 if ours.server else None)
    bench.row("the same, against its first import", again, our_first, 1)


def workbook(bench: Workspace, database: str) -> None:
    rows = bench.scaled(200_000)
    events = bench.events(rows, "xlsx")
    bench.table(f"A workbook of {rows:,} rows into {database}")
    script = bench.row("pandas", bench.contestant(database).peer("with_pandas.py", events))
    bench.row("TimeTiles", bench.contestant(database).ingest(events), script, 0.5)


def growth(bench: Workspace, database: str) -> None:
    rows = bench.scaled(4_200_000)
    tenth, day, few = bench.events(rows // 10), bench.events(rows), bench.events(1000, seed=1)
    bench.table(f"Growth, in {database}")
    base = bench.row(f"{rows // 10:,} rows", bench.contestant(database).ingest(tenth))
    full = bench.contestant(database)
    bench.row(f"{rows:,} rows", full.ingest(day), base, 12, under_mb=700)
    # The empty dataset's home has run before too, so that neither side pays for setting up.
    empty, other = bench.contestant(database), bench.events(100, seed=2)
    empty.run(TIMETILES, "ingest", other.path, "--dataset", "other")
    base = bench.row("1,000 rows into an empty dataset", empty.ingest(few, held=other.distinct))
    bench.row("1,000 rows into the large one", full.ingest(few, held=day.distinct), base, 1.5)
    export = full.run(TIMETILES, "export", "events", "--output", os.devnull)
    bench.row("export of the large one", export)


def jsonl(bench: Workspace, database: str) -> None:
    rows = bench.scaled(MILLION)
    bench.table(f"{rows:,} rows of JSON Lines into {database}, against CSV")
    base = bench.row("CSV", bench.contestant(database).ingest(bench.events(rows)))
    bench.row("JSON Lines", bench.contestant(database).ingest(bench.events(rows, "jsonl")), base)


def out(bench: Workspace, database: str) -> None:
    events, ours = bench.events(bench.scaled(MILLION)), bench.contestant(database)
    bench.table(f"{events.distinct:,} events out of {database}")
    bench.row("their import", ours.ingest(events))
    for suffix in ("jsonl", "parquet", "csv", "geojson", "xlsx", "html"):
        path = ours.folder / f"events.{suffix}"
        command = "report" if suffix == "html" else "export"
        timing = ours.run(TIMETILES, command, "events", "--output", path)
        size = path.stat().st_size if path.exists() else 0
        bench.row(f"{command} as {suffix}, {size / 1e6:.1f} MB", timing)
        path.unlink(missing_ok=True)
