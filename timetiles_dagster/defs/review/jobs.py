"""The jobs that list what needs a person, and the weekly schedule."""

import dagster as dg

from timetiles_dagster.defs.review.assets import attention, dead_letter_review, dead_letters
from timetiles_dagster.settings.model import Settings

list_dead_letters = dg.define_asset_job(
    "list_dead_letters",
    selection=[dead_letters, attention],
    description="Brings the list of what is set aside or waiting up to date.",
)

weekly_review = dg.define_asset_job(
    "weekly_review",
    selection=[dead_letters, dead_letter_review],
    description="Sums up all open items, and sends that out as an alert.",
)


def weekly_review_schedule(settings: Settings) -> dg.ScheduleDefinition:
    return dg.ScheduleDefinition(
        name="weekly_review_schedule",
        job=weekly_review,
        cron_schedule="0 8 * * 1",
        execution_timezone=settings.timezone,
        default_status=dg.DefaultScheduleStatus.RUNNING,
        description="Each Monday at 08:00, so that nothing that was set aside lies there unseen.",
    )
