"""After an upgrade, read each sheet that has events once more, and record the ids that move."""

from functools import partial

import polars as pl

from timetiles_dagster.domain.errors import BadInputError
from timetiles_dagster.domain.events.history import ROW_KEYS
from timetiles_dagster.domain.events.moves import MOVES, NO_MOVES, find_moves
from timetiles_dagster.project import Project
from timetiles_dagster.stages.digests import stages_version
from timetiles_dagster.stages.upgrade.rereading import Outcome, Rereader
from timetiles_dagster.stages.upgrade.respelling import respell_events
from timetiles_dagster.stages.workspace import Workspace
from timetiles_dagster.store.events import Events
from timetiles_dagster.store.jobs import AssignedJob
from timetiles_dagster.store.moved_ids import MovedIds

NO_ROWS = Outcome(ROW_KEYS.to_frame(), is_same_table=False)


def unsurveyed(project: Project, dataset_id: int) -> list[AssignedJob]:
    """The sheets that other code has written. One whose stored copy is gone waits for that."""
    jobs = project.jobs.written_by_other_code(dataset_id, stages_version())
    return [job for job in jobs if _is_stored(project, job)]


def survey_old_sheets(project: Project, dataset_id: int, workspace: Workspace) -> bool:
    """Says whether there were any. The caller holds the dataset's lock."""
    if not (jobs := unsurveyed(project, dataset_id)):
        return False
    moved = MovedIds(project.db, dataset_id)
    events = Events(project.db, dataset_id).row_keys()
    written = events.partition_by("job_id", as_dict=True)
    reader = Rereader(project, workspace, moved.pairs())
    for job in jobs:
        own = written.get((job.id,))
        respell = partial(respell_events, project, job)
        outcomes = [] if own is None else reader.outcomes(job, respell) or [NO_ROWS]
        if own is None and job.timed_columns is None:
            if Events(project.db, dataset_id, earlier=True).is_empty():
                project.jobs.update(job.id, timed_columns=[])
            else:
                reader.outcomes(job, respell)
        moves = NO_MOVES if own is None else _moves_of(job, own, outcomes, events["id"], reader)
        reader.pairs = pl.concat([reader.pairs, moves.drop_nulls()])
        # Each is recorded by itself, so that a run which is cut off loses little.
        with project.db.transaction():
            moved.forget_doubts(job.id)
            moved.add(job.id, moves)
            still_holds = moves.is_empty() and all(each.has_same_values for each in outcomes)
            fingerprint = job.fingerprint if still_holds else None
            project.jobs.update(job.id, code_version=stages_version(), fingerprint=fingerprint)
    return True


def _moves_of(
    job: AssignedJob,
    own: pl.DataFrame,
    outcomes: list[Outcome],
    stored: pl.Series,
    reader: Rereader,
) -> pl.DataFrame:
    taken = pl.concat([stored, reader.pairs["stored_id"]])
    found = [find_moves(own, each.rows, taken, by_row=each.is_same_table) for each in outcomes]
    if any(moves["id"].has_nulls() for moves in found):
        found += [
            find_moves(own, each.rows, taken, by_row=False) for each in reader.of_new_sheets(job)
        ]
    moves = pl.concat(found).unique(maintain_order=True).cast(MOVES)
    pairs = moves.drop_nulls().unique("id", keep="first")
    doubtful = moves.filter(pl.col("stored_id").is_null()).join(pairs, "id", how="anti")
    return pl.concat([pairs, doubtful, moves.filter(pl.col("id").is_null())])


def _is_stored(project: Project, job: AssignedJob) -> bool:
    try:
        project.blobs.path(job.file_sha256)
    except BadInputError:
        return False
    return True
