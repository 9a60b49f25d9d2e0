"""Take each new or changed file of an SFTP drop once, when it has settled."""

import time

from timetiles_dagster.domain.errors import (
    BadInputError,
    DiskFullError,
    PassingSourceError,
    SourceError,
)
from timetiles_dagster.intake.receive import RECEIPTS_LOCK, Receipt, check_fits, record_receipt
from timetiles_dagster.intake.uploads import EXTRA_PATIENCE
from timetiles_dagster.project import Project, source_lock
from timetiles_dagster.settings.sources import SftpSource
from timetiles_dagster.sources.held_download import HeldDownload
from timetiles_dagster.sources.retrying import with_retries
from timetiles_dagster.sources.sftp import Download, RemoteFile, SftpFolder, connect
from timetiles_dagster.store.connection.outages import is_outage
from timetiles_dagster.store.seen import SeenFiles
from timetiles_dagster.store.sources import SourceRecord
from timetiles_dagster.store.tables import now

TICK_TIMEOUT_SECONDS = 10


def has_work(project: Project, name: str, source: SftpSource) -> bool:
    """One quick look, for a sensor. The retries and the alert are a run's to make."""
    if not project.locks.is_free(source_lock(name)):
        return False
    was_failing = SourceRecord(project.db, name).state().error is not None
    if project.settings.unset_variable(name):
        return not was_failing
    if HeldDownload(project.home, name).file():
        return True
    brief = source.model_copy(update={"timeout": min(source.timeout, TICK_TIMEOUT_SECONDS)})
    try:
        with project.locks.held(source_lock(name)), connect(brief) as folder:
            return bool(_look(project, name, source, folder)[0]) or was_failing
    except Exception as error:
        if is_outage(error):
            raise
        return not was_failing


def pull_sftp(project: Project, name: str, source: SftpSource, receipts: list[Receipt]) -> None:
    def attempt() -> None:
        refusals = []
        receipts.extend(_receive(project, name, source))
        with connect(source) as folder:
            settled, is_waiting = _look(project, name, source, folder)
            if is_waiting:
                time.sleep(source.settle_time)
                settled, _ = _look(project, name, source, folder)
            for file in settled:
                try:
                    receipts.extend(_take(project, name, source, folder, file))
                except PassingSourceError:
                    raise
                except SourceError as error:
                    refusals.append(str(error))
                except (BadInputError, DiskFullError) as error:
                    refusals.append(f"{file.name}: {error}")
            if (held := HeldDownload(project.home, name)).has_parts():
                refusals += (
                    f"{lost} was withdrawn before all of it came. Have it sent again. "
                    f"The part that came is kept in {kept}"
                    for lost, kept in held.orphans(file.name for file in folder.files())
                )
        if refusals:
            raise SourceError(" ".join(refusals))

    with_retries(attempt, project.settings.retry_delay)


def _look(
    project: Project, name: str, source: SftpSource, folder: SftpFolder
) -> tuple[list[RemoteFile], bool]:
    """The files that have settled, and whether others are about to."""
    files, seen = folder.files(), SeenFiles(project.db, name)
    seen.doubt_all_but(file.name for file in files)
    waiting = seen.look({file.name: file.stamp for file in files})
    settled = [
        file
        for file in files
        if file.name in waiting
        and (now() - waiting[file.name].stamped_at).total_seconds()
        >= source.settle_time * (1 if file.size else EXTRA_PATIENCE)
    ]
    return settled, len(settled) < len(waiting)


def _take(
    project: Project, name: str, source: SftpSource, folder: SftpFolder, file: RemoteFile
) -> list[Receipt]:
    check_fits(project, file.name, source.dataset, file.size)
    held = HeldDownload(project.home, name)
    with held.open(file.name) as copy:
        outcome, file = folder.download(file, copy)
    if outcome is Download.CUT_SHORT:
        held.keep_part(file.name)
        raise PassingSourceError(f"Only a part of {file.name} came.")
    if outcome is Download.WHOLE:
        held.complete(file)
    return _receive(project, name, source)


def _receive(project: Project, name: str, source: SftpSource) -> list[Receipt]:
    held, receipts = HeldDownload(project.home, name), []
    if file := held.file():
        with held.path.open("rb") as copy:
            blob = project.blobs.put(copy)
        with project.locks.held(RECEIPTS_LOCK), project.db.transaction():
            if SeenFiles(project.db, name).mark_taken(file.name, file.stamp, blob.sha256):
                receipts.append(record_receipt(project, blob, file.name, name, source.dataset))
    held.clear()
    return receipts
