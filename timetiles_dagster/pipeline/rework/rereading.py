"""Read a dataset's stored files again, in order of receipt."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from timetiles_dagster.domain.counts import RowCounts
from timetiles_dagster.domain.errors import BadInputError
from timetiles_dagster.domain.schema import Schema
from timetiles_dagster.domain.wording import mending_lost_copies, place_of
from timetiles_dagster.pipeline.opening import landed_settings, open_sheet, settings_for
from timetiles_dagster.pipeline.project import Project
from timetiles_dagster.pipeline.questions import first_question
from timetiles_dagster.pipeline.schema_versions import register_schema
from timetiles_dagster.pipeline.sheet import Sheet, as_ledger
from timetiles_dagster.pipeline.spool import Bench, Spool
from timetiles_dagster.store.disk import is_full_disk
from timetiles_dagster.store.jobs import Job
from timetiles_dagster.store.schemas import rollback_between

ROWS_KEPT_ON_DISK = 2_000_000
"""Sheets past this are read a second time if they are needed, so that long histories fit."""


class Arrival(NamedTuple):
    """The sheet whose run needs the rework, and has it open already."""

    job: Job
    sheet: Sheet


@dataclass
class Reread:
    job: Job
    ledger: Spool
    counts: RowCounts
    schema_id: int | None
    digest: str
    settings: dict[str, Any]
    note: str | None
    kept: Sheet | None
    reopen: Callable[[], Sheet]

    @property
    def has_changed(self) -> bool:
        """Whether it now gives other events than when it landed."""
        return (self.digest, self.schema_id) != (self.job.outcome_digest, self.job.schema_id)

    @contextmanager
    def sheet(self) -> Iterator[Sheet]:
        sheet = self.kept or self.reopen()
        yield sheet
        if not self.kept:
            sheet.discard()


def read_again(
    project: Project,
    jobs: Sequence[Job],
    bench: Bench,
    arrival: Arrival | None,
    *,
    whole: bool,
    leaving: Sequence[Job] = (),
) -> list[Reread]:
    """Each sheet is held against the schema that the ones before it leave.

    `whole`: the jobs are all that count, so the first one starts from no schema.
    """
    if not jobs:
        return []
    version = None if whole else project.schemas.in_force(jobs[0].owner, jobs[0].order)
    rollbacks = project.schemas.rollbacks(jobs[0].owner)
    reread, rows, last_file_id = [], 0, 0 if whole else jobs[0].file_id
    for job in jobs:
        version = rollback_between(rollbacks, last_file_id, job.file_id) or version
        known = version.definition if version else None
        if arrival and arrival.job.id == job.id and arrival.sheet.known == known:
            sheet, note = arrival.sheet, None
        else:
            try:
                sheet, note = _open(project, job, known, bench)
            except BadInputError as error:
                rest = jobs[jobs.index(job) + 1 :]
                raise _stuck(project, job, error, rest, leaving) from error
        before, version = version, register_schema(project, job, sheet, version)
        if version and version != before and version.job_id != job.id:
            # The version is this sheet's now, as after an undo of the one that brought it.
            project.schemas.update(version.id, statistics=sheet.statistics)
        ledger = Spool(bench)
        for batch in sheet.events():
            ledger.add(as_ledger(batch, job.id))
        rows += sheet.counts.read
        keep = rows <= ROWS_KEPT_ON_DISK or sheet.bench is not bench
        reread.append(
            Reread(
                job=job,
                ledger=ledger,
                counts=sheet.counts,
                digest=sheet.digest,
                settings=sheet.settings.as_stated(),
                schema_id=version.id if version else None,
                note=note,
                kept=sheet if keep else None,
                reopen=partial(open_sheet, project, job, sheet.settings, known, bench),
            )
        )
        if not keep:
            sheet.discard()
        last_file_id = job.file_id
    return reread


def _open(
    project: Project, job: Job, known: Schema | None, bench: Bench
) -> tuple[Sheet, str | None]:
    """Under today's settings or, where those do not fit the sheet, under those it landed with."""
    where, trouble = place_of(job.file_name, job.sheet), None
    for settings in (settings_for(project, job), landed_settings(project, job)):
        try:
            sheet = open_sheet(project, job, settings, known, bench)
            question = first_question(sheet, accepted=job.accepted, landed=job.counts)
        except BadInputError as error:
            if is_full_disk(error):
                raise
            trouble = trouble or str(error)
            continue
        if question is None:
            note = trouble and f"{where} was read as when it landed. By today's settings: {trouble}"
            return sheet, note
        trouble = trouble or question.text
    raise BadInputError("history_unreadable", f"{where} cannot be read as it was: {trouble}")


def _stuck(
    project: Project, job: Job, error: BadInputError, rest: Sequence[Job], leaving: Sequence[Job]
) -> BadInputError:
    """Each unreadable file stands in the way of undoing another, so all must go together."""
    stored = project.blobs.sizes()
    files = map(project.files.get, dict.fromkeys(each.file_id for each in (job, *rest)))
    lost = [file.key for file in files if stored.get(file.sha256) != file.size]
    keys = list(dict.fromkeys([*(each.file_key for each in leaving), job.file_key, *lost]))
    advice = f"Mend that, or take it out with: timetiles undo {' '.join(keys)}"
    if lost:
        advice = f"Stored copies that are gone: {len(lost):,}. {mending_lost_copies(keys)}"
    text = f"The dataset must be worked out again, but {error} No event was changed. {advice}"
    return BadInputError("history_unreadable", text)
