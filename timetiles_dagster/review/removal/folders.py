"""The traces of files in the home folder, outside the database and Dagster."""

import os
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta

from timetiles_dagster.intake.receive import RECEIPTS_LOCK
from timetiles_dagster.intake.uploads import uploads_like
from timetiles_dagster.project import Project, source_lock
from timetiles_dagster.review.leftovers import clear_abandoned, clear_workspaces
from timetiles_dagster.review.removal.scope import freed
from timetiles_dagster.settings.sources import UPLOADS
from timetiles_dagster.store.blobs import DRAFT
from timetiles_dagster.store.files import File
from timetiles_dagster.store.seen import SeenFiles
from timetiles_dagster.store.sources import SourceRecord

DRAFT_AT_REST = timedelta(hours=1)
CLOCK_SLACK_SECONDS = 2
"""A file system's clock may be that coarse."""


def delete_copies(project: Project, files: Sequence[File]) -> list[str]:
    """The stored ones, and the originals in the home. Returns a note on each that must stay."""
    notes = []
    with project.locks.held(source_lock(UPLOADS)):
        for name, path in uploads_like(project.home, freed(project, files)).items():
            try:
                path.unlink(missing_ok=True)
            except OSError as error:
                notes.append(f"{path} cannot be deleted: {error.strerror}. Delete it yourself.")
            else:
                SeenFiles(project.db, UPLOADS).forget(name)
        with project.locks.held(RECEIPTS_LOCK):
            for sha256 in freed(project, files):
                project.blobs.delete(sha256)
    for source in {file.source for file in files}:
        # A crash may have left the deliveries of a webhook's last file in its spool.
        if segment := SourceRecord(project.db, source).state().last_segment:
            (project.home.spool / source / segment).unlink(missing_ok=True)
    return notes


def clear_byproducts(project: Project, since: datetime) -> None:
    """All that may quote a file which came then, and that nothing rests on."""
    home = project.home
    clear_workspaces(project)
    clear_abandoned(home.files.glob(f"{DRAFT}*"), DRAFT_AT_REST)
    for workbook in home.reviews.glob("open-items-*.xlsx"):
        if workbook.stat().st_mtime > since.timestamp() - CLOCK_SLACK_SECONDS:
            workbook.unlink()
    # The services append to it, so they go on at its new end.
    with suppress(FileNotFoundError):
        os.truncate(home.service_log, 0)
