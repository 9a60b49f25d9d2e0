"""All that is on record about a file. Checks, alerts and pages are made of this alone."""

from typing import NamedTuple

import polars as pl

from timetiles_dagster.domain.events.event import EVENT
from timetiles_dagster.domain.status import WITHDRAWN, Status
from timetiles_dagster.project import Project
from timetiles_dagster.settings.dataset import DatasetSettings
from timetiles_dagster.stages.events.summary import as_samples
from timetiles_dagster.stages.opening import settings_for
from timetiles_dagster.stages.results import Figures, Results, Sample
from timetiles_dagster.stages.stored import stored_results
from timetiles_dagster.store.dead_letters import LetterGroup
from timetiles_dagster.store.decisions import Decision
from timetiles_dagster.store.events import EventTable
from timetiles_dagster.store.files import File
from timetiles_dagster.store.jobs import AssignedJob, IngestJob, count_columns
from timetiles_dagster.store.tables import events


class SheetView(NamedTuple):
    job: IngestJob
    results: Results
    settings: DatasetSettings
    figures: Figures
    """Every count that the stages so far have made."""
    samples: list[Sample]
    """Those of its first events that the table holds as the file gives them."""


class FileView(NamedTuple):
    file: File
    sheets: list[SheetView]
    letters: list[LetterGroup]
    """The open ones."""
    decision: Decision | None
    """The one that took it out, if one did."""

    @property
    def jobs(self) -> list[IngestJob]:
        return [sheet.job for sheet in self.sheets]

    @property
    def is_set_aside(self) -> bool:
        """Whether nothing of it could be used."""
        statuses = {job.status for job in self.jobs} or {self.file.status}
        return statuses == {Status.DEAD_LETTERED}

    @property
    def is_dismissed(self) -> bool:
        """Whether something is set aside, and somebody has said that nothing more is needed."""
        worst = Status.worst([job.status for job in self.jobs] or [self.file.status])
        is_open = any(group.kind in ("file", "sheet") for group in self.letters)
        return worst is Status.DEAD_LETTERED and not is_open


def view_file(project: Project, file: File) -> FileView:
    sheets = [_view_sheet(project, job) for job in project.jobs.of_file(file.id)]
    decision = project.decisions.last_of(file.id) if file.status in WITHDRAWN else None
    return FileView(file, sheets, project.letters.groups(file.id), decision)


def _view_sheet(project: Project, job: IngestJob) -> SheetView:
    results, settings = stored_results(project, job), DatasetSettings()
    if isinstance(job, AssignedJob) and not project.settings.mistake_in("datasets", job.dataset):
        settings = settings_for(project, job)
    figures = {**job.figures, **count_columns(job.counts)} if job.landed else {}
    if job.status is Status.PENDING or not job.landed:
        if fates := results.duplicates:
            figures |= {"rows_rejected": fates.counts.rejected}
            figures |= {"rows_duplicate": fates.counts.duplicate}
        if results.geocoding and job.status is Status.PENDING:
            figures |= results.geocoding.figures
    return SheetView(job, results, settings, figures, _samples_in_table(project, job, results))


def _samples_in_table(project: Project, job: IngestJob, results: Results) -> list[Sample]:
    """Another file's row, a merge or a correction may have won, and is not this file's to show."""
    if not (job.landed and job.dataset_id and results.events and results.events.sample_ids):
        return []
    ids, table = results.events.sample_ids, EventTable(project.db, job.dataset_id, events)
    held = as_samples(table.look_up(pl.Series(ids), EVENT), job.roles.get("place", []))
    own = zip(ids, results.events.samples, strict=True)
    return [sample for id_, sample in own if id_ in held and held[id_][1:] == sample[1:]]
