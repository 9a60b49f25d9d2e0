"""Rows put in order through a scratch file, in the same memory however many they are."""

import io
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from math import ceil
from tempfile import SpooledTemporaryFile
from typing import IO, NamedTuple

import polars as pl

from timetiles_dagster.settings.home import Home

RUNS_PER_MERGE = 64
PIECES_PER_BATCH = 32
"""A merge holds a piece of each run, so the two together set its memory: that of two batches."""
BYTES_IN_MEMORY = 1 << 24

Packed = list[tuple[int, int, bytes]]
"""Sorted rows in pieces: the first key, the height and the content of each."""


class _Piece(NamedTuple):
    first_key: int
    height: int
    start: int
    size: int


class SortedRuns:
    """Each batch is sorted and kept as a run, and reading merges them. Their columns may differ."""

    def __init__(self, file: IO[bytes], key: str, batch_rows: int) -> None:
        self._file, self._key, self._batch_rows = file, key, batch_rows
        self._runs: list[list[_Piece]] = []
        self._schema: dict[str, pl.DataType] = {}

    def pack(self, rows: pl.DataFrame) -> Packed:
        """Sort the rows and cut them into pieces for `add`. Any thread may do this."""
        rows = sorted_by(self._key, rows)
        self._schema.update(rows.schema)
        filled = pl.DataFrame([column for column in rows if column.count()])
        pieces = filled.iter_slices(self._batch_rows // PIECES_PER_BATCH + 1)
        return [(piece[self._key][0], piece.height, _as_bytes(piece)) for piece in pieces]

    def add(self, packed: Packed) -> None:
        self._runs.append(self._write(packed))

    def batches(self) -> Iterator[pl.DataFrame]:
        """Each has all the columns of any run, in no particular order."""
        while (excess := len(self._runs) - RUNS_PER_MERGE) > 0:
            count = min(excess + 1, RUNS_PER_MERGE)
            merged = self._merged(self._runs[:count])
            longer = [piece for rows in merged for piece in self._write(self.pack(rows))]
            self._runs = [*self._runs[count:], longer]
        for rows in self._merged(self._runs):
            empty = (n for n in self._schema if n not in rows)
            yield rows.with_columns(pl.lit(None, self._schema[n]).alias(n) for n in empty)

    def _write(self, packed: Packed) -> list[_Piece]:
        return [
            _Piece(first_key, height, self._file.seek(0, os.SEEK_END), self._file.write(content))
            for first_key, height, content in packed
        ]

    def _read(self, piece: _Piece) -> pl.DataFrame:
        self._file.seek(piece.start)
        return pl.read_ipc_stream(self._file.read(piece.size))

    def _merged(self, runs: Iterable[list[_Piece]]) -> Iterator[pl.DataFrame]:
        held: list[pl.DataFrame] = []
        fresh = 0
        for piece in sorted(piece for run in runs for piece in run):
            if fresh >= self._batch_rows:
                # No row that is still in the file comes before this piece's first.
                yield from self._in_order(self._take(held, piece.first_key))
                fresh = 0
            held.append(self._read(piece))
            fresh += piece.height
        yield from self._in_order(held)

    def _take(self, held: list[pl.DataFrame], last_key: int) -> list[pl.DataFrame]:
        """Removes the rows up to that key from `held`. Slices let go of a piece that is done."""
        cuts = [(rows, rows[self._key].search_sorted(last_key, "right")) for rows in held]
        held[:] = [rows[cut:] for rows, cut in cuts if cut < rows.height]
        return [rows[:cut] for rows, cut in cuts if cut]

    def _in_order(self, parts: list[pl.DataFrame]) -> Iterator[pl.DataFrame]:
        if parts:
            rows = pl.concat(parts, how="diagonal", rechunk=True)
            order = rows[self._key].arg_sort()
            size = ceil(rows.height / ceil(rows.height / self._batch_rows))
            yield from (rows[order[at : at + size]] for at in range(0, rows.height, size))


def sorted_by(key: str, rows: pl.DataFrame) -> pl.DataFrame:
    """As `sort`, but rows that are in order already are not copied."""
    return rows if rows[key].is_sorted() else rows.sort(key)


def scratch_file(home: Home) -> IO[bytes]:
    """A nameless file, which leaves nothing behind. It is in the home, as /tmp may be memory."""
    # What only reads may have no home, or none that it can write in.
    with suppress(OSError):
        home.cache.mkdir(exist_ok=True)
    folder = str(home.cache) if os.access(home.cache, os.W_OK) else None
    return SpooledTemporaryFile(BYTES_IN_MEMORY, dir=folder)


def _as_bytes(rows: pl.DataFrame) -> bytes:
    content = io.BytesIO()
    rows.write_ipc_stream(content)
    return content.getvalue()
