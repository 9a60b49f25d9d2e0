"""What lies in the upload folder and is not yet taken. Looking changes nothing."""

from collections import Counter
from collections.abc import Iterable

import sqlalchemy as sa

from timetiles_dagster.intake.uploads import _stamp, _walk
from timetiles_dagster.settings.home import Home
from timetiles_dagster.settings.sources import UPLOADS
from timetiles_dagster.store.connection.database import Database
from timetiles_dagster.store.tables import seen_files


def untaken_uploads(home: Home, db: Database | None) -> int:
    """By size and time of modification, which a restored backup keeps."""
    seen = seen_files.c
    query = sa.select(seen.taken_stamp).where(seen.source == UPLOADS, seen.taken_stamp.is_not(None))
    there = [_stamp(upload.stat) for upload in _walk(home.uploads)[0].values()]
    taken = db.execute(query).scalars() if db and there else ()
    return (_tally(there) - _tally(taken)).total()


def _tally(stamps: Iterable[str]) -> Counter[str]:
    return Counter(stamp.rpartition(":")[0] for stamp in stamps)
