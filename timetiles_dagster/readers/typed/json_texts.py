"""JSON values that are kept as their own text."""

from itertools import accumulate

import msgspec
import polars as pl

from timetiles_dagster.domain.values.cells import patch

Record = dict[str, msgspec.Raw]
decode_record = msgspec.json.Decoder(Record).decode
decode_list = msgspec.json.Decoder(list[msgspec.Raw]).decode

_NOT_BRACKETS = r'"(?:[^"\\]|\\.)*"|[^\[\]{}"]+'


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
    """12E5 would be a code in a text file."""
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
