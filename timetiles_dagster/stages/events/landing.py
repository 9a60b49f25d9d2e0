"""The records of a change whose events are all in. The caller holds the lock and a transaction."""

from collections.abc import Mapping

import polars as pl

from timetiles_dagster.domain.events.counts import RowCounts
from timetiles_dagster.domain.files.table import ROW
from timetiles_dagster.domain.transforms.reshaping_options import Group
from timetiles_dagster.project import Project
from timetiles_dagster.settings.dataset import merge
from timetiles_dagster.stages.answers import in_a_note
from timetiles_dagster.stages.description import describe_whole
from timetiles_dagster.stages.events.members import Member
from timetiles_dagster.stages.events.planning import Plan
from timetiles_dagster.stages.events.writing import with_effect
from timetiles_dagster.state import transitions
from timetiles_dagster.store.events import all_tables
from timetiles_dagster.store.jobs import count_columns
from timetiles_dagster.store.rejected_rows import RejectedRows

NAMELESS = (
    "Some rejected rows have no id that can be read, so no event that one of them may stand for "
    "was removed."
)


def record_change(
    project: Project,
    dataset_id: int,
    plan: Plan,
    effects: Mapping[int, RowCounts],
    arriving: int | None,
) -> None:
    """A job's counts are the plan's, in order of arrival. `effects` are what each did now."""
    members, in_order = plan.members, plan.counts
    letters, counting = RejectedRows(project.db, dataset_id), {each.job.id for each in members}
    for job in project.jobs.half_loaded(dataset_id):
        if job.id not in counting:
            nothing = count_columns(RowCounts(read=job.rows_read))
            project.jobs.update(job.id, rows_written=None, fingerprint=None, **nothing)
    for member in members:
        job, fates = member.job, member.sheet.identify()
        effect = with_effect(fates.counts, fates.kept, effects[job.id])
        effect += RowCounts(removed=plan.difference.strays.current.height * (job.id == arriving))
        counts = effect if in_order is None else in_order[job.id]
        if job.id == arriving:
            letters.count_attempt(job)
            is_out_of_turn = job.landed or member is not members[-1]
            latest = effect if is_out_of_turn and effect != counts else None
            project.jobs.update(job.id, rerun_counts=latest, **count_columns(counts))
        elif counts != job.counts or member.is_stale:
            project.jobs.update(job.id, rerun_counts=None, **count_columns(counts))
            project.files.outdate_pages([job.file_id])
        if member.is_stale or not job.landed:
            _record_landing(project, member)
            letters.reopen_mended_by(job)
            letters.record(job, member.sheet.rejected_rows())
        elif job.settings != (settings := member.sheet.settings.as_stated()):
            project.jobs.update(job.id, settings=settings)
        if member.schema_id and job.schema_id != member.schema_id:
            project.jobs.update(job.id, schema_id=member.schema_id)
            for table in all_tables(project.db, dataset_id) if job.has_written else ():
                table.relink(job.id, member.schema_id)
        _close_mended_rows(letters, member)
        if job.id == arriving:
            transitions.complete(project, job)
    letters.mark_repeats(plan.since_file_id)
    project.schemas.tidy(dataset_id)


def _record_landing(project: Project, member: Member) -> None:
    job, sheet = member.job, member.sheet
    renames = {"renames": sheet.read().renames} if sheet.read().renames else {}
    settings = sheet.settings.as_stated()
    notes = in_a_note(job.rests_on or {}, settings)
    if sheet.identify().nameless:
        notes.append(NAMELESS)
    described = describe_whole(sheet, notes)
    if member.merged:
        undated = member.keys().select(pl.col("occurred_at").null_count()).collect().item()
        described["figures"] |= {"undated": undated}
    project.jobs.update(
        job.id,
        landed=True,
        rows_written=None,
        fingerprint=sheet.store.fingerprint,
        schema_id=member.schema_id,
        answers=merge(job.answers, renames),
        settings=settings,
        timed_columns=sheet.survey().timed_columns,
        **described,
    )
    project.results.keep_only(job.id, [sheet.store.fingerprint])


def _close_mended_rows(letters: RejectedRows, member: Member) -> None:
    """A rejected row's letter closes when a later row with its id lands."""
    if (waiting := letters.waiting_for_id(member.job)).height:
        is_later = pl.col("owner") != member.job.id
        # The rows of a group add to each other, so none of them stands in for a rejected one.
        if not any(isinstance(each, Group) for each in member.sheet.settings.transforms):
            is_later |= pl.col(ROW) > pl.col("bad_row")
        mended = member.keys().join(waiting.lazy(), "id").filter(is_later).collect()
        letters.close(mended["letter"].to_list(), member.job)
