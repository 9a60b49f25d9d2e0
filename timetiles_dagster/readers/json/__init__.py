"""JSON, JSON Lines and GeoJSON. Values stay as their own text, so no digit is lost."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

import msgspec
import polars as pl
from msgspec import Raw

from timetiles_dagster.domain.files.file_options import FileOptions
from timetiles_dagster.domain.files.limits import past_limit
from timetiles_dagster.domain.files.table import BatchSink, Layout
from timetiles_dagster.readers.formats import damaged
from timetiles_dagster.readers.json.envelope import find_records, no_records
from timetiles_dagster.readers.json.features import flatten_feature, heed_crs, is_feature
from timetiles_dagster.readers.json.text import BLOCK_CHARACTERS, Text
from timetiles_dagster.readers.reader import one_table
from timetiles_dagster.readers.typed.json_texts import Record, decode_record
from timetiles_dagster.readers.typed.repeated_keys import keep_repeated_keys, whole_record
from timetiles_dagster.readers.typed.writer import Writer

_HEAD_LINES = 50
_BATCH_RECORDS = 50_000
_MOST_BARE_RECORDS = 100_000
"""A file that starts with so many records without a key is read no further."""


list_sheets = one_table


def read_sheet(path: Path, sheet: str | None, options: FileOptions, sink: BatchSink) -> Layout:
    text, writer = Text(path, options), Writer(options.limits, sink)
    has_features = has_records = False
    try:
        batches = _lines(text) if is_lines(text.head()) else _document(text, options, writer)
        for batch in batches:
            records, faults = _parse(batch)
            has_records |= faults is None or faults.has_nulls()
            if any("type" in record and is_feature(record) for record in records):
                has_features = True
                records = [flatten_feature(record, writer) for record in records]
            writer.add_records(records)
            writer.flush(len(records), faults)
            if writer.rows >= _MOST_BARE_RECORDS and not writer.has_columns:
                raise no_records()
    except RecursionError:
        raise past_limit(options.limits, "nesting", "The JSON is nested very deeply") from None
    except msgspec.DecodeError as error:
        raise damaged(error) from error
    writer.notes |= text.notes
    layout = writer.layout(keys_are_optional=True, features=has_features)
    if layout.rows and not (has_records and layout.columns):
        raise no_records()
    return layout


def is_lines(head: str) -> bool:
    """A line of a document can be a whole object, but not its first, nor two in a row."""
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


def _lines(text: Text) -> Iterator[Sequence[str]]:
    for block in text.blocks():
        lines = list(filter(str.strip, block.split("\n")))
        for start in range(0, len(lines), _BATCH_RECORDS):
            yield lines[start : start + _BATCH_RECORDS]


def _document(text: Text, options: FileOptions, writer: Writer) -> Iterator[Sequence[Raw]]:
    found = find_records(Raw(text.whole().encode()), options.records_path)
    if found.path and not options.records_path:
        writer.note(f'Read the records in "{found.path}", and nothing that stands around them.')
    heed_crs(found.crs, writer)
    start = size = 0
    for end, record in enumerate(found.records, 1):
        size += len(record)
        if size >= BLOCK_CHARACTERS or end - start == _BATCH_RECORDS or end == len(found.records):
            yield found.records[start:end]
            start, size = end, 0


def _parse(texts: Sequence[str | Raw]) -> tuple[list[Record], pl.Series | None]:
    try:
        return keep_repeated_keys(list(map(decode_record, texts)), texts), None
    except msgspec.DecodeError:
        records, faults = zip(*map(_parse_one, texts), strict=True)
        return list(records), pl.Series(faults, dtype=pl.String)


def _parse_one(text: str | Raw) -> tuple[Record, str | None]:
    try:
        return whole_record(text), None
    except msgspec.DecodeError as error:
        written = text if isinstance(text, str) else bytes(text).decode()
        return {}, f"The record is not a whole JSON object ({error}): {written[:200]}"
