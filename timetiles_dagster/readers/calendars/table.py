"""A calendar file as one table."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

import msgspec
import polars as pl

from timetiles_dagster.domain.columns.column_type import ColumnType
from timetiles_dagster.domain.events.series import Entries
from timetiles_dagster.domain.files.file_options import FileOptions
from timetiles_dagster.domain.files.table import BatchSink, Layout
from timetiles_dagster.readers.calendars.components import Component, calendars_in, read_text
from timetiles_dagster.readers.calendars.entries import (
    is_bare_cancellation,
    on_clock_of,
    read_entry,
)
from timetiles_dagster.readers.calendars.grouping import group_entries, name_of
from timetiles_dagster.readers.calendars.rows import (
    COLUMNS,
    ROLES,
    TEXTS,
    USED,
    Row,
    described,
    row_of,
)
from timetiles_dagster.readers.calendars.rules import Rules
from timetiles_dagster.readers.calendars.series import occurrences
from timetiles_dagster.readers.calendars.zones import Zones
from timetiles_dagster.readers.formats import damaged
from timetiles_dagster.readers.typed.writer import Writer

_BATCH_ROWS = 5_000
_FAULT = "fault"


def write_table(path: Path, options: FileOptions, sink: BatchSink) -> Layout:
    source, writer = read_text(path, options), Writer(options.limits, sink)
    calendars = list(calendars_in(source.text))
    parts = [part for calendar in calendars for part in calendar.parts]
    events = [part for part in parts if part.kind == "VEVENT"]
    if not calendars[-1].is_closed:
        # A series without the changes that follow it would undo them.
        raise damaged("it is cut short, with no END:VCALENDAR")
    told = Entries()
    rows = _rows(calendars, options, writer.notes, told)
    while (batch := list(islice(rows, _BATCH_ROWS))) or not writer.has_columns:
        _write(batch, writer)
    writer.notes |= dict.fromkeys(_left_out(parts, events))
    layout = source.described(writer.layout(keys_are_optional=False))
    # A title or a room that is a number today is none tomorrow.
    columns = [
        each.model_copy(update={"cast_to": ColumnType.TEXT})
        if each.name in ("id", *TEXTS)
        else each
        for each in layout.columns
    ]
    stated = {"roles": ROLES, "id_columns": ["id"], "entries": told}
    return layout.model_copy(update={"columns": columns, **stated})


def _rows(
    calendars: list[Component], options: FileOptions, notes: dict[str, None], told: Entries
) -> Iterator[Row]:
    """A row for each occurrence and broken entry. Series and cancellations go into `told`."""
    entries, rules = [], Rules(options, notes)
    for calendar in calendars:
        zones, is_withdrawn = Zones(calendar, notes), calendar.text("METHOD").upper() == "CANCEL"
        for source in (part for part in calendar.parts if part.kind == "VEVENT"):
            if is_bare_cancellation(source, is_withdrawn=is_withdrawn):
                told.cancelled.append(name_of(source))
                continue
            try:
                entries.append(read_entry(source, zones, is_withdrawn=is_withdrawn))
            except (ValueError, OverflowError) as error:
                yield _rejected(source, error)
    for series in group_entries(entries, notes):
        try:
            found = occurrences(*series, rules)
            yield from [row_of(each) for each in found if not each.is_cancelled]
        except (ValueError, OverflowError) as error:
            broken = filter(None, (series.main, *series.changes))
            yield from (_rejected(entry.source, error) for entry in broken)
            continue
        if (main := series.main) and main.recurs:
            first = on_clock_of(main.start, main.start).date()
            told.series[series.name] = min(first, options.received_on)
        told.cancelled.extend(each.id for each in found if each.is_cancelled)
    if told.cancelled:
        notes[f"Cancelled events count as filtered: {len(told.cancelled):,}."] = None


def _rejected(source: Component, error: Exception) -> Row:
    label = (source.text("SUMMARY") or source.text("UID"))[:80]
    return described(source) | {_FAULT: f'The entry "{label}" is broken: {error}.'}


def _write(rows: list[Row], writer: Writer) -> None:
    for name in COLUMNS:
        texts = [msgspec.json.encode(row.get(name)).decode() for row in rows]
        writer.add_json((name,), pl.Series(texts, dtype=pl.String))
    writer.flush(len(rows), pl.Series([row.get(_FAULT) for row in rows], dtype=pl.String))


def _left_out(parts: list[Component], events: list[Component]) -> Iterator[str]:
    others = Counter(part.kind for part in parts if part.kind not in ("VEVENT", "VTIMEZONE"))
    if others:
        listed = ", ".join(f"{count:,} {kind}" for kind, count in others.most_common(5))
        yield f"Skipped what is no event: {listed}."
    if lines := list(dict.fromkeys(chain.from_iterable(event.unreadable for event in events))):
        yield f'Skipped what cannot be read in {len(lines):,} lines, such as "{lines[0][:80]}".'
    if unused := sorted({name for event in events for name in event.properties} - USED):
        named = [name for name in unused if not name.startswith("X-")][:20]
        named += ["those that start with X-"] * any(name.startswith("X-") for name in unused)
        yield f"These properties are not kept: {', '.join(named)}."
