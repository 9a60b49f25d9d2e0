"""Check what a home depends on. Nothing is ingested, migrated or remembered."""

from collections.abc import Iterator
from functools import partial

from timetiles_dagster.doctor.alerts import alert_checks
from timetiles_dagster.doctor.database import DATABASE_ADVICE, check_database
from timetiles_dagster.doctor.datasets import dataset_checks
from timetiles_dagster.doctor.findings import Check, Finding, Status, run_check
from timetiles_dagster.doctor.folder import check_folder
from timetiles_dagster.doctor.sources import source_checks
from timetiles_dagster.doctor.workers import worker_checks
from timetiles_dagster.domain.errors import UsageError
from timetiles_dagster.settings.home import Home
from timetiles_dagster.settings.loading import Inspection, inspect_settings
from timetiles_dagster.settings.model import Settings
from timetiles_dagster.settings.problems import KeyPath

CHECKED_SECTIONS = ("datasets", "defaults", "sources", "workers", "alerts")


def examine(home: Home, seconds: float, *, send_test_alert: bool) -> Iterator[Finding]:
    """Each finding as soon as it is made. A check gets `seconds` at most."""
    # What is left of the settings if the file cannot be read at all.
    inspections = [Inspection(Settings(), [], [()])]

    def check_settings() -> str:
        inspections.append(inspect_settings(home.settings_file))
        settings, mistakes, _ = inspections[-1]
        unset = filter(None, map(settings.unset_variable, settings.sources))
        if lines := [*mistakes, *unset]:
            raise UsageError("\n".join(lines))
        if not home.settings_file.exists():
            return "There is no timetiles.yaml, so the defaults hold. `timetiles init` writes one."
        return f"{home.settings_file} is valid."

    yield run_check(Check("settings", check_settings), seconds)
    settings, _, left_out = inspections[-1]
    knows_alerts = not {(), ("alerts",)} & set(left_out)
    checks = [
        Check("home folder", partial(check_folder, home)),
        Check("database", partial(check_database, home), advice=DATABASE_ADVICE),
        *dataset_checks(home, settings),
        *worker_checks(home, settings),
        *source_checks(settings),
        *(alert_checks(settings.alerts, send=send_test_alert) if knows_alerts else []),
    ]
    for check in checks:
        yield run_check(check, seconds)
    yield from (_unchecked(part) for part in left_out if not part or part[0] in CHECKED_SECTIONS)


def _unchecked(part: KeyPath) -> Finding:
    name = ".".join(map(str, part)) or "datasets, sources, workers and alerts"
    sent = ", and no alert was sent" if part in ((), ("alerts",)) else ""
    return Finding(name, Status.SKIPPED, f"Not checked{sent}. Mend the settings first.")
