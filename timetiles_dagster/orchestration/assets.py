"""The five stages of a file. An asset names its stage, calls it, and reports."""

from collections.abc import Callable, Iterator
from typing import Any

import dagster as dg
from pydantic import Field

from timetiles_dagster.domain.status import Stage
from timetiles_dagster.orchestration.checks import check_results, check_specs
from timetiles_dagster.orchestration.metadata import stage_metadata
from timetiles_dagster.orchestration.partitions import file_partitions
from timetiles_dagster.orchestration.resources import PipelineResource, stages_of
from timetiles_dagster.orchestration.sources import SOURCE_NAMES, source_key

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
    """The rows in the `events` table, one transaction a batch. Running it again is safe."""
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
        if blocked or stage is stages_of(context)[-1] or (failures and not run.can_go_on()):
            run.finish()
            if failures and not blocked:
                raise dg.Failure("\n".join(failures), allow_retries=False)
        metadata = stage_metadata(run.file, results)
    yield dg.MaterializeResult(metadata=metadata, check_results=checks)
