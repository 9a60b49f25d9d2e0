"""The Python API: ingest a file or a DataFrame, and read, follow, correct or remove a dataset."""

import json
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

import polars as pl

from timetiles_dagster.domain.errors import DatabaseUnreachableError, TimeTilesError, UsageError
from timetiles_dagster.domain.events.corrected_values import as_typed
from timetiles_dagster.domain.events.counts import RowCounts
from timetiles_dagster.domain.events.event_filter import EventFilter, Time
from timetiles_dagster.domain.files.names import slug
from timetiles_dagster.domain.status import Status
from timetiles_dagster.intake.frames import write_frame
from timetiles_dagster.outputs.changes import changes_since
from timetiles_dagster.outputs.export.flat import flatten
from timetiles_dagster.outputs.export.selection import Selection
from timetiles_dagster.outputs.file_report import FileReport, SheetReport
from timetiles_dagster.outputs.overview import file_report
from timetiles_dagster.outputs.reading import project_with
from timetiles_dagster.project import Project
from timetiles_dagster.review import answers, approval, corrections, decisions, pairs
from timetiles_dagster.review.answer_checks import ContradictionError
from timetiles_dagster.review.answers import RememberedAnswer
from timetiles_dagster.runner.files import Runner
from timetiles_dagster.runner.ingesting import ingest_paths
from timetiles_dagster.settings.home import Home
from timetiles_dagster.settings.user import signature
from timetiles_dagster.store.connection.outages import in_words, is_outage

if TYPE_CHECKING:
    import pandas as pd

__all__ = [
    "DatabaseUnreachableError",
    "FileReport",
    "RememberedAnswer",
    "RowCounts",
    "SheetReport",
    "Status",
    "TimeTilesError",
    "UsageError",
    "approve",
    "changes",
    "correct",
    "delete_dataset",
    "forget_answers",
    "ingest",
    "list_answers",
    "list_corrections",
    "list_pairs",
    "purge",
    "read_events",
    "rename_dataset",
    "settle_pair",
    "undo",
]

PathLike = str | os.PathLike[str]


def ingest(
    path: "PathLike | pl.DataFrame | pl.LazyFrame | pd.DataFrame",
    dataset: str | None = None,
    *,
    home: PathLike | None = None,
    database_url: str | None = None,
) -> FileReport:
    """Receive a file and run the Dagster job on it to its end, as `timetiles ingest` does.

    A pandas or polars DataFrame is stored as a Parquet file, and needs a `dataset`.
    A file that cannot be read, or that waits for review, raises nothing: see the report's `status`.
    `home` and `database_url` stand in for TIMETILES_HOME and TIMETILES_DATABASE_URL.
    """
    place = Home.at(home, database_url)
    with _own_errors(place), _as_file(path, dataset) as file, Runner(place) as runner:
        [report] = ingest_paths([file], dataset, runner)
    return report


def approve(
    *job_ids: int,
    settings: str | Sequence[str] = (),
    confirm: bool = False,
    only: bool = False,
    by: str | None = None,
    home: PathLike | None = None,
    database_url: str | None = None,
) -> list[FileReport]:
    """Answer a question for every sheet of the dataset that waits with it, and run their files.

    `settings` are such as "date_order=dmy". With none, the sheet is accepted as it is.
    Replacing a remembered answer needs `confirm`. With `only`, the other sheets go on waiting.
    """
    assignments = [settings] if isinstance(settings, str) else settings
    if not job_ids or not all(isinstance(number, int) for number in job_ids):
        raise UsageError("Give each sheet's job_id as a number, and as an argument of its own.")
    if isinstance(assignments, Mapping) or not all(isinstance(each, str) for each in assignments):
        raise UsageError('Give the settings as texts, such as ["date_order=dmy"].')
    with _own_errors(place := Home.at(home, database_url)), Runner(place) as runner:
        with Project(place) as project:
            try:
                done = approval.approve(
                    project, job_ids, assignments, signature(by), confirm=confirm, only=only
                )
            except ContradictionError as warning:
                raise warning.unconfirmed("pass confirm=True") from None
        runner.run(done.file_keys)
        with Project(place) as project:
            return [file_report(project, key) for key in done.file_keys]


def read_events(
    dataset: str,
    *,
    since: Time | None = None,
    until: Time | None = None,
    local: bool = False,
    bbox: str | Sequence[float] | None = None,
    typed_dates: bool = False,
    earlier_versions: bool = False,
    home: PathLike | None = None,
    database_url: str | None = None,
) -> pl.DataFrame:
    """A dataset's events in order of arrival, with the columns and types of a Parquet export.

    `since` and `until` both belong to the range: `until="2024-03"` takes in all of March.
    With `local`, they are held against each event's local time.
    With `typed_dates`, a column of dates has that type, and is not as it was written.
    `bbox` is west, south, east and north, in degrees.
    `home` and `database_url` stand in for TIMETILES_HOME and TIMETILES_DATABASE_URL.
    """
    chosen = EventFilter.parse(since, until, bbox, local=local)
    with _own_errors(place := Home.at(home, database_url)), project_with(dataset, place) as project:
        selection = Selection.by_name(
            project, dataset, chosen, earlier=earlier_versions, typed_dates=typed_dates
        )
        with flatten(selection) as table:
            return pl.concat([table.typed_without_rows(), *table.map(table.typed)])


def changes(
    dataset: str,
    after: str | None = None,
    *,
    home: PathLike | None = None,
    database_url: str | None = None,
) -> Iterator[dict[str, Any]]:
    """What differs since the cursor `after`, oldest first, as `timetiles changes` prints it."""
    with (
        _own_errors(place := Home.at(home, database_url)),
        project_with(dataset, place) as project,
        closing(changes_since(project, dataset, str(after) if after else None)) as batches,
    ):
        yield from (json.loads(line) for lines in batches for line in lines)


