"""Check what a home depends on. Nothing is ingested, migrated or remembered."""

from collections.abc import Callable, Iterator
from functools import partial

from timetiles_dagster.doctor.alerts import alert_checks
from timetiles_dagster.doctor.daemon import DAEMON_ADVICE, check_daemon
from timetiles_dagster.doctor.database import DATABASE_ADVICE, check_database
from timetiles_dagster.doctor.datasets import dataset_checks
from timetiles_dagster.doctor.findings import OUTSIDE_FAULT, Check, Finding, Status, run_check
from timetiles_dagster.doctor.folder import check_folder
from timetiles_dagster.doctor.sources import source_checks
from timetiles_dagster.doctor.stored_files import check_stored_files
from timetiles_dagster.doctor.workers import worker_checks
from timetiles_dagster.domain.errors import UsageError
from timetiles_dagster.settings.home import Home
from timetiles_dagster.settings.loading import sound_settings
from timetiles_dagster.settings.model import Settings
from timetiles_dagster.settings.problems import KeyPath

CHECKED_SECTIONS = ("datasets", "defaults", "sources", "workers", "alerts")
IF_LATE = "If it is only slow, raise --timeout."
SETTINGS_ADVICE = "Check that timetiles.yaml is an ordinary file, and that you may read it."


def examine(home: Home, seconds: float, *, send_test_alert: bool) -> Iterator[Finding]:
    """Each finding as soon as it is made. A check gets `seconds` at most."""
    read: list[Settings] = []
    check = Check("settings", partial(_check_settings, home, read.append), advice=SETTINGS_ADVICE)
    yield run_check(check, seconds, IF_LATE)
    if not read:
        yield Finding("all else", Status.SKIPPED, "Not checked. Mend the settings first.")
        return
    [settings] = read
    left_out = [mistake.part for mistake in settings.mistakes]
    knows_alerts = () not in left_out and not settings.mistake_in("alerts")
    checks = [
        Check("home folder", partial(check_folder, home)),
        Check("database", partial(check_database, home), advice=DATABASE_ADVICE),
        Check("stored files", partial(check_stored_files, home, settings)),
        Check("daemon", partial(check_daemon, home, settings), OUTSIDE_FAULT, DAEMON_ADVICE),
        *dataset_checks(home, settings),
        *worker_checks(home, settings),
        *source_checks(home, settings),
        *(alert_checks(settings.alerts, send=send_test_alert) if knows_alerts else []),
    ]
    for check in checks:
        yield run_check(check, seconds, IF_LATE)
    yield from (_unchecked(part) for part in left_out if not part or part[0] in CHECKED_SECTIONS)


def _check_settings(home: Home, keep: Callable[[Settings], None]) -> str:
    settings = sound_settings(home.settings_file)
    keep(settings)
    unset = filter(None, map(settings.unset_variable, settings.sources))
    if lines := [*(mistake.text for mistake in settings.mistakes), *unset]:
        raise UsageError("\n".join(lines))
    if not home.settings_file.exists():
        return "There is no timetiles.yaml, so the defaults hold. `timetiles init` writes one."
    return f"{home.settings_file} is valid."


def _unchecked(part: KeyPath) -> Finding:
    name = ".".join(map(str, part)) or "datasets, sources, workers and alerts"
    sent = ", and no alert was sent" if part in ((), ("alerts",)) else ""
    return Finding(name, Status.SKIPPED, f"Not checked{sent}. Mend the settings first.")
