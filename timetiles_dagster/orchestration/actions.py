"""What a person can launch from the UI. A file that needs a run then gets it from a sensor."""

from collections.abc import Callable
from typing import Any

import dagster as dg
from pydantic import Field

from timetiles_dagster.orchestration.old_runs import delete_old_runs
from timetiles_dagster.orchestration.resources import PipelineResource, plain_failures
from timetiles_dagster.orchestration.retirement import restore_file, retire_files
from timetiles_dagster.pipeline import dead_letters, review
from timetiles_dagster.pipeline.leftovers import clear_leftovers
from timetiles_dagster.pipeline.project import Project
from timetiles_dagster.pipeline.rebuild import rebuild as rebuild_dataset
from timetiles_dagster.pipeline.withdrawal import repair as repair_datasets


class Signed(dg.Config):
    by: str = Field(default="Dagster UI", description="Your name, which is kept with the decision.")


class Rejection(Signed):
    job_id: int = Field(description="The number in the question. `dead_letters` lists them all.")


class Approval(Rejection):
    settings: list[str] = Field(
        default=[],
        description="The answer, such as date_order=dmy. None accepts the sheet as it is.",
    )


class Letters(dg.Config):
    ids: list[int] = Field(default=[], description="The letters' ids. Or else use the keys below.")
    file_key: str = Field(default="", description="All open letters of the file with this key.")
    reason: str = Field(default="", description="All open letters with this reason.")
    all: bool = Field(default=False, description="All open letters.")

    def choice(self) -> dead_letters.Choice:
        return dead_letters.Choice(self.ids, self.file_key, self.reason, self.all)


class Dismissal(Letters, Signed):
    pass


class Undoing(Signed):
    file_key: str = Field(description="The file's key, which is also its partition.")


class Restoring(dg.Config):
    file_key: str = Field(description="The file's key, which was also its partition.")


class Rebuilding(dg.Config):
    dataset: str = Field(description="The dataset's name.")


def action(
    form: type[dg.Config],
) -> Callable[[Callable[[Project, Any], list[str]]], dg.JobDefinition]:
    """A job of one step, named after the function, that logs the lines it returns."""

    def define(act: Callable[[Project, Any], list[str]]) -> dg.JobDefinition:
        @dg.op(name=f"{act.__name__}_form", description=act.__doc__, out=dg.Out(dg.Nothing))
        def step(context: dg.OpExecutionContext, config: form, timetiles: PipelineResource) -> None:  # type: ignore[valid-type]
            with plain_failures():
                for line in act(timetiles.project, config):
                    context.log.info(line)

        @dg.job(name=act.__name__, description=act.__doc__)
        def job() -> None:
            step()

        return job

    return define


@action(Approval)
def approve(project: Project, form: Approval) -> list[str]:
    """Answers a paused sheet's question. The sheet then runs to its end."""
    job = review.approve(project, form.job_id, form.settings, form.by)
    project.files.make_due([job.file_key])
    return [f"Approved. {job.file_key} runs again in a few seconds."]


@action(Rejection)
def reject(project: Project, form: Rejection) -> list[str]:
    """Leaves a paused sheet out of its dataset."""
    return [f"Rejected job {review.reject(project, form.job_id, form.by).id}."]


@action(Letters)
def replay(project: Project, form: Letters) -> list[str]:
    """Runs the files of dead letters again, after the settings or the code were mended."""
    keys = dead_letters.replay(project, dead_letters.choose(project, form.choice()))
    project.files.make_due(keys)
    return [f"{key} runs again in a few seconds." for key in keys] or ["No open letter matches."]


@action(Dismissal)
def dismiss(project: Project, form: Dismissal) -> list[str]:
    """Closes dead letters that need nothing more. Their files stay stored."""
    letters = dead_letters.choose(project, form.choice())
    return [f"Dismissed {project.letters.dismiss([each.id for each in letters], form.by):,}."]


@action(Undoing)
def undo(project: Project, form: Undoing) -> list[str]:
    """Takes an import back, as if the file had never come."""
    return [*review.undo(project, form.file_key, form.by), f"Undid {form.file_key}."]


@action(Rebuilding)
def rebuild(project: Project, form: Rebuilding) -> list[str]:
    """Works a dataset out again from its stored files, under today's settings."""
    done = rebuild_dataset(project, form.dataset)
    project.files.make_due(done.keys_to_run)
    return [*done.notes, f"It has {done.events_after:,} events, from {done.events_before:,}."]


@action(dg.Config)
def repair(project: Project, _form: dg.Config) -> list[str]:
    """Finishes a rework that a crash cut off. A sensor launches it when it is needed."""
    return repair_datasets(project)


@action(dg.Config)
def housekeeping(project: Project, _form: dg.Config) -> list[str]:
    """Retires old partitions and runs, and clears caches. Files, events and dead letters stay."""
    instance = dg.OpExecutionContext.get().instance
    cleared = clear_leftovers(project) | {
        "partitions": retire_files(project, instance),
        "runs": delete_old_runs(project, instance),
    }
    return [f"Cleared {kind}: {count:,}." for kind, count in cleared.items()]


@action(Restoring)
def restore(project: Project, form: Restoring) -> list[str]:
    """Brings back the partition of a file that housekeeping has retired."""
    return [restore_file(project, dg.OpExecutionContext.get().instance, form.file_key)]


ACTIONS = [approve, reject, replay, dismiss, undo, rebuild, repair, housekeeping, restore]
