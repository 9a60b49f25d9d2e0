"""The jobs."""

import dagster as dg

from timetiles_dagster.orchestration.assets import STAGE_ASSETS
from timetiles_dagster.orchestration.dead_letters import dead_letter_review, dead_letters

ingest = dg.define_asset_job(
    "ingest",
    selection=STAGE_ASSETS,
    description="Takes one received file through all five stages.",
)

list_dead_letters = dg.define_asset_job(
    "list_dead_letters",
    selection=[dead_letters],
    description="Brings the list of what is set aside or waiting up to date.",
)

weekly_review = dg.define_asset_job(
    "weekly_review",
    selection=[dead_letters, dead_letter_review],
    description="Sums up all open items, and sends that out as an alert.",
)
