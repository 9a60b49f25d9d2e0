"""What Dagster loads."""

import dagster as dg

from timetiles_dagster.orchestration import jobs, sensors
from timetiles_dagster.orchestration.assets import STAGE_ASSETS
from timetiles_dagster.orchestration.resources import RESOURCE_KEY, PipelineResource

defs = dg.Definitions(
    assets=STAGE_ASSETS,
    jobs=[jobs.ingest],
    sensors=[sensors.uploads, sensors.pending_files],
    resources={RESOURCE_KEY: PipelineResource()},
    # A process for each step would cost ten seconds a file, and parse it five times.
    executor=dg.in_process_executor,
)
