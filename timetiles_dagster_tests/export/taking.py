"""Exports without a process of their own, read back by other libraries."""

import csv
import io
import json

import openpyxl
import pyarrow.parquet as pq

from timetiles_dagster.api import read_events
from timetiles_dagster.domain.events.event_filter import EventFilter
from timetiles_dagster.outputs.export import export_events
from timetiles_dagster.outputs.export.selection import Selection


def frame(home, **options):
    return read_events("things", home=home.root, database_url=home.database_url or "", **options)


def exported(home, format, since=None):
    output = io.BytesIO()
    with home.project() as project:
        chosen = EventFilter.parse(since, None, None)
        export_events(Selection.by_name(project, "things", chosen, earlier=False), format, output)
    return output.getvalue()


def as_csv(home, **options):
    text = exported(home, "csv", **options).decode()
    return by_column(csv.reader(io.StringIO(text, newline="")))


def as_parquet(home, **options):
    return pq.read_table(io.BytesIO(exported(home, "parquet", **options)))


def as_sheet(home, **options):
    return openpyxl.load_workbook(io.BytesIO(exported(home, "xlsx", **options))).active


def by_column(rows):
    return {name: cells for name, *cells in zip(*rows, strict=True)}


def ingest_records(home, records, name="things.json"):
    """Each gets a date and a number of its own."""
    rows = [{"date": "2024-03-01", "n": n} | record for n, record in enumerate(records)]
    report = home.ingest(json.dumps(rows, indent=2), name)
    assert report.status == "completed", report
