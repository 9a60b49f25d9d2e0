"""The one function that changes events.

A new file, a late one, an undo and a rebuild all ask the same: for these ids, which rows should be
the events? It reads all that it needs before it writes, and can be cut off anywhere: the resume
cursor or `rework_pending` then tells the next caller.
"""

from collections.abc import Callable, Collection, Sequence

from timetiles_dagster.domain.events.counts import RowCounts
from timetiles_dagster.domain.place import Location
from timetiles_dagster.project import Project
from timetiles_dagster.stages.digests import stages_version
from timetiles_dagster.stages.events.difference import WRITES
from timetiles_dagster.stages.events.landing import record_change
from timetiles_dagster.stages.events.members import Arrival, Lineup, Rereading
from timetiles_dagster.stages.events.planning import Plan, plan_change
from timetiles_dagster.stages.events.writing import Writer
from timetiles_dagster.stages.opening import open_workspace
from timetiles_dagster.stages.schema.versions import schema_lock
from timetiles_dagster.stages.sheet import OutdatedResultsError
from timetiles_dagster.stages.upgrade.guards import keep_stranded_events
from timetiles_dagster.stages.upgrade.survey import survey_old_sheets
from timetiles_dagster.store.jobs import AssignedJob
from timetiles_dagster.store.moved_ids import MovedIds


def change_events(
    project: Project,
    dataset_id: int,
    arrival: Arrival | None = None,
    *,
    leaving: Sequence[AssignedJob] = (),
    afresh: bool = False,
    expired: Collection[Location] = (),
    on_planned: Callable[[], None] = lambda: None,
    on_progress: Callable[[int], None] | None = None,
) -> list[str]:
    """Make the events what the sheets that count make them. Returns notes for people.

    Those are the landed ones and `arrival`, but for the `leaving` ones. Today's settings
    reach the landed ones only with `afresh`, or when one of them arrives again and has changed.
    A sheet that is read again gives up its `expired` dots.
    `on_planned` runs in the transaction that begins the writing, so what it records holds
    only if the change can be made. The caller holds the dataset's lock.
    """
    dataset = project.datasets.get(dataset_id)
    settings = project.settings.of_dataset(dataset.name, dataset.answers)
    how = Rereading.AFRESH if afresh else Rereading.AS_LANDED
    if arrival and arrival.job.landed and _is_stale(project, arrival):
        how = Rereading.BY_TODAYS_SETTINGS
    with open_workspace(project, f"dataset.{dataset_id}") as workspace:
        workspace.on_progress = on_progress or workspace.on_progress
        workspace.renews_ids, workspace.expired = afresh, expired
        while True:
            lineup = Lineup(project, workspace, leaving, how)
            try:
                plan = plan_change(project, lineup, dataset, settings.on_existing, arrival, leaving)
                writes = plan.difference.writes.partition_by("job_id", as_dict=True)
                needed = [m for m in plan.members if m.is_stale or (m.job.id,) in writes]
                # A change that reads no file is the same under any code.
                if needed and not afresh and survey_old_sheets(project, dataset_id, workspace):
                    continue
                lineup.parse(needed)
                break
            except OutdatedResultsError as error:
                if arrival and error.args == (arrival.sheet,):
                    raise
        if not afresh:
            strays = plan.difference.strays.current
            keep_stranded_events(project, dataset_id, strays, leaving, workspace)

        with project.db.transaction():
            on_planned()
            _settle_moves(project, dataset_id, plan, leaving, afresh=afresh)
            project.datasets.update(dataset_id, rework_pending=plan.is_rework)
            if arrival or afresh:
                in_force = {"identity": settings.identity, "settings": settings.as_stated()}
                project.datasets.update(dataset_id, **in_force)
            for member in (each for each in plan.members if each.is_stale):
                # So whoever finishes this after a crash reads it the same way.
                stated = member.sheet.settings.as_stated()
                project.jobs.update(member.job.id, fingerprint=None, settings=stated)

        writer, effects = Writer(project, dataset_id), {}
        for member in plan.members:
            own = writes.get((member.job.id,), WRITES.to_frame())
            is_resumed = not (member.job.landed or member.is_stale)
            effect = writer.write(member, own, member.job.counts if is_resumed else RowCounts())
            effects[member.job.id] = effect
            lineup.spare_disk(member)
        writer.delete(plan.difference.strays)

        with project.locks.held(schema_lock(dataset_id)), project.db.transaction():
            arriving = arrival.job.id if arrival else None
            record_change(project, dataset_id, plan, effects, arriving)
            project.datasets.update(dataset_id, rework_pending=False)
    return [member.note for member in plan.members if member.note]


def _settle_moves(
    project: Project, dataset_id: int, plan: Plan, leaving: Sequence[AssignedJob], *, afresh: bool
) -> None:
    moved = MovedIds(project.db, dataset_id)
    for job in (*leaving, *(m.job for m in plan.members if m.is_stale or not m.job.landed)):
        moved.forget_doubts(job.id)
        project.jobs.update(job.id, code_version=stages_version())
    if afresh:
        moved.clear()


def _is_stale(project: Project, arrival: Arrival) -> bool:
    return project.jobs.get(arrival.job.id).fingerprint != arrival.sheet.store.fingerprint
