"""What the rows' times leave to be said: an end before its start, or a time that is not used."""

from collections import Counter

import polars as pl

from timetiles_dagster.domain.reading.decisions import Reading
from timetiles_dagster.domain.reading.event_times import read_moments
from timetiles_dagster.domain.table import ROW, Table, sound_rows
from timetiles_dagster.domain.values.columns import read_column

_SPANS = {"year": "1y", "month": "1mo", "day": "1d", "minute": "1m", "second": "1s"}


def time_notes(table: Table, reading: Reading) -> list[str]:
    start, end = reading.start, reading.end
    if not start or not (start.clock or end) or reading.questions:
        return []
    used = {field for moment in (start, end) if moment for field in moment.fields}
    planned = {column.field: column for column in reading.columns_and_paths if column.field in used}
    counts: Counter[str] = Counter()
    first_rows: dict[str, int] = {}
    for batch in map(sound_rows, table.batches()):
        columns = {field: read_column(batch, column) for field, column in planned.items()}
        starts, ends, _ = read_moments(batch, columns, reading)
        found = {"The end is before the start, and both are kept as written": _early(starts, ends)}
        for moment, parsed in ((start, starts), (end, ends)):
            if moment and "time_ignored" in parsed:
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


def _early(starts: pl.DataFrame, ends: pl.DataFrame) -> pl.Series:
    """An end with no time lasts all its day. UTC and a zoneless time may be a day apart."""
    span = pl.col("precision").replace_strict(_SPANS, default="1s")
    slack = pl.duration(days=(pl.col("utc") != starts["utc"]).cast(pl.Int64))
    over = pl.col("at").dt.offset_by(span) + slack
    return ends.select((over <= starts["at"]).fill_null(False)).to_series()
