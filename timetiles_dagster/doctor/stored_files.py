"""The stored copies of received files, which undo, replay and rebuild read."""

from contextlib import closing

import sqlalchemy as sa
from sqlalchemy.exc import DBAPIError

from timetiles_dagster.doctor.findings import SkippedError
from timetiles_dagster.domain.errors import TimeTilesError, UsageError
from timetiles_dagster.domain.status import WITHDRAWN
from timetiles_dagster.domain.wording import mending_lost_copies
from timetiles_dagster.settings.home import Home
from timetiles_dagster.settings.model import Settings
from timetiles_dagster.store.blobs import open_blobs
from timetiles_dagster.store.connection.database import existing_database
from timetiles_dagster.store.tables import ingest_files


def check_stored_files(home: Home, settings: Settings) -> str:
    try:
        settings.check()
        received = _received(home)
        with closing(open_blobs(home, settings.workers)) as blobs:
            sizes = blobs.sizes() if received else {}
    except (TimeTilesError, DBAPIError, ImportError):
        raise SkippedError("Not checked. Mend the other findings first.") from None
    if lost := [key for key, sha256, size in received if sizes.get(sha256) != size]:
        raise UsageError(
            f"The copies of {len(lost):,} of {len(received):,} received files are gone or cut "
            f"short. {mending_lost_copies(lost)}"
        )
    return f"Each received file has its copy. Files: {len(received):,}."


def _received(home: Home) -> list[tuple[str, str, int]]:
    file = ingest_files.c
    query = sa.select(file.key, file.sha256, file.size).where(file.status.not_in(WITHDRAWN))
    with existing_database(home) as db:
        return [tuple(row) for row in db.execute(query.order_by(file.id))] if db else []
