"""What Dagster loads."""

import dagster as dg

from timetiles_dagster.defs.datasets.assets import dataset_specs
from timetiles_dagster.defs.ingest.again import ingest_again
from timetiles_dagster.defs.ingest.assets import stage_assets
from timetiles_dagster.defs.ingest.jobs import ingest
from timetiles_dagster.defs.ingest.sensors import pending_files, stale_pages, uploads
from timetiles_dagster.defs.maintenance.housekeeping import (
    housekeeping,
    housekeeping_schedule,
    restore,
)
from timetiles_dagster.defs.removal.actions import REMOVALS
from timetiles_dagster.defs.resources import RESOURCE_KEY, PipelineResource
from timetiles_dagster.defs.review.actions import ACTIONS
from timetiles_dagster.defs.review.assets import attention, dead_letter_review, dead_letters
from timetiles_dagster.defs.review.jobs import (
    list_dead_letters,
    weekly_review,
    weekly_review_schedule,
)
from timetiles_dagster.defs.review.sensors import alerts, failed_runs
from timetiles_dagster.defs.sources.assets import source_definitions, source_keys
from timetiles_dagster.defs.sources.pull import pull
from timetiles_dagster.settings.loading import sound_settings

__all__ = ["PipelineResource", "build_defs", "defs"]


def build_defs(timetiles: PipelineResource) -> dg.Definitions:
    """For the home that the resource names, with its sources and datasets as they are now."""
    home = timetiles.get_home()
    settings = sound_settings(home.settings_file)
    stages, datasets = stage_assets(source_keys(settings)), dataset_specs(home, settings)
    forms = [*ACTIONS, *REMOVALS, restore, ingest_again]
    return dg.Definitions.merge(
        source_definitions(settings),
        dg.Definitions(
            assets=[*stages, *datasets, attention, dead_letters, dead_letter_review],
            jobs=[ingest, pull, *forms, list_dead_letters, weekly_review, housekeeping],
            sensors=[uploads, pending_files, stale_pages, failed_runs, alerts],
            schedules=[weekly_review_schedule(settings), housekeeping_schedule(settings)],
            resources={RESOURCE_KEY: timetiles},
            # A process for each step would cost ten seconds a file, and parse it five times.
            executor=dg.in_process_executor,
        ),
    )


defs = build_defs(PipelineResource())
