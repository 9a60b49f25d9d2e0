"""The sheets that make up a dataset, each held against the schema that those before it leave."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

import polars as pl

from timetiles_dagster.domain.columns.schema import Schema
from timetiles_dagster.domain.errors import BadInputError
from timetiles_dagster.domain.events.history import FOLDED
from timetiles_dagster.domain.events.identity import POSITION, marked
from timetiles_dagster.domain.wording import mending_lost_copies, sheet_label
from timetiles_dagster.project import Project
from timetiles_dagster.stages.answers import with_later_answers
from timetiles_dagster.stages.opening import (
    landed_settings,
    open_as_landed,
    open_sheet,
    open_source,
    schema_for,
    settings_for,
    settings_then,
)
from timetiles_dagster.stages.questions import first_question
from timetiles_dagster.stages.read.references import consulted_versions
from timetiles_dagster.stages.schema.versions import register_schema
from timetiles_dagster.stages.scratch_batches import ScratchBatches
from timetiles_dagster.stages.sheet import Sheet
from timetiles_dagster.stages.workspace import Workspace
from timetiles_dagster.store.disk import is_full_disk
from timetiles_dagster.store.jobs import AssignedJob, IngestJob
from timetiles_dagster.store.schemas import rollback_between

UNREADABLE = "history_unreadable"
ROWS_KEPT_ON_DISK = 2_000_000
"""Sheets past this are parsed a second time if they are needed, so that long histories fit."""


class Arrival(NamedTuple):
    """The sheet whose run asks for the change, and has it open already."""

    job: AssignedJob
    sheet: Sheet


@dataclass(frozen=True)
class Member:
    job: AssignedJob
    sheet: Sheet
    schema_id: int | None
    is_stale: bool
    """Whether the events that it has written may differ from those that it gives now."""
    note: str | None = None
    merged: ScratchBatches | None = None
    """Under `on_existing: merge`, its rows as whole events."""

    def keys(self) -> pl.LazyFrame:
        return with_job(self.merged.scan() if self.merged else self.sheet.keys(), self.job)

    def events(self) -> Iterator[pl.DataFrame]:
        return self.merged.frames() if self.merged else self.sheet.events()

    def marked_events(self, marks: pl.DataFrame) -> Iterator[pl.DataFrame]:
        if self.merged:
            return (marked(frame, marks) for frame in self.merged.frames(quietly=True))
        return self.sheet.marked_events(marks)


def with_job(keys: pl.LazyFrame, job: IngestJob) -> pl.LazyFrame:
    return keys.with_columns(job_id=pl.lit(job.id, pl.Int64)).select(*FOLDED)


class Rereading(Enum):
    """How the sheets that have landed are read. Only a person's wish brings new settings in."""

    AS_LANDED = auto()
    BY_TODAYS_SETTINGS = auto()
    AFRESH = auto()
    """By today's settings, and trusting no result."""


