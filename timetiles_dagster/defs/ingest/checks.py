"""The pipeline's checks, as asset checks with a result for each partition."""

import warnings
from typing import Any, NamedTuple

import dagster as dg

from timetiles_dagster.defs.ingest.partitions import file_partitions
from timetiles_dagster.domain.status import Stage
from timetiles_dagster.review.checks import CHECKS, blocks, problems
from timetiles_dagster.review.file_view import FileView
from timetiles_dagster.ui import markdown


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


class CheckOutcome(NamedTuple):
    name: str
    problems: list[str]
    blocks: bool
    needs_person: bool

    def as_reported(self) -> dict[str, Any]:
        details = dg.MetadataValue.md(markdown.block("\n\n".join(self.problems)))
        is_error = self.blocks or self.needs_person
        return {
            "check_name": self.name,
            "passed": not self.problems,
            "severity": dg.AssetCheckSeverity.ERROR if is_error else dg.AssetCheckSeverity.WARN,
            "metadata": {"problems": details} if self.problems else {},
        }


def outcomes(view: FileView, stage: Stage) -> list[CheckOutcome]:
    return [
        CheckOutcome(check.name, problems(check, view), blocks(check, view), check.needs_person)
        for check in CHECKS
        if check.stage is stage
    ]
