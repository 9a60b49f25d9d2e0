"""What a file takes away from earlier ones: as a snapshot, or as an export of a calendar."""

from collections.abc import Sequence
from datetime import UTC
from itertools import groupby
from zoneinfo import ZoneInfo

import polars as pl

from timetiles_dagster.domain.events.history import Removal
from timetiles_dagster.domain.events.series import Entries
from timetiles_dagster.domain.files.reading_options import FROM_LOCATION
from timetiles_dagster.project import Project
from timetiles_dagster.stages.events.members import Member
from timetiles_dagster.stages.sheet import Sheet

Removals = dict[int, list[Removal]]
"""By the id of the job before whose rows they apply."""


def find_removals(project: Project, members: Sequence[Member], on_existing: str) -> Removals:
    found: Removals = {}
    before: list[Member] = []
    for _, group in groupby(members, lambda member: member.job.file_id):
        sheets = list(group)
        for member in sheets if on_existing != "skip" else ():
            if entries := member.sheet.read().entries:
                found[member.job.id] = [_of_calendar(member, entries)]
        if is_snapshot(sheets[-1].sheet) and _is_whole_file(project, sheets):
            found.setdefault(sheets[-1].job.id, []).append(_of_snapshot(project, sheets, before))
        before = sheets
    return found


def is_snapshot(sheet: Sheet) -> bool:
    """Which payloads make up a webhook's file is chance, so that is never the whole truth."""
    return bool(sheet.settings.snapshot) and not sheet.identify().of_deliveries


def _of_calendar(member: Member, entries: Entries) -> Removal:
    return Removal(member.job.id, lambda held: entries.superseded(held["id"], _ids([member])))


def _is_whole_file(project: Project, sheets: Sequence[Member]) -> bool:
    """Whether all its sheets count. Any event may be in one that waits or could not be read."""
    own, counting = sheets[0].job, {member.job.id for member in sheets}
    others = project.jobs.of_file(own.file_id) if own.sheet else []
    return all(job.id in counting for job in others if job.dataset_id in (own.dataset_id, None))


def _of_snapshot(project: Project, sheets: Sequence[Member], before: Sequence[Member]) -> Removal:
    last, scope = sheets[-1], pl.col("id").is_not_null()
    if last.sheet.settings.snapshot == "upcoming":
        scope = _starts_after_receipt(project, last)

    def among(held: pl.DataFrame) -> pl.Series:
        goes = scope & ~pl.col("id").is_in(_ids(sheets).implode())
        if nameless := _nameless(sheets):
            # Such a row may stand for any event, but for none that the last file had beside it.
            others = _ids(before if nameless <= _nameless(before) else [])
            goes &= pl.col("id").is_in(others.implode())
        return held.select(goes).to_series()

    return Removal(last.job.id, among, scope)


def _starts_after_receipt(project: Project, member: Member) -> pl.Expr:
    received = project.files.get(member.job.file_id).received_at
    zone = member.sheet.settings.timezone
    local = received.astimezone(UTC if zone in (None, FROM_LOCATION) else ZoneInfo(zone or ""))
    utc, clock = (pl.lit(time.replace(tzinfo=None)) for time in (received, local))
    starts = pl.col("occurred_at") > pl.when("occurred_utc").then(utc).otherwise(clock)
    return starts.fill_null(False)


def _ids(sheets: Sequence[Member]) -> pl.Series:
    """The ids of these sheets' rows, the rejected ones too."""
    kept = (member.keys().select("id").collect()["id"] for member in sheets)
    rejected = [each for member in sheets for each in member.sheet.identify().rejected_ids]
    return pl.concat([pl.Series("id", rejected, pl.String), *kept])


def _nameless(sheets: Sequence[Member]) -> set[str]:
    return {each for member in sheets for each in member.sheet.identify().nameless}
