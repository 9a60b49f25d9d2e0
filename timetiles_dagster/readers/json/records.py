"""Writing JSON records, batch by batch. A broken one costs its own row."""

from collections.abc import Iterable, Iterator

import msgspec
import polars as pl
from msgspec import Raw

from timetiles_dagster.domain.files.json_cells import Record, decode_record
from timetiles_dagster.domain.files.table import Layout
from timetiles_dagster.readers.json import schema_org
from timetiles_dagster.readers.json.envelope import no_records
from timetiles_dagster.readers.json.features import flatten_feature, is_feature
from timetiles_dagster.readers.json.pages import Batch, Unreadable
from timetiles_dagster.readers.json.text import BLOCK_CHARACTERS
from timetiles_dagster.readers.typed.repeated_keys import keep_repeated_keys, whole_record
from timetiles_dagster.readers.typed.writer import Writer

BATCH_RECORDS = 50_000
_MOST_BARE_RECORDS = 100_000
"""A file that starts with so many records without a key is read no further."""


def write_records(batches: Iterable[Batch], writer: Writer) -> Layout:
    has_features = has_records = is_schema_org = False
    for batch in batches:
        records, faults = _parse(batch)
        has_records |= faults is None or faults.has_nulls()
        if any(("type" in each or "attributes" in each) and is_feature(each) for each in records):
            has_features = True
            records = list(map(flatten_feature, records))
        writer.add_records(records)
        is_schema_org |= "startDate" in records[0] and schema_org.is_schema_event(records[0])
        if is_schema_org:
            writer.add_records(list(map(schema_org.place_of, records)), ("location",))
        writer.flush(len(records), faults, [at for at, each in enumerate(records) if not each])
        if writer.rows >= _MOST_BARE_RECORDS and not writer.has_columns:
            raise no_records()
    layout = writer.layout(keys_are_optional=True, features=has_features)
    if writer.rows and not (has_records and layout.columns):
        raise no_records()
    return _with_roles(layout, schema_org.ROLES) if is_schema_org else layout


def _with_roles(layout: Layout, roles: dict[str, list[str]]) -> Layout:
    """The layout with those of these roles for which it has columns."""
    present = {column.name for column in layout.columns}
    found = {role: [name for name in names if name in present] for role, names in roles.items()}
    return layout.model_copy(update={"roles": {role: own for role, own in found.items() if own}})


def batched(records: Batch) -> Iterator[Batch]:
    start = size = 0
    for end, record in enumerate(records, 1):
        size += len(record)
        if size >= BLOCK_CHARACTERS or end - start == BATCH_RECORDS or end == len(records):
            yield records[start:end]
            start, size = end, 0


def _parse(texts: Batch) -> tuple[list[Record], pl.Series | None]:
    try:
        return keep_repeated_keys(list(map(decode_record, texts)), texts), None
    except msgspec.DecodeError:
        records, faults = zip(*map(_parse_one, texts), strict=True)
        return list(records), pl.Series(faults, dtype=pl.String)


def _parse_one(text: str | bytes | Raw) -> tuple[Record, str | None]:
    if isinstance(text, Unreadable):
        return {}, text.decode()
    try:
        return whole_record(text), None
    except msgspec.DecodeError as error:
        written = text if isinstance(text, str) else bytes(text).decode()
        return {}, f"The record is not a whole JSON object ({error}): {written[:200]}"
