"""Whatever keeps all files from landing. What concerns one file or source raises an alert."""

from functools import partial

from timetiles_dagster.doctor.database import DATABASE_ADVICE
from timetiles_dagster.doctor.findings import Check, Status, run_check
from timetiles_dagster.doctor.folder import check_folder
from timetiles_dagster.doctor.workers import check_broker
from timetiles_dagster.domain.errors import UsageError
from timetiles_dagster.orchestration.liveness import Instance, trouble_of_up
from timetiles_dagster.project import Project
from timetiles_dagster.settings.home import Home
from timetiles_dagster.settings.loading import sound_settings
from timetiles_dagster.store.connection.outages import in_words

SECONDS = 5
"""For each check."""


def problems(home: Home, instance: Instance) -> dict[str, str]:
    """Each failed check's name, with the cause."""
    settings = sound_settings(home.settings_file)
    checks = [
        Check("home folder", partial(check_folder, home, only_read=[home.uploads])),
        Check("database", partial(_check_database, home), advice=DATABASE_ADVICE),
    ]
    if settings.workers:
        checks.append(Check("workers.broker", partial(check_broker, settings.workers)))
    findings = [run_check(check, SECONDS) for check in checks]
    found = {each.check: each.message for each in findings if each.status is Status.FAILED}
    # The heartbeats may be in that database, and Dagster would wait long for it.
    if "database" not in found:
        daemon = run_check(Check("daemon", partial(_check_daemon, home, instance)), SECONDS)
        found |= {"daemon": daemon.message} if daemon.status is Status.FAILED else {}
    if mistake := settings.mistake_in() or settings.mistake_in("settle_time"):
        found["settings"] = mistake
    return found


def _check_database(home: Home) -> str:
    """It only reads, as a large load may keep SQLite's one writer for long."""
    try:
        Project(home).close()
    except Exception as error:
        if words := in_words(error, home):
            raise UsageError(words) from None
        raise
    return "It answers."


def _check_daemon(home: Home, instance: Instance) -> str:
    if trouble := trouble_of_up(home, instance):
        raise UsageError(trouble)
    return "It is at work."
