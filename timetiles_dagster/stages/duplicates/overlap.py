"""Hold a sample of a sheet's new rows against the stored events that start at the same times."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

import polars as pl

from timetiles_dagster.domain.columns.column_type import ColumnType
from timetiles_dagster.domain.events.identity import POSITION
from timetiles_dagster.domain.events.lookalikes import (
    Kind,
    Lookalikes,
    Sample,
    column_kinds,
    find_lookalikes,
)
from timetiles_dagster.domain.files.reading_options import FROM_LOCATION
from timetiles_dagster.domain.files.table import ROW
from timetiles_dagster.domain.reading.documents import with_data
from timetiles_dagster.stages.sheet import Sheet
from timetiles_dagster.store.event_samples import EventSamples
from timetiles_dagster.store.events import Events

DRAWN = 200
MOST_ROWS = 3_000
MOST_CELLS = 60_000
TIME = "occurred_at"
_JOINABLE = (ColumnType.TEXT, ColumnType.INTEGER, ColumnType.NUMBER)


class Overlap(NamedTuple):
    lookalikes: Lookalikes
    compared: int
    """How many there could be: at each time, the new rows or the events that the sheet lacks."""


def find_overlap(
    sheet: Sheet, events: Events, samples: EventSamples, excused: Collection[str]
) -> Overlap | None:
    """The new rows that look like stored events which the sheet lacks. None if no times agree."""
    ids = sheet.keys().select("id")
    step = sheet.identify().kept // DRAWN + 1
    # This spares a file that only repeats stored rows from being parsed.
    if _new(ids.gather_every(step).collect(), events).is_empty():
        return None
    reading = sheet.read().reading
    most = max(DRAWN, min(MOST_ROWS, MOST_CELLS // len(reading.columns)))
    rows = pl.concat(_starts(sheet))
    first, last = samples.period()
    in_period = rows.filter(pl.col(TIME).is_null() | pl.col(TIME).is_between(first, last))
    drawn = _new(_draw(in_period, DRAWN), events)
    stored = samples.starting_at(drawn[TIME].unique(maintain_order=True), most)
    is_own = pl.col("id").is_in(stored["id"].implode())
    rivals = stored.join(in_period.filter(is_own), "id", how="anti")
    is_rival = pl.col(TIME).is_in(rivals[TIME].unique().implode(), nulls_equal=True)
    at_their_times = in_period.filter(is_rival).remove(is_own)
    candidates = _new(_draw(at_their_times, most), events)
    if candidates.is_empty():
        return None
    old, new = Sample(rivals), _with_cells(sheet, candidates)
    kinds = column_kinds(_with_cells(sheet, _draw(rows, DRAWN)), new, old, reading, excused)
    if at_their_times.height > most:
        # Two samples of a crowd have few rows in common, so the stored one is looked for.
        alike = at_their_times.join(_agreeing(sheet, old, kinds), POSITION, how="semi")
        new = _with_cells(sheet, _new(alike.head(2 * most), events))
        candidates = at_their_times
    per_time = (each.group_by(TIME).len() for each in (candidates, rivals))
    both = next(per_time).join(next(per_time), TIME, nulls_equal=True)
    compared = both.select(pl.min_horizontal("len", "len_right").sum()).item()
    return Overlap(find_lookalikes(new, old, kinds), compared)


def _starts(sheet: Sheet) -> Iterator[pl.DataFrame]:
    columns = [POSITION, ROW, "id", TIME]
    is_local = sheet.settings.timezone == FROM_LOCATION
    for frame in sheet.events() if is_local else sheet.prepare().kept(columns, quietly=True):
        yield frame.select(columns)


def _draw(rows: pl.DataFrame, most: int) -> pl.DataFrame:
    return rows.sample(min(most, rows.height), shuffle=True, seed=0)


def _new(rows: pl.DataFrame, events: Events) -> pl.DataFrame:
    if rows.is_empty():
        return rows
    return rows.remove(pl.col("id").is_in(events.look_up(rows["id"])["id"].implode()))


def _with_cells(sheet: Sheet, rows: pl.DataFrame) -> Sample:
    rows, reading = rows.sort(POSITION), sheet.read().reading
    found = sheet.prepare().marked(rows.select(POSITION))
    return Sample(rows.with_columns(pl.concat(with_data(each, reading)["data"] for each in found)))


def _agreeing(sheet: Sheet, stored: Sample, kinds: dict[str, Kind]) -> pl.DataFrame:
    """The POSITION of each row whose fixed texts and numbers are those of one of these events."""
    values = sheet.prepare().good.scan()
    types = values.collect_schema()
    wanted = {
        column.field: stored[column.name].cast(types[column.field], strict=False)
        for column in sheet.read().reading.columns
        if kinds[column.name] is Kind.FIXED and column.type in _JOINABLE
    }
    if wanted:
        values = values.join(pl.LazyFrame(wanted), list(wanted), how="semi", nulls_equal=True)
    return values.select(POSITION).collect(engine="streaming")
