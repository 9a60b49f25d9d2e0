"""How today's code reads a sheet that has landed. Nothing of that is stored."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

import polars as pl

from timetiles_dagster.domain.columns.schema import Schema
from timetiles_dagster.domain.errors import BadInputError, SettingsError
from timetiles_dagster.domain.files.table import ROW
from timetiles_dagster.domain.place import Location, Place
from timetiles_dagster.domain.status import Status
from timetiles_dagster.domain.values.plain_text import plain_name
from timetiles_dagster.project import Project
from timetiles_dagster.readers import list_sheets
from timetiles_dagster.settings.assignments import parse_assignments
from timetiles_dagster.settings.dataset import DatasetSettings, merge
from timetiles_dagster.stages.duplicates.prepared import PreparedRows
from timetiles_dagster.stages.opening import base_options, known_schema, open_source, settings_then
from timetiles_dagster.stages.read.cells import no_table_note
from timetiles_dagster.stages.result_store import ResultStore
from timetiles_dagster.stages.sheet import Sheet
from timetiles_dagster.stages.stored import StoredResults
from timetiles_dagster.stages.upgrade.outdated import outdated_ids
from timetiles_dagster.stages.workspace import Workspace
from timetiles_dagster.store.connection.outages import is_outage
from timetiles_dagster.store.events import Events
from timetiles_dagster.store.jobs import AssignedJob

MOST_ANSWERS_TRIED = 8


class Outcome(NamedTuple):
    rows: pl.DataFrame
    """Each kept row's ROW and `id`."""
    is_same_table: bool
    """Whether it has the columns and as many rows as it had, with no doubt about any."""
    has_same_values: bool = False
    """Whether its events are known to come out as they are stored."""


class _Unsaved(ResultStore):
    """A store that keeps nothing, but knows providers' answers, which no code can work out."""

    def __init__(self, moves: pl.DataFrame, stored: StoredResults) -> None:
        super().__init__(moves)
        self._stored = stored

    def provider_answers(self, rows: PreparedRows) -> dict[Place, Location]:
        return self._stored.provider_answers(rows)


class Rereader:
    def __init__(self, project: Project, workspace: Workspace, pairs: pl.DataFrame) -> None:
        self._project, self._workspace, self.pairs = project, workspace, pairs

    def outcomes(
        self, job: AssignedJob, meanwhile: Callable[[Sheet], None] = lambda _sheet: None
    ) -> list[Outcome]:
        """Its rows as read in its own turn, and as if it came again. Empty if it is unreadable."""
        found: list[Outcome] = []
        with self._opened(job, known_schema(self._project, job)) as sheet:
            meanwhile(sheet)
            found += _outcomes(self._project, sheet, job)
            left = self._project.schemas.get(job.schema_id).definition if job.schema_id else None
            if left != sheet.read().schema_after:
                again = Sheet(sheet.source, sheet.settings, left, sheet.store)
                is_same = all(each.is_same_table for each in found)
                found += [
                    each._replace(is_same_table=each.is_same_table and is_same)
                    for each in _outcomes(self._project, again, job)
                ]
        return found

    def of_new_sheets(self, job: AssignedJob) -> list[Outcome]:
        """The outcomes of its file's `new_sheets`, where some of its rows may have gone."""
        found: list[Outcome] = []
        for name in new_sheets(self._project, job.file_id):
            with self._opened(job.model_copy(update={"sheet": name}), None) as sheet:
                found += _outcomes(self._project, sheet, job)
        return found

    @contextmanager
    def _opened(self, job: AssignedJob, known: Schema | None) -> Iterator[Sheet]:
        source = open_source(self._project, job, self._workspace)
        try:
            store = _Unsaved(self.pairs, StoredResults(self._project, job, "", self._workspace))
            yield Sheet(source, settings_then(job), known, store, suggest_renames=False)
        except Exception as error:
            # Whatever is wrong with an old file must not stop the new ones.
            if is_outage(error) or isinstance(error, SettingsError):
                raise
        finally:
            source.discard()


def new_sheets(project: Project, file_id: int) -> list[str | None]:
    """The sheets that only today's code finds. A file that cannot be listed has none."""
    file = project.files.get(file_id)
    try:
        sheets = list_sheets(project.blobs.path(file.sha256), base_options(project, file)).sheets
    except BadInputError as error:
        if is_outage(error):
            raise
        return []
    jobs = project.jobs.of_file(file_id)
    known = {job.sheet for job in jobs if job.landed or job.status is not Status.PENDING}
    return [name for name in sheets if name not in known and no_table_note(name) not in file.notes]


def _outcomes(project: Project, sheet: Sheet, job: AssignedJob) -> Iterator[Outcome]:
    """Where today's code has a question, one for each answer, as a later file may get any."""
    sheets, events = [sheet], Events(project.db, job.dataset_id)
    for each in sheets:
        read = each.read()
        asked = [q for q in read.questions if not (q.can_accept and q.reason in job.accepted)]
        offered = asked[0].answers[: MOST_ANSWERS_TRIED - len(sheets)] if asked else []
        sheets += [each.under(_answered(each.settings, answer)) for answer in offered]
        if not offered:
            rows = pl.concat(keys.select(ROW, "id") for keys in each.prepare().row_keys())
            then, now = (column["name"] for column in job.columns), read.reading.names.values()
            has_same_names = {*map(plain_name, then)} == {*map(plain_name, now)}
            is_sure = each is sheet and not asked
            is_same = is_sure and has_same_names and read.rows == job.rows_read
            may_hold = is_sure and job.fingerprint is not None
            has_same_values = may_hold and outdated_ids(events, each, [job.id]).is_empty()
            each.prepare().discard()
            yield Outcome(rows, is_same, has_same_values)


def _answered(settings: DatasetSettings, answer: str) -> DatasetSettings:
    return DatasetSettings.model_validate(merge(settings.as_stated(), parse_assignments([answer])))
