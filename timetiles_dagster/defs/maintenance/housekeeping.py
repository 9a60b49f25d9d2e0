"""The daily sweep, and the way back for a partition that it has retired."""

import dagster as dg
from pydantic import Field

from timetiles_dagster.defs.action import action
from timetiles_dagster.defs.maintenance.leftovers import clear_leftovers
from timetiles_dagster.defs.maintenance.old_runs import delete_old_runs
from timetiles_dagster.defs.maintenance.retirement import restore_file, retire_files
from timetiles_dagster.project import Project
from timetiles_dagster.settings.model import Settings
from timetiles_dagster.stages.geocoding.expiry import expire_answers


class OfFile(dg.Config):
    file_key: str = Field(default="", description="The file's key, which names its partition.")


@action(dg.Config)
def housekeeping(project: Project, _form: dg.Config) -> list[str]:
    """Retires old partitions and runs, and clears caches. Files, events and dead letters stay."""
    project.settings.check("housekeeping")
    instance = dg.OpExecutionContext.get().instance
    cleared = (
        expire_answers(project)
        | clear_leftovers(project)
        | {
            "partitions": retire_files(project, instance),
            "runs": delete_old_runs(project, instance),
        }
    )
    return [f"Cleared {kind}: {count:,}." for kind, count in cleared.items()]


@action(OfFile)
def restore(project: Project, form: OfFile) -> list[str]:
    """Brings back the partition of a file that housekeeping has retired."""
    return [restore_file(project, dg.OpExecutionContext.get().instance, form.file_key)]


def housekeeping_schedule(settings: Settings) -> dg.ScheduleDefinition:
    return dg.ScheduleDefinition(
        name="housekeeping_schedule",
        job=housekeeping,
        cron_schedule=settings.housekeeping.schedule,
        execution_timezone=settings.timezone,
        default_status=dg.DefaultScheduleStatus.RUNNING,
        description="Keeps Dagster's history and the caches from growing without end.",
    )
