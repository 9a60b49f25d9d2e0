from timetiles_dagster.domain.transforms.enrichment_options import Enrichment
from timetiles_dagster.domain.transforms.step import Setting, Step


def plan_enrichment(transform: Enrichment, setting: Setting) -> Step:
    raise NotImplementedError
