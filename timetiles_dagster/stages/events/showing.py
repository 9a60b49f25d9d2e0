"""Corrections in a change: files write a corrected event's original, which is then shown."""

from collections.abc import Callable, Sequence

import polars as pl

from timetiles_dagster.domain.files.table import ROW
from timetiles_dagster.project import Project
from timetiles_dagster.stages.events.correcting import corrected
from timetiles_dagster.stages.events.planning import Plan
from timetiles_dagster.stages.events.writing import Writer
from timetiles_dagster.stages.workspace import Workspace
from timetiles_dagster.store.events import LINKED
from timetiles_dagster.store.originals import Originals


def set_originals_aside(
    project: Project, dataset_id: int, plan: Plan | None, correcting: Sequence[str]
) -> None:
    """Copy newly corrected events to the originals, and mark those that are to be shown anew."""
    originals = Originals(project.db, dataset_id)
    if (ids := originals.ids()).is_empty():
        return
    is_reread = plan and any(member.is_stale for member in plan.members)
    if plan and is_reread:
        project.corrections.move(dataset_id, _new_ids(plan, ids))
    originals.take_in()
    in_doubt = originals.ids() if is_reread else pl.Series(correcting, dtype=pl.String)
    originals.mark(in_doubt, is_shown=False)


def prepare_showing(
    project: Project, dataset_id: int, workspace: Workspace, writer: Writer
) -> Callable[[], None]:
    """This may ask a geocoder. What it gives only writes, in the caller's transaction."""
    originals = Originals(project.db, dataset_id)
    if (ids := originals.unshown()).is_empty():
        return lambda: None
    corrections = project.corrections.of_dataset(dataset_id)
    as_given = originals.look_up(ids, LINKED)
    drafts = corrected(project, workspace, dataset_id, as_given, corrections)
    wanted = pl.from_dicts((draft.as_event() for draft in drafts), LINKED)

    def show() -> None:
        writer.show(ids, wanted)
        originals.mark(ids, is_shown=True)
        originals.delete(ids.filter(~ids.is_in([each.event_id for each in corrections])))

    return show


def _new_ids(plan: Plan, corrected_ids: pl.Series) -> dict[str, str]:
    """Where a corrected event's row gets another id, its corrections go with it."""
    going = plan.difference.strays.current.filter(pl.col("id").is_in(corrected_ids.implode()))
    found: dict[str, str] = {}
    for member in plan.members:
        if member.is_stale and (own := going.filter(job_id=member.job.id)).height:
            pairs = own.lazy().join(member.keys(), ROW, suffix="_new").select("id", "id_new")
            # After an unpivot, several rows share a number.
            found |= dict(pairs.unique("id", keep="none").collect().iter_rows())
    return found
