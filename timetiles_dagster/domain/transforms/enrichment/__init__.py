"""The transforms that consult something outside the table."""

from timetiles_dagster.domain.transforms.enrichment.currency import plan_currency
from timetiles_dagster.domain.transforms.enrichment.lookup import plan_lookup
from timetiles_dagster.domain.transforms.enrichment.reproject import plan_reproject
from timetiles_dagster.domain.transforms.enrichment_options import Currency, Enrichment, Lookup
from timetiles_dagster.domain.transforms.step import Step, StepInput


def plan_enrichment(transform: Enrichment, step_input: StepInput) -> Step:
    if isinstance(transform, Currency):
        return plan_currency(transform, step_input)
    if isinstance(transform, Lookup):
        return plan_lookup(transform, step_input)
    return plan_reproject(transform, step_input)
