"""What the webhook collector has spooled. A bad payload costs that payload."""

from collections.abc import Iterator
from pathlib import Path

import msgspec
import polars as pl
from msgspec import Raw

from timetiles_dagster.domain.arrivals.deliveries import Delivery, read_delivery
from timetiles_dagster.domain.arrivals.receipts import PAYLOAD, RECEIPT_ID, RECEIVED_AT
from timetiles_dagster.domain.files.file_options import FileOptions
from timetiles_dagster.domain.files.json_cells import Record
from timetiles_dagster.domain.files.table import BatchSink, Layout
from timetiles_dagster.domain.values.cells import flags
from timetiles_dagster.readers.deliveries.schemas import misfit_finder
from timetiles_dagster.readers.json.features import flatten_feature
from timetiles_dagster.readers.json.text import BLOCK_CHARACTERS, strict_json
from timetiles_dagster.readers.reader import one_table
from timetiles_dagster.readers.typed.json_texts import as_json, decode_list, deepest
from timetiles_dagster.readers.typed.repeated_keys import whole_record
from timetiles_dagster.readers.typed.writer import Writer

_SHOWN_BYTES = 10_000

list_sheets = one_table


def read_sheet(path: Path, sheet: str | None, options: FileOptions, sink: BatchSink) -> Layout:
    writer = Writer(options.limits, sink)
    reader = _PayloadReader(options, writer)
    with path.open("rb") as file:
        while lines := file.readlines(BLOCK_CHARACTERS):
            if rows := [row for line in lines for row in reader.rows(line)]:
                records, faults, payloads = zip(*rows, strict=True)
                writer.add_records(records)
                if any(faults):
                    shown = pl.Series(payloads, dtype=pl.String).str.replace_all("\0", "\ufffd")
                    writer.add_cells(PAYLOAD, shown, flags(len(rows)))
                writer.flush(len(rows), pl.Series(faults, dtype=pl.String))
    layout = writer.layout(keys_are_optional=True)
    return layout.model_copy(update={"of_deliveries": True})


class _PayloadReader:
    def __init__(self, options: FileOptions, writer: Writer) -> None:
        self._limits, self._writer = options.limits, writer
        self._misfits = {
            name: misfit_finder(name, each) for name, each in options.payload_schemas.items()
        }
        self._keys: set[str] = set()

    def rows(self, line: bytes) -> Iterator[tuple[Record, str | None, str | None]]:
        """Each record, or else its stamp with why it is refused and what it says."""
        delivery = read_delivery(line)
        if delivery is None:
            shown = line[:_SHOWN_BYTES].decode(errors="replace")
            yield {RECEIPT_ID: Raw(b"null")}, "The spool is damaged here.", shown
            return
        texts = self._texts(delivery)
        for number, text in enumerate(texts, 1):
            receipt = delivery.id if len(texts) == 1 else f"{delivery.id}#{number}"
            stamp = {RECEIPT_ID: receipt, RECEIVED_AT: delivery.at}
            stamped = {name: as_json(value) for name, value in stamp.items()}
            try:
                yield self._record(delivery, text) | stamped, None, None
            except ValueError as error:
                shown = text[:_SHOWN_BYTES].decode(errors="replace")
                yield stamped, f"The payload {delivery.id[:100]} {error}", shown

    def _texts(self, delivery: Delivery) -> list[bytes]:
        """One object, the items of an array, or lines."""
        if delivery.is_base64:
            return [delivery.body.encode()]
        body = strict_json(delivery.body, self._writer.notes).encode()
        try:
            whole = msgspec.json.decode(body, type=Raw)
            return list(map(bytes, decode_list(whole) if body.lstrip()[:1] == b"[" else [whole]))
        except (msgspec.DecodeError, RecursionError):
            lines = [line for line in body.split(b"\n") if line.strip()]
            is_lines = any(line.startswith(b"{") and line.rstrip().endswith(b"}") for line in lines)
            return lines if is_lines else [body]

    def _record(self, delivery: Delivery, text: bytes) -> Record:
        limits = self._limits
        if delivery.is_base64:
            raise ValueError("is not UTF-8 text. It is shown in base64.")
        may_be_deep = text.count(b"{") + text.count(b"[") > limits.nesting
        if may_be_deep and deepest(pl.Series([text.decode()])) > limits.nesting:
            raise ValueError("is nested deeper than `limits.nesting`.")
        try:
            record = flatten_feature(whole_record(text))
            misfit = self._misfits.get(delivery.source)
            if problem := misfit and misfit(msgspec.json.decode(text)):
                raise ValueError(f"does not fit the schema: {problem}.")
        except msgspec.DecodeError as error:
            raise ValueError(f"is not a JSON object: {error}.") from None
        if len(text) > limits.cell_characters < max(map(len, record.values()), default=0):
            raise ValueError("has a value longer than `limits.cell_characters`.")
        if not self._keys.issuperset(record):
            keys = self._keys | record.keys() | {RECEIPT_ID, RECEIVED_AT}
            if len(keys) > limits.columns:
                raise ValueError("brings more keys than `limits.columns`.")
            self._keys = keys
        return record
