"""The daemon. Whoever uses only the commands needs none, so its absence alone is no fault."""

import sqlalchemy as sa
from sqlalchemy.exc import DBAPIError

from timetiles_dagster.doctor.findings import CautionError, SkippedError
from timetiles_dagster.domain.errors import TimeTilesError, UsageError
from timetiles_dagster.domain.status import Status
from timetiles_dagster.intake.upload_folder import untaken_uploads
from timetiles_dagster.orchestration.daemon_mark import Fate, fate_of_daemon
from timetiles_dagster.settings.home import Home
from timetiles_dagster.settings.model import Settings
from timetiles_dagster.store.connection.database import existing_database
from timetiles_dagster.store.tables import ingest_files, now

DAEMON_ADVICE = "Check that the Dagster instance and its database can be read."
START = (
    "Start `timetiles up`. If a Dagster of your own runs TimeTiles, set DAGSTER_HOME to its folder."
)


def check_daemon(home: Home, settings: Settings) -> str:
    waiting, fate = _waiting_files(home), fate_of_daemon(home)
    has_run, state = fate is not Fate.NEVER_STARTED, "No daemon is running."
    is_guest = home.dagster != home.root / "dagster"
    if fate is Fate.RUNNING or (is_guest and any(home.dagster.glob("*"))):
        # Importing Dagster takes seconds.
        from timetiles_dagster.orchestration.instance import existing_instance
        from timetiles_dagster.orchestration.liveness import has_served_us, trouble_in

        with existing_instance(home) as instance:
            if not (trouble := trouble_in(instance)):
                return f"It is at work, in {home.dagster}."
            if fate is Fate.RUNNING:
                raise UsageError(f"{trouble} See {home.service_log}")
            if has_served_us(instance):
                has_run, state = True, trouble
    if fate is Fate.DIED:
        raise UsageError(f"The daemon has died. See {home.service_log}, and start `timetiles up`.")
    if waiting:
        raise UsageError(f"{state} Files that wait for it: {waiting:,}. {START}")
    if settings.sources or settings.uploads.expect:
        fault = UsageError if has_run else CautionError
        raise fault(f"{state} So no source is fetched on time, and no deadline watched. {START}")
    if has_run:
        raise CautionError(f"{state} Nothing waits yet, but no upload will be taken. {START}")
    return "None has run here. The commands need none, and `timetiles up` starts one."


def _waiting_files(home: Home) -> int:
    """Those in uploads/, and received ones that no command is at work on."""
    file = ingest_files.c
    due = sa.select(sa.func.count()).where(
        file.status == Status.PENDING, file.run_id.is_(None), file.due_at <= now()
    )
    try:
        with existing_database(home) as db:
            return untaken_uploads(home, db) + (db.execute(due).scalar_one() if db else 0)
    except (TimeTilesError, DBAPIError):
        raise SkippedError("Not checked. Mend the other findings first.") from None
