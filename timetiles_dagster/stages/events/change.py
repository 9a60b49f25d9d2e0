"""The one function that changes events.

A new file, a late one, an undo, a rebuild and a correction all ask the same: for these ids, what
should the events be? It reads all that it needs before it writes, and can be cut off anywhere: the
job's `rows_written`, `rework_pending` or an original that is not shown then tells the next caller.
"""

from collections.abc import Callable, Collection, Sequence

from timetiles_dagster.domain.errors import UsageError
from timetiles_dagster.domain.events.counts import RowCounts
from timetiles_dagster.domain.place import Location
from timetiles_dagster.domain.question import QuestionError
from timetiles_dagster.project import Project
from timetiles_dagster.stages.combining.recombining import recombine
from timetiles_dagster.stages.combining.standing import is_behind, obstacle, recipe_of
from timetiles_dagster.stages.digests import stages_version
from timetiles_dagster.stages.events.difference import WRITES
from timetiles_dagster.stages.events.doubts import loss_question, merges_undone
from timetiles_dagster.stages.events.landing import record_change
from timetiles_dagster.stages.events.members import Arrival, Lineup, Rereading
from timetiles_dagster.stages.events.planning import Plan, plan_change
from timetiles_dagster.stages.events.showing import prepare_showing, set_originals_aside
from timetiles_dagster.stages.events.writing import Writer
from timetiles_dagster.stages.opening import open_workspace
from timetiles_dagster.stages.schema.versions import schema_lock
from timetiles_dagster.stages.sheet import OutdatedResultsError
from timetiles_dagster.stages.upgrade.guards import keep_stranded_events
from timetiles_dagster.stages.upgrade.survey import survey_old_sheets
from timetiles_dagster.stages.workspace import Workspace
from timetiles_dagster.store.datasets import Dataset
from timetiles_dagster.store.jobs import AssignedJob
from timetiles_dagster.store.moved_ids import MovedIds
from timetiles_dagster.store.time_index import deferred_time_index
from timetiles_dagster.store.views import refresh_view


def change_events(
    project: Project,
    dataset_id: int,
    arrival: Arrival | None = None,
    *,
    leaving: Sequence[AssignedJob] = (),
    afresh: bool = False,
    expired: Collection[Location] = (),
    correcting: Sequence[str] | None = None,
    on_planned: Callable[[], object] = lambda: None,
    on_progress: Callable[[int], None] | None = None,
) -> list[str]:
    """Make the events what the sheets that count, and then the corrections, make them.

    Those sheets are the landed ones and `arrival`, but for the `leaving` ones. A combined dataset
    has its members in their place. Today's settings reach the landed ones only with `afresh`, or
    when one arrives again and has changed. A sheet that is read again gives up its `expired` dots.
    `correcting` says that no sheet has changed, but the corrections of these ids have.
    `on_planned` runs in the transaction that begins the writing, so what it records holds
    only if the change can be made. The caller holds the dataset's lock. Returns notes for people.
    """
    dataset = project.datasets.get(dataset_id)
    with open_workspace(project, f"dataset.{dataset_id}") as workspace:
        workspace.on_progress = on_progress or workspace.on_progress
        workspace.renews_ids, workspace.expired = afresh, expired
        plan, recipe = None, recipe_of(project, dataset.name) if dataset.combining else None
        if recipe and (cause := obstacle(project, recipe)):
            raise UsageError(cause)
        if not recipe and (correcting is None or dataset.rework_pending):
            lineup, plan = _plan(project, workspace, dataset, arrival, leaving, afresh=afresh)

        with project.db.transaction():
            on_planned()
            if plan:
                _begin(project, dataset, plan, leaving, is_in_force=bool(arrival), afresh=afresh)
            set_originals_aside(project, dataset_id, plan, correcting or ())

        combining = dataset.combining
        if recipe and (afresh or is_behind(project, recipe)):
            combining = recombine(project, recipe, workspace, afresh=afresh)
        writer = Writer(project, dataset_id)
        rows = plan.difference.writes.height if plan else 0
        with deferred_time_index(project.db, project.locks, rows):
            effects = _write_sheets(writer, lineup, plan) if plan else {}
        if plan and plan.is_rework:
            writer.delete(plan.difference.strays)
        show_corrected = prepare_showing(project, dataset_id, workspace, writer)

        with project.locks.held(schema_lock(dataset_id)), project.db.transaction():
            show_corrected()
            if plan:
                if not plan.is_rework:
                    # The table tells what is written, but not what is still to go.
                    writer.delete(plan.difference.strays)
                record_change(project, dataset_id, plan, effects, arrival and arrival.job.id)
            project.datasets.update(
                dataset_id, rework_pending=False, view_is_stale=True, combining=combining
            )
    refresh_view(project.db, dataset_id, is_patient=True)
    return [member.note for member in plan.members if member.note] if plan else []


