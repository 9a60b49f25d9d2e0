"""The transforms that consult something outside the table."""

from timetiles_dagster.domain.transforms.enrichment.currency import plan_currency
from timetiles_dagster.domain.transforms.enrichment.lookup import plan_lookup
from timetiles_dagster.domain.transforms.enrichment.reproject import plan_reproject
from timetiles_dagster.domain.transforms.enrichment_options import Currency, Enrichment, Lookup
from timetiles_dagster.domain.transforms.step import Setting, Step


def plan_enrichment(transform: Enrichment, setting: Setting) -> Step:
    if isinstance(transform, Currency):
        return plan_currency(transform, setting)
    if isinstance(transform, Lookup):
        return plan_lookup(transform, setting)
    return plan_reproject(transform, setting)
