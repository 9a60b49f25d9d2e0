"""Blocks in which each line is one whole row of strict CSV, so that none needs its own look."""

from typing import NamedTuple

import polars as pl

from timetiles_dagster.readers.delimited.quoting import Quoting

_MOST_CELLS = 3_000_000
"""A block is parsed at once, and even an empty cell takes 16 bytes."""


class TidyBlock(NamedTuple):
    text: bytes
    rows: pl.Series


def count_tidy_lines(block: bytes, quoting: Quoting, width: int) -> int:
    """Its lines, or 0 if any is short, long, blank, broken, wrapped in quotes or part of a cell."""
    # polars takes a separator of one byte.
    if width < 2 or not quoting.separator.isascii():
        return 0
    lines = block.count(b"\n")
    text = pl.Series([block]).cast(pl.String).str
    if lines * width > _MOST_CELLS or not text.contains(quoting.whole_rows(width)).item():
        return 0
    if quoting.separator.isspace() and any(text.contains(at + r"\s*\n").item() for at in "^\n"):
        return 0
    return lines
