"""Clear what can be rebuilt or has run out."""

from datetime import timedelta
from pathlib import Path

from timetiles_dagster.geocoders.gazetteer.index_file import index_path
from timetiles_dagster.project import Project
from timetiles_dagster.review.leftovers import clear_abandoned, clear_workspaces
from timetiles_dagster.store.blobs import DRAFT
from timetiles_dagster.store.sources import forget_deliveries
from timetiles_dagster.store.tables import now

REDELIVERY_WINDOW = timedelta(days=30)
ABANDONED_AFTER = timedelta(days=7)
"""For what no lock guards: the time without a write after which its work counts as dead."""


def clear_leftovers(project: Project) -> dict[str, int]:
    """How many of each kind went."""
    home = project.home
    return {
        "scratch folders": clear_workspaces(project),
        "drafts": clear_abandoned(home.files.glob(f"{DRAFT}*"), ABANDONED_AFTER),
        "indexes of places": clear_abandoned(_other_indexes(), ABANDONED_AFTER),
        "records of webhook deliveries": forget_deliveries(project.db, now() - REDELIVERY_WINDOW),
        "lock files": project.locks.clear_unused(),
    }


def _other_indexes() -> list[Path]:
    """An installation that still uses one keeps reading it, and builds it again when it starts."""
    current = index_path(None)
    found = current.parent.glob("gazetteer-*")
    return [path for path in found if path != current and path.suffix in (".sqlite", ".partial")]
