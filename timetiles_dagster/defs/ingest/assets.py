"""The five stages of a file. An asset names its stage, calls it, and reports."""

from collections.abc import Iterator, Sequence

import dagster as dg
from pydantic import Field

from timetiles_dagster.defs.datasets.reporting import report_datasets
from timetiles_dagster.defs.ingest.checks import check_specs, outcomes
from timetiles_dagster.defs.ingest.pages import report_checks, report_pages, stage_result
from timetiles_dagster.defs.ingest.partitions import file_partitions
from timetiles_dagster.defs.resources import PipelineResource
from timetiles_dagster.domain.status import Stage, Status
from timetiles_dagster.orchestration.runs import LANE_TAG
from timetiles_dagster.review.file_view import view_file
from timetiles_dagster.stages.file_run import RunPlan

Context = dg.AssetExecutionContext
Result = Iterator[dg.MaterializeResult[None]]


class SheetChoice(dg.Config):
    sheets: list[str] = Field(default=[], description="The sheets to run. None named means all.")


def ingest_file(context: Context, config: SheetChoice, timetiles: PipelineResource) -> Result:
    """The file's tables, the dataset of each, and how to read their dates and numbers."""
    yield from _run(Stage.READ, context, config, timetiles)


def sheet_duplicates(context: Context, config: SheetChoice, timetiles: PipelineResource) -> Result:
    """Each row's identity, and which rows are rejected or repeat within the sheet."""
    yield from _run(Stage.DUPLICATES, context, config, timetiles)


def sheet_schema(context: Context, config: SheetChoice, timetiles: PipelineResource) -> Result:
    """Each column's type, role and statistics, held against the dataset's schema policy."""
    yield from _run(Stage.SCHEMA, context, config, timetiles)


def sheet_geocoding(context: Context, config: SheetChoice, timetiles: PipelineResource) -> Result:
    """Coordinates for the rows that bring none, looked up once for each distinct place."""
    yield from _run(Stage.GEOCODING, context, config, timetiles)


def sheet_events(context: Context, config: SheetChoice, timetiles: PipelineResource) -> Result:
    """The rows in the events table. Open a partition to see what its file brought.

    The page has a verdict, where the rows went, a map and a timeline, and the answers to any
    question. If it is red and empty, the file could not be read: `ingest_file` says why.
    To build on the events, depend on a dataset's own asset, under `datasets`.
    """
    yield from _run(Stage.EVENTS, context, config, timetiles)


def stage_assets(sources: Sequence[dg.AssetKey]) -> list[dg.AssetsDefinition]:
    """Each depends on the one before it, and the first on the sources."""
    assets: list[dg.AssetsDefinition] = []
    for compute in (ingest_file, sheet_duplicates, sheet_schema, sheet_geocoding, sheet_events):
        asset = dg.asset(
            deps=assets[-1:] or sources,
            partitions_def=file_partitions,
            check_specs=check_specs(Stage(compute.__name__)),
            group_name="ingest",
        )
        assets.append(asset(compute))
    return assets


def _run(
    stage: Stage, context: Context, config: SheetChoice, timetiles: PipelineResource
) -> Result:
    project, stages = timetiles.project, _stages_of(context)
    plan = _plan(context, stages)
    with timetiles.file_run(context.partition_key, plan, context.log) as run:
        run.run(stage, config.sheets)
        ends = stage is stages[-1]
        view = view_file(project, run.finish() if ends else run.get_file())
        is_blocked = any(outcome.blocks and outcome.problems for outcome in outcomes(view, stage))
        if not ends and (ends := is_blocked or (run.is_stuck() and not view.is_dismissed)):
            view = view_file(project, run.finish())
        failures = run.failures() if ends and not (is_blocked or view.is_dismissed) else []
        # Where other sheets have landed or wait, the partition needs its page all the same.
        has_page = not (failures and (view.is_set_aside or view.file.status is Status.PENDING))
        result = stage_result(view, stage) if has_page else None
    if result:
        yield result
    if is_blocked or failures:
        for unreached in stages[stages.index(stage) + has_page :]:
            report_checks(context.instance, view, unreached)
    if ends:
        report_pages(project, context.instance, view.file)
        report_datasets(project, context.instance, {job.dataset for job in view.jobs})
    if failures:
        raise dg.Failure("\n".join(failures), allow_retries=False)


def _stages_of(context: Context) -> list[Stage]:
    steps = context.run.step_keys_to_execute or [node.name for node in context.job_def.nodes]
    return [stage for stage in Stage if stage in steps]


def _plan(context: Context, stages: list[Stage]) -> RunPlan:
    run = context.run
    last = run.run_config.get("ops", {}).get(stages[-1], {})  # type: ignore[attr-defined]
    return RunPlan(
        run_id=run.run_id,
        is_rerun=LANE_TAG not in run.tags or run.parent_run_id is not None,
        loads=Stage.EVENTS in stages,
        sheets=last.get("config", {}).get("sheets", []),
    )
