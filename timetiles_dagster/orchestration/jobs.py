"""The jobs."""

import dagster as dg

from timetiles_dagster.orchestration.assets import STAGE_ASSETS

ingest = dg.define_asset_job(
    "ingest",
    selection=STAGE_ASSETS,
    description="Takes one received file through all five stages.",
)
