"""A progress bar on standard error, shown only on a terminal."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

from timetiles_dagster.cli.output import errors, plain

Show = Callable[[str, int, int | None], None]
"""Takes what is being done, the rows done, and the rows in all where that is known."""


@contextmanager
def progress_bar(label: str) -> Iterator[Show]:
    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn()
    with Progress(
        *columns,
        TextColumn("{task.completed:,} rows"),
        TimeElapsedColumn(),
        console=errors,
        transient=True,
        disable=not errors.is_terminal,
        redirect_stdout=False,
    ) as bar:
        task = bar.add_task(label, total=None)

        def show(doing: str, done: int, total: int | None) -> None:
            # A bar that reached its total would stop its clock.
            bar.tasks[0].total = total and total + 1
            bar.update(task, description=plain(doing), completed=done)

        yield show
