"""Where an old event and its row cannot be paired, only a rebuild may replace one by the other."""

from collections.abc import Sequence

import polars as pl

from timetiles_dagster.domain.events.moves import NO_MOVES
from timetiles_dagster.domain.question import Question, QuestionError
from timetiles_dagster.domain.wording import sheet_label
from timetiles_dagster.project import Project
from timetiles_dagster.stages.questions import IDENTITY_CHANGED
from timetiles_dagster.stages.sheet import Sheet
from timetiles_dagster.stages.upgrade.rereading import Rereader
from timetiles_dagster.stages.workspace import Workspace
from timetiles_dagster.store.events import Events
from timetiles_dagster.store.jobs import AssignedJob
from timetiles_dagster.store.moved_ids import MovedIds


def concerned_datasets(project: Project, job: AssignedJob) -> set[int]:
    """A table that is now a sheet of its own may once have landed in its file's dataset."""
    of_file = project.datasets.named(job.file_dataset)
    return {job.dataset_id, of_file.id if of_file else job.dataset_id}


def starts_dataset_too_soon(project: Project, job: AssignedJob) -> Question | None:
    """Tables are parted by the columns of their file's dataset, which a rebuild may change."""
    for dataset_id in concerned_datasets(project, job) - {job.dataset_id}:
        doubtful = MovedIds(project.db, dataset_id).doubtful()
        if doubtful.height and not project.jobs.any_written(job.dataset_id):
            return _reads_otherwise(project.jobs.assigned(doubtful["job_id"][0]))
    return None


def doubles_old_rows(project: Project, job: AssignedJob, sheet: Sheet) -> Question | None:
    for dataset_id in concerned_datasets(project, job):
        if (doubtful := MovedIds(project.db, dataset_id).doubtful()).is_empty():
            continue
        shared = doubtful.join(sheet.keys().select("id").collect(), "id", how="semi")
        for batch in shared.iter_slices(project.settings.batch_size):
            held = Events(project.db, job.dataset_id).look_up(batch["id"])
            if (new := batch.join(held, "id", how="anti")).height:
                return _reads_otherwise(project.jobs.assigned(new["job_id"][0]))
    return None


def keep_stranded_events(
    project: Project,
    dataset_id: int,
    strays: pl.DataFrame,
    leaving: Sequence[AssignedJob],
    workspace: Workspace,
) -> None:
    """Raises if the change would delete events only because their sheet now reads otherwise."""
    if strays.is_empty():
        return
    stranded = MovedIds(project.db, dataset_id).stranded().select("job_id", id="stored_id")
    lost = stranded.join(strays, ["id", "job_id"], how="semi")
    lost = lost.remove(pl.col("job_id").is_in([job.id for job in leaving]))
    # No rebuild gets past a sheet that cannot be read, so nothing may keep that from leaving.
    if lost.height and all(map(Rereader(project, workspace, NO_MOVES).outcomes, leaving)):
        raise QuestionError(_reads_otherwise(project.jobs.assigned(lost["job_id"][0])))


def _reads_otherwise(old: AssignedJob) -> Question:
    where = sheet_label(old.file_key, old.sheet)
    return Question(
        reason=IDENTITY_CHANGED,
        text=f"This version of TimeTiles finds other rows in {where} "
        "than the one that loaded it, so going on would double or drop some of its events. "
        f"To read the stored files anew, run: timetiles rebuild {old.dataset}",
        rebuild=old.dataset,
    )
