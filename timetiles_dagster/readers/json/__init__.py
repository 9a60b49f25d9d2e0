"""JSON, JSON Lines and GeoJSON. Values stay as their own text, so no digit is lost."""

import re
from collections.abc import Iterator
from itertools import chain, pairwise
from pathlib import Path

import msgspec
import polars as pl
from msgspec import Raw

from timetiles_dagster.domain.files.file_options import FileOptions
from timetiles_dagster.domain.files.json_cells import decode_record
from timetiles_dagster.domain.files.limits import check_limit, past_limit
from timetiles_dagster.domain.files.table import BatchSink, Layout
from timetiles_dagster.readers.encoding import encoding_question
from timetiles_dagster.readers.formats import damaged
from timetiles_dagster.readers.json.envelope import find_records, no_records
from timetiles_dagster.readers.json.features import projection_of
from timetiles_dagster.readers.json.glance import SAMPLE
from timetiles_dagster.readers.json.lists import Found
from timetiles_dagster.readers.json.pages import Batch, inner_path, opened
from timetiles_dagster.readers.json.records import BATCH_RECORDS, batched, write_records
from timetiles_dagster.readers.json.rows import text_rows
from timetiles_dagster.readers.json.text import Text, mended
from timetiles_dagster.readers.reader import one_table
from timetiles_dagster.readers.typed.json_texts import deepest
from timetiles_dagster.readers.typed.text_rows import write_rows
from timetiles_dagster.readers.typed.writer import Writer

_HEAD_LINES = 50
_TEXT_OR_EPOCH = re.compile(rb'"|\d{8}')


list_sheets = one_table


def read_sheet(path: Path, sheet: str | None, options: FileOptions, sink: BatchSink) -> Layout:
    text = Text(path, options)
    try:
        layout = _read(text, options, sink)
    except RecursionError:
        raise past_limit(options.limits, "nesting", "The JSON is nested very deeply") from None
    except msgspec.DecodeError as error:
        raise damaged(error) from error
    question = encoding_question(path, options.encoding) or layout.question
    return layout.model_copy(update={"notes": [*layout.notes, *text.notes], "question": question})


def _read(text: Text, options: FileOptions, sink: BatchSink) -> Layout:
    writer, records_path = Writer(options.limits, sink), options.records_path
    if is_lines(text.head()):
        return write_records(_unwrapped(_lines(text), records_path, writer), writer)
    found = _find(text.whole(), records_path)
    if found.path and not records_path:
        writer.note(f'Read the records in "{found.path}", and nothing that stands around them.')
    writer.notes |= dict.fromkeys(found.notes)
    if found.is_grid:
        layout = _grid(found.records, options, sink)
        return layout.model_copy(update={"notes": [*writer.notes, *layout.notes]})
    if crs := projection_of(found.crs):
        writer.declare_projection(crs)
    batches = batched(found.records)
    is_settled = found.is_one or (found.path and records_path)
    return write_records(
        batches if is_settled else _unwrapped(batches, records_path, writer), writer
    )


def _find(text: str, records_path: str | None) -> Found:
    try:
        return find_records(Raw(text.encode()), records_path)
    except msgspec.DecodeError:
        return find_records(Raw(mended(text).encode()), records_path)


def _grid(rows: list[Raw], options: FileOptions, sink: BatchSink) -> Layout:
    suspects = [bytes(row) for row in rows if len(row) > 2 * options.limits.nesting]
    deep = [row for row in suspects if row.count(b"[") + row.count(b"{") > options.limits.nesting]
    check_limit(
        options.limits, "nesting", deepest(pl.Series(deep, dtype=pl.Binary).cast(pl.String))
    )
    if not any(_TEXT_OR_EPOCH.search(memoryview(row)) for row in rows[:SAMPLE]):
        raise no_records()
    return write_rows(*text_rows(rows), options, sink)


def _unwrapped(
    batches: Iterator[Batch], records_path: str | None, writer: Writer
) -> Iterator[Batch]:
    """The batches with each page or group opened. The first records decide whether all are."""
    if (first := next(batches, None)) is None:
        return
    path = inner_path(first, records_path)
    if path and not records_path:
        writer.note(f'Each record is a page or a group. Read the records in its "{path}".')
    for batch in chain([first], batches):
        yield from batched(list(opened(batch, path))) if path else [batch]


def is_lines(head: str) -> bool:
    """Whether it is JSON Lines: the first line is a whole object, or two in a row are."""
    lines = head.strip().split("\n", _HEAD_LINES)[:_HEAD_LINES]
    lines = [line for line in lines if line.strip()]
    if len(lines) < 2:
        return False
    whole = [_is_object(line) for line in lines]
    return whole[0] or (not lines[0].startswith("[") and any(map(all, pairwise(whole))))


def _is_object(line: str) -> bool:
    try:
        decode_record(line)
    except msgspec.DecodeError:
        return False
    return True


def _lines(text: Text) -> Iterator[Batch]:
    for block in text.blocks():
        lines = list(filter(str.strip, block.split("\n")))
        for start in range(0, len(lines), BATCH_RECORDS):
            yield lines[start : start + BATCH_RECORDS]
