"""One spelling for each JSON object and array, so that equal ones compare equal."""

from decimal import Decimal
from typing import Any

import msgspec
import polars as pl

from timetiles_dagster.domain.values.cells import map_distinct, patch
from timetiles_dagster.domain.values.plain_text import plain_text

_LONGEST_EXPONENT = 3


def is_nested(cells: pl.Series) -> pl.Series:
    return cells.str.starts_with("{") | cells.str.starts_with("[")


def canonical_nested(cells: pl.Series) -> pl.Series:
    """With sorted keys, no spaces, no null members and 7 for 7.0. Other cells stay as they are."""
    return patch(cells, is_nested(cells), cells, _respell_all)


def _respell_all(cells: pl.Series) -> pl.Series:
    respelled = map_distinct(cells, _respell)
    # Only now are escapes such as \u00a0 characters, and plain keys may sort otherwise.
    plain = plain_text(respelled)
    return patch(plain, plain != respelled, plain, lambda some: map_distinct(some, _respell))


def _exact(number: str) -> msgspec.Raw:
    exponent = number.lower().partition("e")[2].lstrip("+-0")
    if len(exponent) <= _LONGEST_EXPONENT:
        number = format(Decimal(number), "f")
        number = number.rstrip("0").removesuffix(".") if "." in number else number
    return msgspec.Raw("0" if number == "-0" else number)


_decode = msgspec.json.Decoder(float_hook=_exact).decode
_encode = msgspec.json.Encoder(order="sorted").encode


def _respell(text: str) -> str:
    try:
        value = _decode(text)
        # Parquet has no way to leave a member out, so it writes null.
        return _encode(_without_nulls(value) if "null" in text else value).decode()
    except (msgspec.DecodeError, RecursionError):
        return text


def _without_nulls(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_nulls(item) for key, item in value.items() if item is not None}
    return list(map(_without_nulls, value)) if isinstance(value, list) else value
