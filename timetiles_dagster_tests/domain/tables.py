"""Tables made from text, and read the way the pipeline reads them."""

import csv
import io
import json
from dataclasses import dataclass
from functools import cached_property

import polars as pl

from timetiles_dagster.domain.columns.profile import profile_table
from timetiles_dagster.domain.dates import iso_text
from timetiles_dagster.domain.files.reading_options import ReadingOptions
from timetiles_dagster.domain.files.table import FAULT, ROW, Column, Layout, Origin
from timetiles_dagster.domain.reading import Reading, plan_reading
from timetiles_dagster.domain.reading.convert import convert
from timetiles_dagster.domain.reading.documents import with_data


@dataclass
class ListTable:
    header: list
    rows: list
    separator: str | None = ","
    origin: Origin = Origin.TEXT
    batch_size: int = 1000
    faults: tuple = ()
    keys_are_optional: bool = False
    of_deliveries: bool = False

    @property
    def layout(self):
        columns = [
            Column(name=name, field=f"c{at}", origin=self.origin)
            for at, name in enumerate(self.header)
        ]
        return Layout(
            columns=columns,
            rows=len(self.rows),
            separator=self.separator,
            keys_are_optional=self.keys_are_optional,
            of_deliveries=self.of_deliveries,
        )

    def batches(self, fields=None):
        kinds = {column.field: pl.String for column in self.layout.columns}
        rows = [
            [
                row,
                "Too many cells." if row in self.faults else None,
                *(cell if cell and cell.strip() else None for cell in cells),
            ]
            for row, cells in enumerate(self.rows, start=2)
        ]
        frame = pl.DataFrame(rows, schema={ROW: pl.Int64, FAULT: pl.String, **kinds}, orient="row")
        needed = [field for field in kinds if fields is None or field in fields]
        return frame.select(ROW, FAULT, *needed).iter_slices(self.batch_size)


class Result:
    def __init__(self, table, types=None, known=None, **settings):
        options = ReadingOptions(**settings)
        self.profile = profile_table(table, options)
        planned = plan_reading(table, self.profile, options, types or {}, known or {})
        self.reading = Reading.model_validate_json(planned.model_dump_json())
        self.roles = self.reading.roles
        self.notes = " ".join(self.reading.notes)
        self.reasons = [question.reason for question in self.reading.questions]
        self.types = {column.name: column.type for column in self.reading.columns}
        self._table = table

    @cached_property
    def _converted(self):
        assert not self.reading.questions
        return [convert(batch, self.reading) for batch in self._table.batches()]

    def field(self, name):
        whole = (
            with_data(each.events.hstack(each.values), self.reading) for each in self._converted
        )
        return pl.concat(events[name] for events in whole).to_list()

    def _moments(self, prefix):
        text = iso_text(*(pl.col(f"{prefix}_{part}") for part in ("at", "precision", "utc")))
        events = pl.concat((part.events for part in self._converted), how="diagonal")
        return events.select(text).to_series().to_list()

    @property
    def starts(self):
        return self._moments("occurred")

    @property
    def ends(self):
        return self._moments("ended")

    @property
    def points(self):
        pairs = zip(self.field("latitude"), self.field("longitude"), strict=True)
        return [None if lat is None else (round(lat, 4), round(lon, 4)) for lat, lon in pairs]

    def data(self, name="x", **how):
        return [json.loads(text, **how)[name] for text in self.field("data")]

    def canonical(self, name="x"):
        field = f"c{self._table.header.index(name)}"
        return pl.concat(part.canonical for part in self._converted)[field].to_list()

    def values(self, name="x"):
        field = f"c{self._table.header.index(name)}"
        return pl.concat(part.values for part in self._converted)[field]


def read(text, separator=",", **how):
    header, *rows = csv.reader(io.StringIO(text), delimiter=separator)
    return Result(ListTable(header, rows, separator), **how)


def dated(columns, /, separator=",", origin=Origin.TEXT, batch_size=1000, **how):
    """These columns, beside one of dates."""
    rows = [["2024-03-13", *cells] for cells in zip(*columns.values(), strict=True)]
    return Result(ListTable(["date", *columns], rows, separator, origin, batch_size), **how)