def _plan(
    project: Project,
    workspace: Workspace,
    dataset: Dataset,
    arrival: Arrival | None,
    leaving: Sequence[AssignedJob],
    *,
    afresh: bool,
) -> tuple[Lineup, Plan]:
    """Plan the change, parse every sheet that it needs, and ask every question."""
    on_existing = project.settings.of_dataset(dataset.name, dataset.answers).on_existing
    how = Rereading.AFRESH if afresh else Rereading.AS_LANDED
    if arrival and arrival.job.landed and _is_stale(project, arrival):
        how = Rereading.BY_TODAYS_SETTINGS
    while True:
        lineup = Lineup(project, workspace, leaving, how)
        try:
            plan = plan_change(project, lineup, dataset, on_existing, arrival, leaving)
            writes = plan.difference.writes
            writing = set(writes["job_id"].unique())
            needed = [m for m in plan.members if m.is_stale or m.job.id in writing]
            # A change that reads no file is the same under any code.
            if needed and not afresh and survey_old_sheets(project, dataset.id, workspace):
                continue
            lineup.parse([member for member in needed if not member.merged], writes)
            break
        except OutdatedResultsError as error:
            if arrival and error.args == (arrival.sheet,):
                raise
    question = merges_undone(plan.members, plan.effects, on_existing)
    if question := question or (arrival and loss_question(arrival, plan.members, plan.effects)):
        with project.locks.held(schema_lock(dataset.id)), project.db.transaction():
            project.schemas.tidy(dataset.id, paused_job_id=arrival.job.id if arrival else 0)
        raise QuestionError(question)
    if not afresh:
        strays = plan.difference.strays.current
        keep_stranded_events(project, dataset.id, strays, leaving, workspace)
    return lineup, plan


def _begin(
    project: Project,
    dataset: Dataset,
    plan: Plan,
    leaving: Sequence[AssignedJob],
    *,
    is_in_force: bool,
    afresh: bool,
) -> None:
    moved = MovedIds(project.db, dataset.id)
    for job in (*leaving, *(m.job for m in plan.members if m.is_stale or not m.job.landed)):
        moved.forget_doubts(job.id)
        project.jobs.update(job.id, code_version=stages_version())
    if afresh:
        moved.clear()
    project.datasets.update(dataset.id, rework_pending=plan.is_rework)
    if is_in_force or afresh:
        settings = project.settings.of_dataset(dataset.name, dataset.answers)
        in_force = {"identity": settings.identity, "settings": settings.as_stated()}
        project.datasets.update(dataset.id, **in_force)
    for member in (each for each in plan.members if each.is_stale):
        # So whoever finishes this after a crash reads it the same way.
        stated = member.sheet.settings.as_stated()
        project.jobs.update(member.job.id, fingerprint=None, settings=stated)


def _write_sheets(writer: Writer, lineup: Lineup, plan: Plan) -> dict[int, RowCounts]:
    every, effects = plan.difference.writes, {}
    # Parting them makes a copy.
    is_alone = len(plan.members) == 1
    writes = {} if is_alone else every.partition_by("job_id", as_dict=True)
    for member in plan.members:
        own = every if is_alone else writes.get((member.job.id,), WRITES.to_frame())
        is_resumed = not (member.job.landed or member.is_stale)
        so_far = member.job.counts if is_resumed else RowCounts()
        effects[member.job.id] = writer.write(member, own, so_far)
        lineup.spare_disk(member)
    return effects


def _is_stale(project: Project, arrival: Arrival) -> bool:
    return project.jobs.get(arrival.job.id).fingerprint != arrival.sheet.store.fingerprint
