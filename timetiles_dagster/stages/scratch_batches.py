"""Batches that one stage leaves on disk for the next, so that memory stays flat."""

import shutil
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

import polars as pl

from timetiles_dagster.domain.files.table import ROW
from timetiles_dagster.stages.workspace import Workspace

BATCH_BYTES = 64 << 20


class ScratchBatches:
    def __init__(self, workspace: Workspace) -> None:
        workspace.folder.mkdir(parents=True, exist_ok=True)
        self._workspace = workspace
        self._folder = Path(tempfile.mkdtemp(dir=workspace.folder))
        self._parts: list[Path] = []
        self.height = 0

    def add(self, batch: pl.DataFrame) -> None:
        if batch.height:
            self._parts.append(self._folder / f"{len(self._parts)}.arrow")
            batch.write_ipc(self._parts[-1])
            self.height += batch.height
            self._workspace.on_progress(self.height)

    def discard(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)

    def frames(
        self, columns: list[str] | None = None, *, quietly: bool = False
    ) -> Iterator[pl.DataFrame]:
        """The batches as they were added. `quietly`: the caller reports the progress."""
        done = 0
        for part in self._parts:
            frame = pl.read_ipc(part, columns=columns)
            yield frame
            done += frame.height
            if not quietly:
                self._workspace.on_progress(done)

    def scan(self) -> pl.LazyFrame:
        return pl.scan_ipc(self._parts, glob=False, hive_partitioning=False)


def rebatch(frames: Iterable[pl.DataFrame], size: int) -> Iterator[pl.DataFrame]:
    """Batches of `size` rows, or fewer where the rows are very wide.

    Rows that came of one row of the file stay together, as that row's number is the resume cursor.
    """
    waiting: pl.DataFrame | None = None
    for frame in frames:
        waiting = frame if waiting is None else waiting.vstack(frame)
        while waiting.height >= size:
            end = size
            while end < waiting.height and waiting[ROW][end] == waiting[ROW][end - 1]:
                end += 1
            yield waiting.head(end)
            waiting = waiting.slice(end)
        if waiting.estimated_size() >= BATCH_BYTES and waiting.height:
            yield waiting
            waiting = None
    if waiting is not None and waiting.height:
        yield waiting
