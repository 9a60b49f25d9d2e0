"""The pipeline's checks, as asset checks with a result for each partition."""

import warnings
from collections.abc import Sequence

import dagster as dg

from timetiles_dagster.domain.status import Stage, Status
from timetiles_dagster.orchestration.pages import markdown
from timetiles_dagster.orchestration.partitions import file_partitions
from timetiles_dagster.pipeline.checks import CHECKS, Check, problems
from timetiles_dagster.pipeline.file_run import FileRun, SheetResult


def check_specs(stage: Stage) -> list[dg.AssetCheckSpec]:
    with warnings.catch_warnings(action="ignore", category=dg.PreviewWarning):
        return [
            dg.AssetCheckSpec(
                check.name,
                asset=stage.value,
                description=check.description,
                blocking=check.blocking,
                partitions_def=file_partitions,
            )
            for check in CHECKS
            if check.stage is stage
        ]


def check_results(
    run: FileRun, stage: Stage, results: Sequence[SheetResult]
) -> list[dg.AssetCheckResult]:
    figures = {result.job.id: result.figures for result in results if result.figures}
    return [_result(run, check, figures) for check in CHECKS if check.stage is stage]


def _result(run: FileRun, check: Check, figures: dict[int, dict[str, int]]) -> dg.AssetCheckResult:
    file, jobs = run.file, run.project.jobs.of_file(run.file.id)
    found = problems(run.project, check, file, figures)
    # One unreadable sheet must not keep the others from landing.
    others_go_on = any(job.status is not Status.DEAD_LETTERED for job in jobs)
    is_excused = check.stage is Stage.READ and (others_go_on or run.is_dismissed())
    blocks = check.blocking and not is_excused
    details = dg.MetadataValue.md(markdown.block("\n\n".join(found)))
    return dg.AssetCheckResult(
        check_name=check.name,
        passed=not found,
        severity=dg.AssetCheckSeverity.ERROR if blocks else dg.AssetCheckSeverity.WARN,
        metadata={"problems": details} if found else {},
    )
