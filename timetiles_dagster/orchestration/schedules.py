"""The schedules. All are on by default."""

import dagster as dg

from timetiles_dagster.orchestration import actions, jobs
from timetiles_dagster.orchestration.sources import SETTINGS

weekly_review = dg.ScheduleDefinition(
    name="weekly_review_schedule",
    job=jobs.weekly_review,
    cron_schedule="0 8 * * 1",
    execution_timezone=SETTINGS.timezone,
    default_status=dg.DefaultScheduleStatus.RUNNING,
    description="Each Monday at 08:00, so that nothing that was set aside lies there unseen.",
)

housekeeping = dg.ScheduleDefinition(
    name="housekeeping_schedule",
    job=actions.housekeeping,
    cron_schedule=SETTINGS.housekeeping.schedule,
    execution_timezone=SETTINGS.timezone,
    default_status=dg.DefaultScheduleStatus.RUNNING,
    description="Keeps Dagster's history and the caches from growing without end.",
)
