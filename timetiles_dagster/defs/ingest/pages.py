"""Keep a file's five pages, and their checks, the same as its record.

A run writes each page as its stage ends. Whatever changes the file later marks its pages as stale,
in the same transaction, and those that then differ are reported again without a run.
"""

import time
from itertools import takewhile
from typing import Any

import dagster as dg

from timetiles_dagster.defs.ingest.checks import outcomes
from timetiles_dagster.defs.ingest.partitions import FILES
from timetiles_dagster.defs.metadata import as_metadata, drawn, version_tags
from timetiles_dagster.domain.status import Stage, Status
from timetiles_dagster.orchestration.internals import revise_check
from timetiles_dagster.project import Project, file_lock
from timetiles_dagster.review.file_view import FileView, view_file
from timetiles_dagster.stages.digests import digest
from timetiles_dagster.store.files import File
from timetiles_dagster.ui.file_page import file_page, times
from timetiles_dagster.ui.findings import FINDINGS

CONTENT_TAG = "timetiles/page"
MOST_FILES = 1000
FROM_RESULTS = {"map_and_timeline", *(finding.name for finding in FINDINGS)}


def stage_result(view: FileView, stage: Stage) -> dg.MaterializeResult[None]:
    return dg.MaterializeResult(
        metadata=_metadata(view, stage),
        tags={CONTENT_TAG: _content(view, stage)},
        data_version=dg.DataVersion(_version(view.file)),
        check_results=[dg.AssetCheckResult(**each.as_reported()) for each in outcomes(view, stage)],
    )


def report_stale_pages(project: Project, instance: dg.DagsterInstance, seconds: float) -> None:
    """Those that do not fit into `seconds` are left for the next call."""
    deadline = time.monotonic() + seconds
    for file in project.files.with_stale_pages(MOST_FILES):
        if time.monotonic() < deadline and project.locks.try_take(file_lock(file.id)):
            try:
                report_pages(project, instance, project.files.get(file.id))
            finally:
                project.locks.release(file_lock(file.id))


def report_pages(project: Project, instance: dg.DagsterInstance, file: File) -> None:
    """The caller holds the file's lock. A pending file's pages are for its next run to write."""
    if file.status is Status.PENDING:
        return
    view = view_file(project, file)
    for stage in Stage if instance.has_dynamic_partition(FILES, file.key) else ():
        shown, content = latest_page(instance, stage, file.key), _content(view, stage)
        before = shown and shown.asset_materialization
        tags = before and before.tags
        if not shown and view.is_set_aside and not view.is_dismissed and stage is not Stage.READ:
            # It stays red, and the first stage's page says why.
            report_checks(instance, view, stage)
            continue
        if (tags or {}).get(CONTENT_TAG) == content:
            continue
        metadata = _metadata(view, stage)
        tags = {CONTENT_TAG: content, **version_tags(_version(file))}
        if before and any(sheet.job.landed and not sheet.results.read for sheet in view.sheets):
            # With no results, all that is known of these is what the page said before.
            metadata |= {
                name: before.metadata[name] for name in FROM_RESULTS & before.metadata.keys()
            }
        event = dg.AssetMaterialization(stage.value, None, metadata, file.key, tags)
        instance.report_runless_asset_event(event)
        report_checks(instance, view, stage)
    project.files.mark_pages_written(file)


def report_checks(instance: dg.DagsterInstance, view: FileView, stage: Stage) -> None:
    """Outside the stage's step. Dagster shows a check that a failed run did not reach as failed."""
    page = latest_page(instance, stage, view.file.key)
    for outcome in outcomes(view, stage):
        revise_check(
            instance, dg.AssetKey(stage.value), view.file.key, page, **outcome.as_reported()
        )


def latest_page(instance: dg.DagsterInstance, stage: Stage, key: str) -> dg.EventLogRecord | None:
    wanted = dg.AssetRecordsFilter(dg.AssetKey(stage.value), asset_partitions=[key])
    return next(iter(instance.fetch_materializations(wanted, limit=1).records), None)


def _version(file: File) -> str:
    """Each stage works out what it needs, so none is ever out of step with the one before it."""
    return file.sha256[:12]


def _content(view: FileView, stage: Stage) -> str:
    """Changes whenever the page or a check would say something else, but for the times."""
    pictured = [sheet.results.events for sheet in view.sheets if stage is Stage.EVENTS]
    tallies = [each and each.model_dump_json() for each in pictured]
    return digest(file_page(view, stage), outcomes(view, stage), tallies)


def _metadata(view: FileView, stage: Stage) -> dict[str, Any]:
    page = file_page(view, stage)
    if stage is Stage.EVENTS:
        from timetiles_dagster.ui import pictures

        top = dict(takewhile(lambda entry: entry[0] != "sheets", page.items()))
        page = top | drawn(lambda: pictures.of_file(view)) | page
    return as_metadata(page | times(view, stage))
