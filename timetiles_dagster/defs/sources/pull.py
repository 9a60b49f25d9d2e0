"""The job that fetches one source by hand."""

import dagster as dg
from pydantic import Field

from timetiles_dagster.defs.action import action
from timetiles_dagster.defs.sources.reporting import fetched
from timetiles_dagster.intake import pulling
from timetiles_dagster.project import Project
from timetiles_dagster.settings.sources import UPLOADS


class Pulling(dg.Config):
    source: str = Field(default=UPLOADS, description="Its name, as the group `sources` lists it.")


@action(Pulling)
def pull(project: Project, form: Pulling) -> list[str]:
    """Fetches one source now. Each new file then gets its own run."""
    pulled = pulling.pull(project, form.source)
    project.files.make_due(pulled.new_keys)
    if pulled.error:
        raise dg.Failure(pulled.error, allow_retries=False)
    dg.OpExecutionContext.get().log_event(fetched(form.source, pulled.new_files))
    return [f"Received {key}." for key in pulled.new_keys] or ["Nothing is new."]
