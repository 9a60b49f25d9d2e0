"""An XML file as one table of text."""

import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import polars as pl

from timetiles_dagster.domain.columns.column_type import ColumnType
from timetiles_dagster.domain.files.file_options import FileOptions, Limits
from timetiles_dagster.domain.files.limits import check_limit
from timetiles_dagster.domain.files.table import FAULT, ROW, BatchSink, Column, Layout
from timetiles_dagster.domain.roles.names import read_name
from timetiles_dagster.domain.roles.words import PLACES
from timetiles_dagster.domain.values.cells import blank
from timetiles_dagster.readers.json.envelope import quoted
from timetiles_dagster.readers.shape.body import batch_rows
from timetiles_dagster.readers.shape.rows import field
from timetiles_dagster.readers.typed.signs import holds_date, names_bookkeeping
from timetiles_dagster.readers.xml import feeds
from timetiles_dagster.readers.xml.fields import MORE, Fields, fields_of, name_of
from timetiles_dagster.readers.xml.finding import find_kinds
from timetiles_dagster.readers.xml.geometry import points_of
from timetiles_dagster.readers.xml.outline import Kind
from timetiles_dagster.readers.xml.source import Source, read_source
from timetiles_dagster.readers.xml.tree import Element, parse

_POINT = "geometry.point"
_TOTAL = re.compile(r"(?i)(?:total_?(?:count|results|records)|numberMatched|numFound)$")


class Records(NamedTuple):
    source: Source
    elements: list[Element]
    rows: Iterator[Fields]
    notes: list[str]
    is_feed: bool = False


def open_records(path: Path, options: FileOptions) -> Records:
    source = read_source(path, options)
    root = parse(source.text, options.limits)
    source = source._replace(text="")
    if not options.records_path and (entries := feeds.entries_of(root)) is not None:
        notes = ["The feed links to a further page, which is not read."] * feeds.has_next_page(root)
        return Records(source, entries, map(_entry_fields, entries), notes, is_feed=True)
    top = Kind((name_of(root),), [root])
    check_limit(options.limits, "columns", sum(not kind.parts for kind in top.below()))
    kinds = find_kinds(top, options.records_path)
    chosen = {element for kind in kinds for element in kind.elements}
    elements = [element for element in root.iter() if element in chosen]
    paths = quoted([kind.dotted for kind in kinds])
    is_guess = kinds and not options.records_path and top not in kinds
    notes = [f"Read the records in {paths}, and nothing that stands around them."] * bool(is_guess)
    totals = (texts[0] for name, texts in top.values.items() if _TOTAL.search(name))
    total = max((int(text) for text in totals if re.fullmatch("[0-9]{1,12}", text)), default=0)
    if total > len(elements):
        notes.append(
            f"It announces {total:,} records and has {len(elements):,}, so more pages may exist."
        )
    return Records(source, elements, _rows(elements, kinds, top), notes)


def write_table(path: Path, options: FileOptions, sink: BatchSink) -> Layout:
    records = open_records(path, options)
    check_limit(options.limits, "rows", len(records.elements))
    notes, rows = records.notes, list(records.rows)
    ids = [feeds.ENTRY_ID] if records.is_feed and feeds.add_ids(rows) else []
    roles = feeds.roles_of(rows, notes.append) if records.is_feed else {}
    points = points_of(records.elements, notes.append)
    if points.count():
        roles["coordinates"] = [_POINT]
        rows = [row | {_POINT: point or ""} for row, point in zip(rows, points, strict=True)]
    names = list(dict.fromkeys(chain.from_iterable(rows)))
    _write(rows, names, options.limits, sink)
    notes += [
        f'Of several "{name.removesuffix(MORE)}" in a record, one gives the columns. '
        f'The others are in "{name}".'
        for name in names
        if name.endswith(MORE)
    ][:5]
    layout = Layout(
        columns=[
            Column(name=name, field=field(at), cast_to=ColumnType.TEXT if name in ids else None)
            for at, name in enumerate(names)
        ],
        rows=len(rows),
        notes=notes,
        keys_are_optional=True,
        roles=roles,
        id_columns=ids,
    )
    return records.source.described(layout)


def _write(rows: list[Fields], names: list[str], limits: Limits, sink: BatchSink) -> None:
    check_limit(limits, "columns", len(names))
    check_limit(limits, "sheet_cells", len(names) * len(rows))
    texts = chain.from_iterable(map(dict.values, rows))
    check_limit(limits, "cell_characters", max(map(len, texts), default=0))
    for start in range(0, len(rows), size := batch_rows(len(names) or 1)):
        batch = rows[start : start + size]
        cells = {
            field(at): pl.Series([row.get(name) or None for row in batch], dtype=pl.String)
            for at, name in enumerate(names)
        }
        numbers = pl.int_range(start + 1, start + len(batch) + 1, eager=True)
        sink.add(pl.DataFrame({ROW: numbers, FAULT: blank(len(batch)), **cells}))


def _entry_fields(entry: Element) -> Fields:
    """A feed entry's fields, or those of the record that OData puts inside it."""
    record = entry.find("{*}content/{*}properties")
    return fields_of(entry if record is None else record)


def _rows(elements: list[Element], kinds: list[Kind], top: Kind) -> Iterator[Fields]:
    """Each record's fields, with what a day or a venue around it says of itself."""
    dated = (kind.values[n] for kind in kinds for n in kind.dates if not names_bookkeeping(n))
    has_days = any(map(holds_date, chain.from_iterable(dated)))
    shared: dict[Element, Fields] = {}
    for group in top.below():
        inner = [kind.path for kind in kinds if kind.path[: len(group.path)] == group.path]
        names = {path[len(group.path)] for path in inner if path != group.path}
        ways_down = {
            name_of(e) for part in group.parts if part.name in names for e in part.elements
        }
        if ways_down and (group.is_repeated or _says_where_or_when(group, ways_down, has_days)):
            for element in group.elements:
                fields = fields_of(element, ways_down).items()
                shared[element] = {
                    f"{group.name}.{name}": text
                    for name, text in fields
                    if not (names_bookkeeping(name) or name.endswith(MORE))
                    if not (has_days and holds_date(text))
                }
    has_several_names = len({kind.name for kind in kinds}) > 1
    for element in elements:
        row = fields_of(element)
        for ancestor in element.iterancestors() if shared else ():
            row |= {k: v for k, v in shared.get(ancestor, {}).items() if k not in row}
        yield {"element": name_of(element)} | row if has_several_names else row


def _says_where_or_when(group: Kind, ways_down: set[str], has_days: bool) -> bool:
    """Whether a lone group gives a place or a day, unlike an envelope's counts and stamps."""
    fields = fields_of(group.elements[0], ways_down)
    is_placed = any(read_name(name).only(*PLACES) for name in (group.name, *fields))
    return is_placed or (not has_days and any(map(holds_date, fields.values())))
