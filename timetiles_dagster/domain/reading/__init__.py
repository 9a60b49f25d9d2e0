"""How a table is read: planned once from its profile, and then applied batch by batch."""

from timetiles_dagster.domain.reading.decisions import Reading
from timetiles_dagster.domain.reading.plan import plan_reading

__all__ = ["Reading", "plan_reading"]
