"""What the rows' times leave to be said: an end before its start, or a time or zone left unused."""

from collections import Counter

import polars as pl

from timetiles_dagster.domain.dates.moments import LACKS_ZONE
from timetiles_dagster.domain.files.table import ROW, Table, sound_rows
from timetiles_dagster.domain.reading.decisions import MomentReading, Reading
from timetiles_dagster.domain.reading.event_times import in_zones, read_moments
from timetiles_dagster.domain.values.columns import read_column
from timetiles_dagster.domain.values.markers import given

_SPANS = {"year": "1y", "month": "1mo", "day": "1d", "minute": "1m", "second": "1s"}
_CLOCK_CHANGE = "A time that a clock change skips or repeats takes the offset from before it"


def time_notes(table: Table, reading: Reading, zone_names: list[str]) -> list[str]:
    """The notes on the rows' times. `zone_names` are the table's columns of zones, used or not."""
    start, end = reading.start, reading.end
    if not start or not (start.clock or end or zone_names) or reading.questions:
        return []
    used = {field for moment in (start, end) if moment for field in moment.fields}
    planned = {column.field: column for column in reading.columns_and_paths if column.field in used}
    needed = {field for column in planned.values() for field in column.fields}
    needed |= {moment.years for moment in (start, end) if moment and moment.years}
    needed |= {moment.zone.field for moment in (start, end) if moment and moment.zone}
    counts: Counter[str] = Counter()
    first_rows: dict[str, int] = {}
    for batch in map(sound_rows, table.batches(needed)):
        columns = {field: read_column(batch, column) for field, column in planned.items()}
        starts, ends, _ = read_moments(batch, columns, reading)
        found = _of_zones(batch, [(start, starts), (end, ends)], zone_names)
        starts, ends = in_zones(batch, starts, ends, reading)
        found["The end is before the start, and both are kept as written"] = _early(starts, ends)
        if start.zone and not reading.timezone:
            found[_CLOCK_CHANGE] = starts["clock_change"] | ends["clock_change"]
        for moment, parsed in ((start, starts), (end, ends)):
            if moment and moment.clock and "time_ignored" in parsed:
                name = planned[moment.clock[0]].name
                fault = f'"{name}" holds no time that can be used, so none is given to the day'
                found[fault] = parsed["time_ignored"]
        for fault, where in found.items():
            if where.any():
                counts[fault] += int(where.sum())
                first_rows.setdefault(fault, batch[ROW].filter(where)[0])
    return [
        f"{fault}: row {first_rows[fault]}{f' and {count - 1:,} more' if count > 1 else ''}."
        for fault, count in counts.items()
    ]


def _of_zones(
    batch: pl.DataFrame,
    moments: list[tuple[MomentReading | None, pl.DataFrame]],
    zone_names: list[str],
) -> dict[str, pl.Series]:
    """The notes on columns of zones, each with its rows. Times with their own zone get none."""
    found: dict[str, pl.Series] = {}
    for moment, parsed in moments:
        if moment is None or not zone_names:
            continue
        zoneless = parsed.select(LACKS_ZONE).to_series()
        if zone := moment.zone:
            cells = given(batch[zone.field])
            usable = cells.is_in(list(zone.zones)).fill_null(False)
            notes = {
                f'Times that name no zone take it from "{zone.name}"': usable,
                f'"{zone.name}" holds no clear zone, such as Europe/Berlin or +01:00, so the time '
                "is read without it": cells.is_not_null() & ~usable,
            }
        else:
            times = "times" if moment is moments[0][0] else "ends"
            unused = f'"{zone_names[0]}" may not be the zone of the {times}, so it is not applied'
            notes = {unused: zoneless}
        for note, where in notes.items():
            found[note] = (zoneless & where) | found.get(note, False)
    return found


def _early(starts: pl.DataFrame, ends: pl.DataFrame) -> pl.Series:
    """Whether each ends before it starts. A day lasts all day; an unknown zone gets a day more."""
    span = pl.col("precision").replace_strict(_SPANS, default="1s")
    slack = pl.duration(days=(pl.col("utc") != starts["utc"]).cast(pl.Int64))
    over = pl.col("at").dt.offset_by(span) + slack
    return ends.select((over <= starts["at"]).fill_null(False)).to_series()