class Lineup:
    """Makes members of sheets, and keeps their parsed rows within the scratch space."""

    def __init__(
        self, project: Project, workspace: Workspace, leaving: Sequence[IngestJob], how: Rereading
    ) -> None:
        self._project, self.workspace, self._leaving, self.how = project, workspace, leaving, how
        self._on_disk: dict[int, int] = {}

    def line_up(
        self, jobs: Sequence[AssignedJob], arrival: Arrival | None, *, is_tail: bool = False
    ) -> list[Member]:
        """`jobs` are all that count or, with `is_tail`, the last of them."""
        if not jobs:
            return []
        schemas, first = self._project.schemas, jobs[0]
        version = schemas.in_force(first.dataset_id, first.order) if is_tail else None
        rollbacks, members = schemas.rollbacks(first.dataset_id), []
        last_file_id = first.file_id if is_tail else 0
        for job in jobs:
            version = rollback_between(rollbacks, last_file_id, job.file_id) or version
            known = schema_for(self._project, job, version)
            with self._blaming(job, jobs):
                if arrival and arrival.job.id == job.id and arrival.sheet.known == known:
                    sheet, note = arrival.sheet, None
                else:
                    sheet, note = self._open(job, known)
                version = register_schema(self._project, job, sheet, version)
                sheet.keys()
                # Working its results out again may have put its events in doubt.
                job = self._project.jobs.assigned(job.id) if sheet.rows_on_disk() else job
                is_stale = job.has_written and job.fingerprint != sheet.store.fingerprint
                is_stale |= self.how is Rereading.AFRESH
                if is_stale or not job.landed:
                    sheet.survey()
                    sheet.sum_up()
            members.append(Member(job, sheet, version.id if version else None, is_stale, note))
            self.spare_disk(members[-1])
            last_file_id = job.file_id
        return members

    def parse(self, members: Sequence[Member], writes: pl.DataFrame | None = None) -> None:
        """Parse the sheets before the first write, so that an unreadable file changes nothing.

        With `writes`, only those rows are needed.
        """
        for member in members:
            if member.job.id not in self._on_disk:
                with self._blaming(member.job, [each.job for each in members]):
                    if writes is None or member.is_stale or not member.job.landed:
                        member.sheet.prepare()
                    else:
                        member.sheet.get_ready(writes.filter(job_id=member.job.id)[POSITION])
                self.spare_disk(member)

    def spare_disk(self, member: Member) -> None:
        """Discard the member's parsed rows if the scratch space holds too many."""
        is_ours = member.sheet.source.workspace is self.workspace
        if is_ours and (rows := member.sheet.rows_on_disk()):
            self._on_disk[member.job.id] = rows
            if sum(self._on_disk.values()) > ROWS_KEPT_ON_DISK:
                member.sheet.discard_rows()
                self._on_disk[member.job.id] = 0

    def _open(self, job: AssignedJob, known: Schema | None) -> tuple[Sheet, str | None]:
        """The sheet under the first settings that fit it, and a note if that is worth knowing."""
        project, where, trouble = self._project, sheet_label(job.file_name, job.sheet), None
        source = open_source(project, job, self.workspace)
        if self.how is Rereading.AS_LANDED and job.landed:
            if sheet := open_as_landed(project, job, source, known):
                return sheet, None
            then = settings_then(job)
            if then.identity == project.datasets.get(job.dataset_id).identity:
                sheet = open_sheet(project, job, source, then, known)
                if not first_question(sheet, accepted=job.accepted, landed=job.counts):
                    consults = consulted_versions(project.home, project.datasets, then)
                    why = f"{where} was read again, with today's look-up tables and rates."
                    return sheet, why if consults else None
        # Newer code may have a question about it, which a later file's review has answered.
        answered = project.settings.of_dataset(job.dataset, with_later_answers(project, job))
        for settings in (settings_for(project, job), landed_settings(project, job), answered):
            sheet = open_sheet(
                project, job, source, settings, known, afresh=self.how is Rereading.AFRESH
            )
            try:
                question = first_question(sheet, accepted=job.accepted, landed=job.counts)
            except BadInputError as error:
                if is_full_disk(error):
                    raise
                trouble = trouble or str(error)
                continue
            if question is None:
                how = "with a later answer" if settings is answered else "as when it landed"
                why = f"{where} was read {how}. By today's settings: {trouble}"
                return sheet, trouble and why
            answers = " or ".join(question.answers)
            advice = f" To answer, set {answers} in timetiles.yaml." if answers else ""
            trouble = trouble or question.text + advice
        raise BadInputError(UNREADABLE, trouble or "")

    @contextmanager
    def _blaming(self, job: IngestJob, needed: Sequence[IngestJob]) -> Iterator[None]:
        """Each unreadable file stands in the way of undoing another, so all must go together."""
        try:
            yield
        except BadInputError as error:
            if is_full_disk(error) or not job.landed:
                raise
            stored, where = self._project.blobs.sizes(), sheet_label(job.file_name, job.sheet)
            files = map(self._project.files.get, dict.fromkeys(each.file_id for each in needed))
            lost = [file.key for file in files if stored.get(file.sha256) != file.size]
            keys = list(dict.fromkeys([*(j.file_key for j in self._leaving), job.file_key, *lost]))
            advice = f"Mend that, or take it out with: timetiles undo {' '.join(keys)}"
            if lost:
                advice = f"Stored copies that are gone: {len(lost):,}. {mending_lost_copies(keys)}"
            raise BadInputError(
                UNREADABLE,
                f"The dataset must be worked out again, but {where} cannot be read as it was: "
                f"{error} None of its events was changed. {advice}",
            ) from error
