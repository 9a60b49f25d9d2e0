"""What a person can launch from the UI. A file that needs a run then gets it from a sensor."""

from collections.abc import Callable
from typing import Any

import dagster as dg

from timetiles_dagster.orchestration import forms
from timetiles_dagster.orchestration.old_runs import delete_old_runs
from timetiles_dagster.orchestration.pages.links import blank_form, form_name
from timetiles_dagster.orchestration.resources import PipelineResource, plain_failures
from timetiles_dagster.orchestration.retirement import restore_file, retire_files
from timetiles_dagster.orchestration.sources import pull_metadata, source_key
from timetiles_dagster.pipeline import dead_letters, pulling, review
from timetiles_dagster.pipeline.leftovers import clear_leftovers
from timetiles_dagster.pipeline.project import Project
from timetiles_dagster.pipeline.rebuild import rebuild as rebuild_dataset
from timetiles_dagster.pipeline.withdrawal import repair as repair_datasets


def action(
    form: type[dg.Config],
) -> Callable[[Callable[[Project, Any], list[str]]], dg.JobDefinition]:
    """A job of one step, named after the function, that logs the lines it returns."""

    def define(act: Callable[[Project, Any], list[str]]) -> dg.JobDefinition:
        name, fields = act.__name__, form.model_fields.items()
        # The list of jobs shows a job's description raw, so the link goes to its step.
        link = blank_form(name, form) if fields else ""
        meanings = (f"- {key}: {field.description}" for key, field in fields)

        @dg.op(name=form_name(name), description=f"{act.__doc__} {link}", out=dg.Out(dg.Nothing))
        def step(context: dg.OpExecutionContext, config: form, timetiles: PipelineResource) -> None:  # type: ignore[valid-type]
            with plain_failures():
                for line in act(timetiles.project, config):
                    context.log.info(line)

        @dg.job(name=name, description="\n".join([f"{act.__doc__}\n", *meanings]).strip())
        def job() -> None:
            step()

        return job

    return define


@action(forms.Approval)
def approve(project: Project, form: forms.Approval) -> list[str]:
    """Answers a paused sheet's question. The sheet then runs to its end."""
    job = review.approve(project, form.job_id, form.settings, form.by)
    project.files.make_due([job.file_key])
    return [f"Approved. {job.file_key} runs again in a few seconds."]


@action(forms.Rejection)
def reject(project: Project, form: forms.Rejection) -> list[str]:
    """Leaves a paused sheet out of its dataset."""
    return [f"Rejected job {review.reject(project, form.job_id, form.by).id}."]


@action(forms.Letters)
def replay(project: Project, form: forms.Letters) -> list[str]:
    """Runs the files of dead letters again, after the settings or the code were mended."""
    keys = dead_letters.replay(project, dead_letters.choose(project, form.choice()))
    project.files.make_due(keys)
    return [f"{key} runs again in a few seconds." for key in keys] or ["No open letter matches."]


@action(forms.Dismissal)
def dismiss(project: Project, form: forms.Dismissal) -> list[str]:
    """Closes dead letters that need nothing more. Their files stay stored."""
    return [f"Letters dismissed: {dead_letters.dismiss(project, form.choice(), form.by):,}."]


@action(forms.Undoing)
def undo(project: Project, form: forms.Undoing) -> list[str]:
    """Takes an import back, as if the file had never come."""
    return [
        *review.undo(project, form.file_key.split() or [""], form.by),
        f"Undid {form.file_key}.",
    ]


@action(forms.Pulling)
def pull(project: Project, form: forms.Pulling) -> list[str]:
    """Fetches one source now. Each new file then gets its own run."""
    pulled = pulling.pull(project, form.source)
    project.files.make_due(pulled.new_keys)
    if pulled.error:
        raise dg.Failure(pulled.error, allow_retries=False)
    fetched = dg.AssetMaterialization(source_key(form.source), metadata=pull_metadata(pulled))
    dg.OpExecutionContext.get().log_event(fetched)
    return [f"Received {key}." for key in pulled.new_keys] or ["Nothing is new."]


@action(forms.Rebuilding)
def rebuild(project: Project, form: forms.Rebuilding) -> list[str]:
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
    project.settings.check("housekeeping")
    instance = dg.OpExecutionContext.get().instance
    cleared = clear_leftovers(project) | {
        "partitions": retire_files(project, instance),
        "runs": delete_old_runs(project, instance),
    }
    return [f"Cleared {kind}: {count:,}." for kind, count in cleared.items()]


@action(forms.OfFile)
def restore(project: Project, form: forms.OfFile) -> list[str]:
    """Brings back the partition of a file that housekeeping has retired."""
    return [restore_file(project, dg.OpExecutionContext.get().instance, form.file_key)]


ACTIONS = [approve, reject, replay, dismiss, undo, pull, rebuild, repair, housekeeping, restore]
