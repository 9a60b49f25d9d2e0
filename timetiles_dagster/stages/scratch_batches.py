"""Batches that one stage leaves on disk for the next, so that memory stays flat."""

import shutil
import tempfile
from collections import ChainMap
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

import polars as pl

from timetiles_dagster.domain.values.cells import blank
from timetiles_dagster.stages.workspace import Workspace

BATCH_BYTES = 64 << 20
MAPPED_BYTES = 1 << 20


class ScratchBatches:
    def __init__(self, workspace: Workspace) -> None:
        workspace.folder.mkdir(parents=True, exist_ok=True)
        self._workspace = workspace
        self._folder = Path(tempfile.mkdtemp(dir=workspace.folder))
        self._parts: list[tuple[Path, pl.Schema]] = []
        self.height = 0

    def add(self, batch: pl.DataFrame) -> None:
        if batch.height:
            path = self._folder / f"{len(self._parts)}.arrow"
            # An empty column would take as much room as a full one.
            filled = [column for column in batch if column.count()] or [batch.to_series()]
            pl.DataFrame(filled).write_ipc(path)
            self._parts.append((path, batch.schema))
            self.height += batch.height
            self._workspace.on_progress(self.height)

    def discard(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)

    def frames(
        self, columns: list[str] | None = None, *, quietly: bool = False
    ) -> Iterator[pl.DataFrame]:
        """The batches as they were added, each with those of `columns` that it has.

        `quietly`: the caller reports the progress.
        """
        done = 0
        for path, schema in self._parts:
            frame = _read(
                path, {name: schema[name] for name in columns or schema if name in schema}
            )
            yield frame
            done += frame.height
            if not quietly:
                self._workspace.on_progress(done)

    def scan(self) -> pl.LazyFrame:
        """All the batches as one. A frame with no rows leads, and brings the empty columns back."""
        columns = dict(ChainMap(*(schema for _, schema in self._parts)))
        scans = (pl.scan_ipc(path, glob=False, hive_partitioning=False) for path, _ in self._parts)
        return pl.concat([pl.LazyFrame(schema=columns), *scans], how="diagonal")


def _read(path: Path, schema: Mapping[str, pl.DataType]) -> pl.DataFrame:
    if path.stat().st_size < MAPPED_BYTES:
        frame = pl.read_ipc(path.read_bytes())
    else:
        # Polars would copy and check every byte. This is slow to import, and then costs nothing.
        import pyarrow

        with pyarrow.memory_map(str(path)) as mapped:
            frame = pl.DataFrame(pyarrow.ipc.open_file(mapped).read_all())
    there = set(frame.columns)
    kinds = {kind for name, kind in schema.items() if name not in there}
    empty = {kind: blank(frame.height, kind) for kind in kinds}
    return pl.DataFrame(
        [frame[name] if name in there else empty[kind].alias(name) for name, kind in schema.items()]
    )


def rebatch(frames: Iterable[pl.DataFrame], size: int) -> Iterator[pl.DataFrame]:
    """Batches of `size` rows, or fewer where the rows are very wide."""
    waiting: pl.DataFrame | None = None
    for frame in frames:
        waiting = frame if waiting is None else waiting.vstack(frame)
        while waiting.height >= size:
            yield waiting.head(size)
            waiting = waiting.slice(size)
        if waiting.estimated_size() >= BATCH_BYTES and waiting.height:
            yield waiting
            waiting = None
    if waiting is not None and waiting.height:
        yield waiting
