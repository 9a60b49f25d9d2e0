"""What Dagster loads."""

import dagster as dg

from timetiles_dagster.orchestration import jobs, schedules
from timetiles_dagster.orchestration.actions import ACTIONS
from timetiles_dagster.orchestration.assets import STAGE_ASSETS
from timetiles_dagster.orchestration.dead_letters import dead_letter_review, dead_letters
from timetiles_dagster.orchestration.resources import RESOURCE_KEY, PipelineResource
from timetiles_dagster.orchestration.sensors import SENSORS
from timetiles_dagster.orchestration.sources import source_definitions

defs = dg.Definitions.merge(
    source_definitions(),
    dg.Definitions(
        assets=[*STAGE_ASSETS, dead_letters, dead_letter_review],
        jobs=[jobs.ingest, jobs.list_dead_letters, jobs.weekly_review, *ACTIONS],
        sensors=SENSORS,
        schedules=[schedules.weekly_review, schedules.housekeeping],
        resources={RESOURCE_KEY: PipelineResource()},
        # A process for each step would cost ten seconds a file, and parse it five times.
        executor=dg.in_process_executor,
    ),
)
