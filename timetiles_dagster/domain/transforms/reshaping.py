from timetiles_dagster.domain.transforms.reshaping_options import Reshaping
from timetiles_dagster.domain.transforms.step import Setting, Step


def plan_reshaping(transform: Reshaping, setting: Setting) -> Step:
    gone = [setting.column(name) for name in transform.columns]
    return Step([c for c in setting.table.layout.columns if c not in gone], lambda batch: batch)
