"""A key that stands twice in one JSON object. Its last value keeps the name, as in most parsers."""

import json
import re
from collections.abc import Iterator, Sequence

import msgspec
from msgspec import Raw

from timetiles_dagster.domain.files.json_cells import Record, decode_record

_KEY = re.compile(r'\s*[{,]\s*("(?:[^"\\]++|\\.)*+")\s*:\s*')
_EARLIER = " (earlier"
_scan = json.JSONDecoder(parse_int=str, parse_float=str).raw_decode


class RepeatedKey(str):
    """The name, such as `title (earlier)`, under which an earlier value of a key is kept."""

    __slots__ = ()

    @property
    def written(self) -> str:
        return self.rpartition(_EARLIER)[0]


def keep_repeated_keys(records: list[Record], texts: Sequence[str | bytes | Raw]) -> list[Record]:
    """The decoded `texts`, with any member that `records` lost. A lost colon shows that."""
    first = texts[0] if texts else ""
    written = "".join(texts).count(":") if isinstance(first, str) else b"".join(texts).count(b":")  # type: ignore[arg-type]
    if msgspec.json.encode(records).count(b":") == written:
        return records
    return list(map(whole_record, texts))


def whole_record(text: str | bytes | Raw) -> Record:
    record, written = decode_record(text), text.encode() if isinstance(text, str) else bytes(text)
    if msgspec.json.encode(record).count(b":") == written.count(b":"):
        return record
    values = {key: {bytes(value)} for key, value in record.items()}
    for key, value in _members(written.decode()):
        if value not in values[key] and value != b"null":
            values[key].add(value)
            number = len(values[key]) - 1
            name = f"{key}{_EARLIER}{f' {number}' if number > 1 else ''})"
            record[RepeatedKey(name)] = Raw(value)
    return record


def _members(text: str) -> Iterator[tuple[str, bytes]]:
    at = 0
    while found := _KEY.match(text, at):
        _, at = _scan(text, found.end())
        yield json.loads(found[1]), text[found.end() : at].encode()
