"""What a sheet is checked for. A check gives the problem in words, or None."""

from collections.abc import Callable
from typing import NamedTuple

from timetiles_dagster.domain.status import Stage, Status
from timetiles_dagster.domain.wording import sheet_label
from timetiles_dagster.review.file_view import FileView
from timetiles_dagster.settings.dataset import DatasetSettings
from timetiles_dagster.stages.questions import SCHEMA_CHANGE
from timetiles_dagster.stages.results import Figures
from timetiles_dagster.store.jobs import IngestJob

REJECTED_ROWS = "rejected_rows"
AWAITING_PROVIDER = (
    "have an address that a geocoding provider has yet to answer: it was down, refused the key "
    "or had spent its quota. Materialize the file again to fill them in"
)


class Check(NamedTuple):
    name: str
    stage: Stage
    description: str
    problem: Callable[[IngestJob, Figures, DatasetSettings], str | None]
    blocking: bool = False
    needs_person: bool = False
    """Whether a failure is an error, and not just a warning, though it blocks nothing."""


def _unreadable(job: IngestJob, _figures: Figures, _settings: DatasetSettings) -> str | None:
    return job.message if job.status is Status.DEAD_LETTERED else None


def _waiting(job: IngestJob, _figures: Figures, _settings: DatasetSettings) -> str | None:
    return job.message if job.status is Status.NEEDS_REVIEW else None


def _schema_changed(job: IngestJob, figures: Figures, settings: DatasetSettings) -> str | None:
    return _waiting(job, figures, settings) if job.reason == SCHEMA_CHANGE else None


def _rejected(job: IngestJob, figures: Figures, _settings: DatasetSettings) -> str | None:
    verb = "would be" if job.status is Status.NEEDS_REVIEW else "were"
    return _above(0, figures.get("rows_rejected", 0), job, f"{verb} rejected")


def _duplicates(job: IngestJob, figures: Figures, settings: DatasetSettings) -> str | None:
    repeats = figures.get("rows_duplicate", 0)
    if repeats <= settings.review.identical_rows:
        return None
    return _above(settings.checks.duplicate_share, repeats, job, "repeat another row")


def _dates(job: IngestJob, figures: Figures, settings: DatasetSettings) -> str | None:
    if settings.roles.occurred_at == []:
        return None
    return _above(settings.checks.undated_share, figures.get("undated", 0), job, "have no date")


def _locations(job: IngestJob, figures: Figures, settings: DatasetSettings) -> str | None:
    share = settings.checks.unlocated_share
    found = [
        _above(share, figures.get("bad_coordinates", 0), job, "have unusable coordinates"),
        _above(share, figures.get("unresolved", 0), job, "name an unknown or ambiguous place"),
        _above(0, figures.get("awaiting_provider", 0), job, AWAITING_PROVIDER),
    ]
    return " ".join(filter(None, found)) or None


def _miscounted(job: IngestJob, _figures: Figures, _settings: DatasetSettings) -> str | None:
    if job.status is not Status.COMPLETED or job.counts.adds_up:
        return None
    return f"The rows do not add up: {job.counts}."


def _above(share: float, count: int, job: IngestJob, what: str) -> str | None:
    return f"{count:,} of {job.rows_read:,} rows {what}." if count > share * job.rows_read else None


CHECKS = [
    Check(
        "file_is_readable",
        Stage.READ,
        "Neither the file nor a sheet of it is set aside. It blocks the run when all of it is.",
        _unreadable,
        blocking=True,
    ),
    Check(
        REJECTED_ROWS,
        Stage.DUPLICATES,
        "No row is rejected. The file's page lists those that are.",
        _rejected,
    ),
    Check(
        "duplicates",
        Stage.DUPLICATES,
        "Few rows repeat another row of their sheet.",
        _duplicates,
    ),
    Check(
        "schema_is_accepted",
        Stage.SCHEMA,
        "The columns have not changed beyond the dataset's schema policy.",
        _schema_changed,
    ),
    Check(
        "locations",
        Stage.GEOCODING,
        "Each row that gives coordinates or a place has a location.",
        _locations,
    ),
    Check(
        "dates",
        Stage.EVENTS,
        "Each event has a date.",
        _dates,
    ),
    Check(
        "nothing_waits_for_review",
        Stage.EVENTS,
        "No sheet is paused. A paused one shows its question here, with the command that answers.",
        _waiting,
        needs_person=True,
    ),
    Check(
        "rows_add_up",
        Stage.EVENTS,
        "read = created + updated + unchanged + duplicate + filtered + rejected",
        _miscounted,
        blocking=True,
    ),
]


def problems(check: Check, view: FileView) -> list[str]:
    file, found = view.file, []
    sheet_says_why = any(job.status is file.status for job in view.jobs)
    if check.stage is Stage.READ and file.status is Status.DEAD_LETTERED and not sheet_says_why:
        return [file.message or ""]
    for job, _, settings, figures, _ in view.sheets:
        if text := check.problem(job, figures, settings):
            where = sheet_label(job.file_name, job.sheet)
            found.append(text if text.startswith(job.file_name) else f"{where}: {text}")
    return found


def blocks(check: Check, view: FileView) -> bool:
    """Whether failing it ends the run. One unreadable sheet must not keep the others out."""
    others_go_on = any(job.status is not Status.DEAD_LETTERED for job in view.jobs)
    is_excused = check.stage is Stage.READ and (others_go_on or view.is_dismissed)
    return check.blocking and not is_excused
