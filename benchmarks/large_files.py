"""The scenarios about throughput and memory."""

import subprocess
import sys
from collections.abc import Iterator
from typing import Any

from benchmarks.bench import Workspace
from benchmarks.contestant import TIMETILES, Contestant, Events, query
from benchmarks.timing import Timing

MILLION = 1_000_000
COUNT_ROWS = (
    "import polars as pl; print(pl.scan_{0}('events.{0}').select(pl.len()).collect().item())"
)
Steps = Iterator[tuple[str, Timing]]


def large(bench: Workspace, database: str) -> None:
    rows = bench.scaled(MILLION)
    before, after = bench.events(rows), bench.events(rows, changed=0.01)

    def pandas(peer: Contestant) -> Steps:
        yield "pandas", peer.peer("with_pandas.py", before)

    def dlt(peer: Contestant) -> Steps:
        yield "dlt", peer.peer("with_dlt.py", before)
        # On SQLite, its merge takes minutes.
        if peer.server:
            yield "dlt's merge", peer.peer("with_dlt.py", after)

    def by_id(ours: Contestant) -> Steps:
        yield "id", ours.ingest(before)
        yield "again", _import_again(ours, after)
        yield "undo", _undo(ours, after)
        for suffix in ("parquet", "csv"):
            yield suffix, _export(ours, suffix, before.distinct)

    def by_hash(ours: Contestant) -> Steps:
        yield "hash", ours.ingest(before, by_id=False)
        # With no id, each changed row replaces an event, and is not to be asked about.
        rules = {"snapshot": "all", "review": {"lookalike_share": 1}}
        yield "hash again", _import_again(ours, after, by_id=False, **rules)

    def as_snapshot(ours: Contestant) -> Steps:
        yield "first snapshot", ours.ingest(before, snapshot="all")
        yield "snapshot", _import_again(ours, after, snapshot="all")
        yield "snapshot undo", _undo(ours, after)

    took = bench.rounds(database, pandas, by_id, dlt, by_hash, as_snapshot)
    bench.table(f"{rows:,} rows in {database}, of which {after.changed:,} events then change")
    peers = bench.row("pandas", took["pandas"]), bench.row("dlt, Arrow batches", took["dlt"])
    fastest = min(peers, key=lambda timing: (bool(timing.fault), timing.seconds))
    first = bench.row("TimeTiles by id, against the fastest peer", took["id"], fastest, 1)
    bench.row("TimeTiles by content hash, against the fastest peer", took["hash"], fastest, 1)
    bench.row("first import as a snapshot, against that by id", took["first snapshot"], first)
    for step, what in {
        "again": "re-import",
        "snapshot": "re-import as a snapshot",
        "hash again": "re-import as a snapshot by content hash",
        "undo": "undo of the re-import",
        "snapshot undo": "undo of the snapshot",
        "parquet": "export as Parquet",
        "csv": "export as CSV",
    }.items():
        bench.row(f"{what}, against the import by id", took[step], first, 0.5)
    if database == "postgresql":
        merge = bench.row("dlt's merge", took["dlt's merge"])
        bench.row("re-import, against dlt's merge", took["again"], merge, 0.4)


def _import_again(ours: Contestant, events: Events, **settings: Any) -> Timing:
    # PostgreSQL marks each row with the transaction that wrote it. SQLite has only our own mark.
    mark = "xmin::text::bigint" if ours.server else "job_id"
    last = query(ours.url, f"SELECT max({mark}) FROM events")
    timing = ours.ingest(events, **settings)
    return timing.expect("rows written", lambda: ours.count(f"{mark} > {last}"), events.changed)


def _undo(ours: Contestant, events: Events) -> Timing:
    """Each changed event has a hundred cents more."""
    key = query(ours.url, "SELECT key FROM ingest_files ORDER BY id DESC LIMIT 1")
    total = _cents(ours) - 100 * events.changed
    undo = ours.run(TIMETILES, "undo", key, rows=events.distinct)
    return undo.expect("cents", lambda: _cents(ours), total)


def _cents(ours: Contestant) -> int:
    return int(query(ours.url, "SELECT sum(round(amount * 100)) FROM events_events"))


def _export(ours: Contestant, suffix: str, rows: int) -> Timing:
    timing = ours.run(TIMETILES, "export", "events", "--output", f"events.{suffix}")
    # In another process, because a child's peak memory starts at that of its parent.
    count = [sys.executable, "-c", COUNT_ROWS.format(suffix)]
    return timing.expect("rows", lambda: int(subprocess.check_output(count, cwd=ours.folder)), rows)


def workbook(bench: Workspace, database: str) -> None:
    rows = bench.scaled(200_000)
    events = bench.events(rows, "xlsx")
    bench.table(f"A workbook of {rows:,} rows into {database}")
    script = bench.row("pandas", bench.contestant(database).peer("with_pandas.py", events))
    bench.row("TimeTiles", bench.contestant(database).ingest(events), script, 0.5)


def growth(bench: Workspace, database: str) -> None:
    rows = bench.scaled(10 * MILLION)
    tenth, whole, few = bench.events(rows // 10), bench.events(rows), bench.events(1000, seed=1)

    def smaller(ours: Contestant) -> Steps:
        yield "a tenth", ours.ingest(tenth)
        yield "few into a tenth", ours.ingest(few, held=tenth.distinct)

    def larger(ours: Contestant) -> Steps:
        yield "all", ours.ingest(whole)
        yield "few into all", ours.ingest(few, held=whole.distinct)

    took = bench.rounds(database, smaller, larger)
    bench.table(f"Growth, in {database}")
    base = bench.row(f"{rows // 10:,} rows", took["a tenth"])
    bench.row(f"{rows:,} rows", took["all"], base, 12, under_mb=700)
    base = bench.row("1,000 more into the smaller dataset", took["few into a tenth"])
    bench.row("1,000 more into the larger one", took["few into all"], base, 1.5)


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