def correct(
    dataset: str,
    event_id: str | int,
    values: Mapping[str, object] | None = None,
    *,
    hide: bool = False,
    clear: bool = False,
    by: str | None = None,
    home: PathLike | None = None,
    database_url: str | None = None,
) -> list[str]:
    """Give one event's columns new `values` for good, `hide` it, or `clear` its corrections."""
    typed = {str(name): as_typed(value) for name, value in (values or {}).items()}
    with _changing(place := Home.at(home, database_url)), project_with(dataset, place) as project:
        name = signature(by)
        return corrections.correct(
            project, dataset, str(event_id), name, typed, hide=hide, clear=clear
        )


def list_corrections(
    dataset: str,
    *,
    all: bool = False,
    home: PathLike | None = None,
    database_url: str | None = None,
) -> list[dict[str, Any]]:
    """Oldest first, with who made each and when. `all` adds those that were taken back."""
    with _own_errors(place := Home.at(home, database_url)), project_with(dataset, place) as project:
        return corrections.list_corrections(project, dataset, cleared_too=all)


def list_pairs(
    dataset: str, *, home: PathLike | None = None, database_url: str | None = None
) -> list[dict[str, Any]]:
    """A combined dataset's doubtful pairs, the likeliest first, each with its reason."""
    with _own_errors(place := Home.at(home, database_url)), project_with(dataset, place) as project:
        return pairs.list_pairs(project, dataset)


def settle_pair(
    dataset: str,
    event: str,
    other: str,
    *,
    same: bool | None,
    by: str | None = None,
    home: PathLike | None = None,
    database_url: str | None = None,
) -> list[str]:
    """Say whether two events of a combined dataset are the `same`, or with None take that back.

    Each is its id, or a member's as DATASET:ID.
    """
    with _changing(place := Home.at(home, database_url)), project_with(dataset, place) as project:
        joins = None if same is None else bool(same)
        return pairs.rule(project, dataset, str(event), str(other), signature(by), joins=joins)


def undo(
    *file_keys: str,
    by: str | None = None,
    home: PathLike | None = None,
    database_url: str | None = None,
) -> list[str]:
    """Take imports back, as if the files had never come. Returns notes for people."""
    with _changing(place := Home.at(home, database_url)), Project(place) as project:
        return decisions.undo(project, _texts(file_keys), signature(by))


def purge(
    *file_keys: str, home: PathLike | None = None, database_url: str | None = None
) -> list[str]:
    """Undo imports, and delete every trace of their content, without asking. Returns what stays."""
    with _changing(place := Home.at(home, database_url)):
        from timetiles_dagster.runner import removing

        return removing.purge(place, _texts(file_keys))


def delete_dataset(
    dataset: str, *, home: PathLike | None = None, database_url: str | None = None
) -> list[str]:
    """Delete it and purge the files that feed no other, without asking. Returns what stays."""
    with _changing(place := Home.at(home, database_url)):
        from timetiles_dagster.runner import removing

        return removing.delete_dataset(place, *_texts([dataset]))


def rename_dataset(
    old: str, new: str, *, home: PathLike | None = None, database_url: str | None = None
) -> list[str]:
    """Give a dataset another name, in timetiles.yaml too. Returns notes for people."""
    with _changing(place := Home.at(home, database_url)):
        from timetiles_dagster.runner import removing

        return removing.rename_dataset(place, *_texts([old, new]))


def list_answers(
    dataset: str | None = None, *, home: PathLike | None = None, database_url: str | None = None
) -> list[RememberedAnswer]:
    """The answers that this dataset, or any, remembers from reviews."""
    with _own_errors(place := Home.at(home, database_url)), Project(place) as project:
        return answers.remembered_answers(project, dataset)


def forget_answers(
    dataset: str,
    *keys: str,
    all: bool = False,
    by: str | None = None,
    home: PathLike | None = None,
    database_url: str | None = None,
) -> list[str]:
    """Have later files asked again. Landed ones stay as they were read. Returns what happened."""
    if bool(keys) == all:
        raise UsageError("Give either the answers' keys or all=True.")
    with _own_errors(place := Home.at(home, database_url)), project_with(dataset, place) as project:
        return answers.forget_answers(
            project, dataset, None if all else _texts(keys), signature(by)
        )


def _texts(names: Sequence[object]) -> list[str]:
    if not names or not all(isinstance(name, str) for name in names):
        raise UsageError("Give each key or name as a string, and as an argument of its own.")
    return list(map(str, names))


@contextmanager
def _as_file(content: object, dataset: str | None) -> Iterator[Path]:
    if isinstance(content, str | os.PathLike):
        yield Path(content).expanduser()
        return
    with TemporaryDirectory(prefix="timetiles-") as folder:
        write_frame(content, path := Path(folder) / f"{slug(dataset or '')}.parquet")
        if not dataset:
            raise UsageError('A DataFrame has no name, so give one: ingest(frame, "NAME").')
        yield path


@contextmanager
def _changing(home: Home) -> Iterator[None]:
    """Afterwards, Dagster is told, and the files run whose questions may have gone."""
    with _own_errors(home), Runner(home) as runner:
        yield
        runner.run()


@contextmanager
def _own_errors(home: Home) -> Iterator[None]:
    try:
        yield
    except TimeTilesError:
        raise
    except Exception as error:
        if not (words := in_words(error, home)):
            raise
        raise (DatabaseUnreachableError if is_outage(error) else UsageError)(words) from error
