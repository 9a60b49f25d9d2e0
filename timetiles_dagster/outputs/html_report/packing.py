"""Columns as compressed text. `scripts/unpack.js` reads them back."""

import base64
import math
import zlib

import polars as pl
import pydantic_core

VALUES_AT_ONCE = 250_000


def pack_integers(values: pl.Series) -> dict[str, int | str]:
    """The steps between neighbours, with all first bytes together, then all second, and so on."""
    parts, last = [], 0
    for at in range(0, len(values), VALUES_AT_ONCE):
        some = values.slice(at, VALUES_AT_ONCE).cast(pl.Int64)
        steps, last = some - some.shift(fill_value=last), some[-1]
        # The lowest bit is the sign, so that a small step down is a small number too.
        parts.append((steps.abs() * 2 - (steps < 0)).shrink_dtype())
    largest = max((part.to_frame().max().item() for part in parts), default=0)
    planes = (
        (part.cast(pl.Int64) // 256**plane % 256).cast(pl.UInt8).to_numpy().tobytes()
        for plane in range(math.ceil(largest.bit_length() / 8))
        for part in parts
    )
    return {"length": len(values), "bytes": compress(b"".join(planes))}


def pack_json(value: object) -> str:
    return compress(pydantic_core.to_json(value))


def compress(content: bytes) -> str:
    return base64.b64encode(zlib.compress(content)).decode()
