"""JSON values that are kept as their own text."""

import re
from itertools import accumulate

import msgspec
import polars as pl

from timetiles_dagster.domain.files.json_cells import Record, decode_record
from timetiles_dagster.domain.values.cells import patch

decode_list = msgspec.json.Decoder(list[msgspec.Raw]).decode

_NOT_BRACKETS = r'"(?:[^"\\]|\\.)*"|[^\[\]{}"]+'


def starts(value: msgspec.Raw | bytes, pattern: bytes) -> bool:
    return re.match(pattern, memoryview(value)) is not None


def is_object(value: msgspec.Raw) -> bool:
    return memoryview(value)[0] == ord("{")


def members_of(value: msgspec.Raw | None) -> Record:
    """An object's members. Empty for any other value."""
    return decode_record(value) if value and is_object(value) else {}


def as_json(value: object) -> msgspec.Raw:
    return msgspec.Raw(msgspec.json.encode(value))


def as_text(value: msgspec.Raw) -> str:
    """A string's content, nothing for null, and any other value as it is written."""
    written = bytes(value)
    if written.startswith(b'"'):
        return msgspec.json.decode(written, type=str)
    return "" if written == b"null" else written.decode()


def deepest(texts: pl.Series) -> int:
    """The most levels of objects and arrays that any of them has."""
    return max(
        (
            max(accumulate(1 if bracket in "[{" else -1 for bracket in brackets), default=0)
            for brackets in texts.str.replace_all(_NOT_BRACKETS, "")
        ),
        default=0,
    )


def signed_exponents(numbers: pl.Series) -> pl.Series:
    """The numbers with a sign in each exponent, as 12E5 would be a code in a text file."""
    unsigned = numbers.str.contains("[eE][0-9]")
    return patch(numbers, unsigned, numbers, lambda some: some.str.replace("[eE]", "e+"))


def unquoted(strings: pl.Series) -> pl.Series:
    inner = strings.str.strip_prefix('"').str.strip_suffix('"')
    return patch(inner, strings.str.contains("\\", literal=True), strings, _unescaped)


def _unescaped(strings: pl.Series) -> pl.Series:
    return pl.Series(msgspec.json.decode(f"[{strings.str.join(',').item()}]"), dtype=pl.String)


def compact(texts: pl.Series) -> pl.Series:
    # Inside a string, a line break is always escaped.
    return texts.str.replace_all(r"[ \t\r]*\n[ \t\r\n]*", "")
