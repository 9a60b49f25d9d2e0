"""Parse a command's first file on the core that is idle while Dagster starts.

It changes nothing and decides nothing. The run takes the cells if they are those that it asks for,
and parses the file itself after any fault.
"""

from collections.abc import Iterator, Sequence
from concurrent.futures import Future, wait
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from threading import Thread
from typing import ClassVar

from timetiles_dagster.domain.files.file_options import FileOptions
from timetiles_dagster.project import Project
from timetiles_dagster.readers.formats import Format, recognise
from timetiles_dagster.stages.opening import base_options, scratch
from timetiles_dagster.stages.read.cells import Cells, read_cells
from timetiles_dagster.stages.workspace import Workspace
from timetiles_dagster.state import turns

LEAST_BYTES = 10_000_000
POLL_SECONDS = 0.5


class Ahead:
    _current: ClassVar["Ahead | None"] = None

    def __init__(self) -> None:
        self._stack = ExitStack()
        self._wanted: Future[tuple[Path, FileOptions] | None] = Future()
        self._cells: Future[Cells | None] = Future()
        self._rows = 0

    @classmethod
    @contextmanager
    def parsing(cls, keys: Future[Sequence[str]]) -> Iterator[None]:
        cls._current = own = cls()
        Thread(target=own._parse, args=[keys], daemon=True).start()
        with own._stack:
            yield

    @classmethod
    def take(
        cls, path: Path, options: FileOptions, workspace: Workspace, run: ExitStack
    ) -> Cells | None:
        """Its scratch space then lasts as long as the `run`."""
        own, cls._current = cls._current, None
        if own is None or own._wanted.result() != (path, options):
            return None
        told = 0
        while wait([own._cells], POLL_SECONDS).not_done:
            if own._rows > told:
                workspace.on_progress(told := own._rows)
        run.push(own._stack.pop_all())
        own._workspace.on_progress = workspace.on_progress
        return own._cells.result()

    def _parse(self, keys: Future[Sequence[str]]) -> None:
        wanted = cells = None
        # A panic of polars is no Exception, and the run waits for both answers.
        with suppress(BaseException):
            wanted = self._choose(keys.result())
        self._wanted.set_result(wanted)
        with suppress(BaseException):
            cells = read_cells(wanted[0], None, wanted[1], self._workspace) if wanted else None
        self._cells.set_result(cells)

    def _choose(self, keys: Sequence[str]) -> tuple[Path, FileOptions] | None:
        with ExitStack() as stack:
            project = stack.enter_context(Project()) if keys else None
            file = project and project.files.by_key(keys[0])
            if not (project and file and file.size >= LEAST_BYTES and file.awaits_listing):
                return None
            path, options = project.blobs.path(file.sha256), base_options(project, file)
            # Other formats take as long to list their sheets as to parse one.
            is_table = recognise(path, options.limits) is Format.DELIMITED
            if not is_table or turns.must_wait(project, file):
                return None
            self._workspace = stack.enter_context(scratch(project))
            self._workspace.on_progress = self._count
            self._stack.push(stack.pop_all())
        return path, options

    def _count(self, rows: int) -> None:
        self._rows = rows
