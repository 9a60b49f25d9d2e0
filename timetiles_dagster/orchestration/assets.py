"""The five stages of a file. An asset names its stage, calls it, and reports."""

from collections.abc import Callable, Iterator
from typing import Any

import dagster as dg
from pydantic import Field

from timetiles_dagster.domain.status import Stage
from timetiles_dagster.orchestration.checks import check_results, check_specs
from timetiles_dagster.orchestration.pages.stage import Metadata, stage_page
from timetiles_dagster.orchestration.partitions import file_partitions
from timetiles_dagster.orchestration.resources import PipelineResource, stages_of
from timetiles_dagster.orchestration.sources import SOURCE_NAMES, source_key
from timetiles_dagster.pipeline.file_run import FileRun, SheetResult
from timetiles_dagster.store.outages import is_outage

Context = dg.AssetExecutionContext
Result = Iterator[dg.MaterializeResult[None]]


class SheetChoice(dg.Config):
    sheets: list[str] = Field(default=[], description="The sheets to run. None named means all.")


def _stage(
    stage: Stage, after: Stage | None
) -> Callable[[Callable[..., Any]], dg.AssetsDefinition]:
    return dg.asset(
        name=stage.value,
        deps=[after.value] if after else list(map(source_key, SOURCE_NAMES)),
        partitions_def=file_partitions,
        check_specs=check_specs(stage),
        group_name="ingest",
    )


@_stage(Stage.READ, after=None)
def ingest_file(context: Context, config: SheetChoice, timetiles: PipelineResource) -> Result:
    """The file's tables, the dataset of each, and how to read their dates and numbers."""
    yield from _run(Stage.READ, context, config, timetiles)


@_stage(Stage.DUPLICATES, after=Stage.READ)
def sheet_duplicates(context: Context, config: SheetChoice, timetiles: PipelineResource) -> Result:
    """Each row's identity: which are rejected, repeat within the sheet, or are known already."""
    yield from _run(Stage.DUPLICATES, context, config, timetiles)


@_stage(Stage.SCHEMA, after=Stage.DUPLICATES)
def sheet_schema(context: Context, config: SheetChoice, timetiles: PipelineResource) -> Result:
    """Each column's type, role and statistics, and a new schema version when they change."""
    yield from _run(Stage.SCHEMA, context, config, timetiles)


@_stage(Stage.GEOCODING, after=Stage.SCHEMA)
def sheet_geocoding(context: Context, config: SheetChoice, timetiles: PipelineResource) -> Result:
    """Coordinates for the rows that bring none, looked up once for each distinct place."""
    yield from _run(Stage.GEOCODING, context, config, timetiles)


@_stage(Stage.EVENTS, after=Stage.GEOCODING)
def sheet_events(context: Context, config: SheetChoice, timetiles: PipelineResource) -> Result:
    """The rows in the `events` table. Open a partition to see what its file brought.

    The page has a verdict, where the rows went, a map and a timeline, and the answers to any
    question. If it is red and empty, the file could not be read: `ingest_file` says why.

    Each batch lands in one transaction, and running a file again is safe.
    """
    yield from _run(Stage.EVENTS, context, config, timetiles)


STAGE_ASSETS = [ingest_file, sheet_duplicates, sheet_schema, sheet_geocoding, sheet_events]


def _run(
    stage: Stage, context: Context, config: SheetChoice, timetiles: PipelineResource
) -> Result:
    with timetiles.file_run(context) as run:
        results = run.run(stage, config.sheets)
        checks = check_results(run, stage, results)
        blocked = any(
            not check.passed and check.severity is dg.AssetCheckSeverity.ERROR for check in checks
        )
        failures = run.failures()
        ends = blocked or stage is stages_of(context)[-1] or (failures and not run.can_go_on())
        if ends:
            run.finish()
        fails = bool(ends and failures and not blocked)
        # Where other sheets have landed or wait, the partition needs its page all the same.
        has_page = not fails or run.has_outcome()
        page = _page(context, run, stage, config, results) if has_page else None
    if page is not None:
        yield dg.MaterializeResult(metadata=page, check_results=checks)
    if fails:
        raise dg.Failure("\n".join(failures), allow_retries=False)


def _page(
    context: Context, run: FileRun, stage: Stage, config: SheetChoice, results: list[SheetResult]
) -> Metadata:
    """The work is done by now, so a fault in showing it must not fail the file."""
    jobs, page = run.project.jobs.of_file(run.file.id), Metadata()
    chosen = [job for job in jobs if not config.sheets or job.sheet in config.sheets]
    try:
        for part in stage_page(run, stage, chosen, results):
            page |= part
    except Exception as error:
        if is_outage(error):
            raise
        context.log.exception("This page is incomplete.")
        page["page_is_incomplete"] = "The run's log says why. The events are not affected."
    return page
