"""A job of one step that a person launches from a form."""

from collections.abc import Callable
from typing import Any

import dagster as dg

from timetiles_dagster.defs.datasets.reporting import report_datasets
from timetiles_dagster.defs.ingest.pages import report_stale_pages
from timetiles_dagster.defs.resources import PipelineResource
from timetiles_dagster.defs.sensing import CATCH_UP_SECONDS
from timetiles_dagster.project import Project
from timetiles_dagster.ui.links import blank_form, form_name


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
            with timetiles.refusals():
                for line in act(timetiles.project, config):
                    context.log.info(line)
                report_datasets(timetiles.project, context.instance)
                report_stale_pages(timetiles.project, context.instance, CATCH_UP_SECONDS)

        @dg.job(name=name, description="\n".join([f"{act.__doc__}\n", *meanings]).strip())
        def job() -> None:
            step()

        return job

    return define
