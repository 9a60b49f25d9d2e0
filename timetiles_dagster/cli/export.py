import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from timetiles_dagster.cli import options
from timetiles_dagster.domain.errors import UsageError


class Format(StrEnum):
    JSONL = "jsonl"


def export(
    dataset: options.DatasetName,
    format: Annotated[Format, typer.Option(case_sensitive=False)] = Format.JSONL,
    output: Annotated[Path | None, typer.Option(help="By default, standard output.")] = None,
    earlier_versions: Annotated[
        bool, typer.Option("--earlier-versions", help="What `on_existing: version` has kept.")
    ] = False,
) -> None:
    """Write a dataset's events, in order of arrival."""
    from contextlib import nullcontext

    from timetiles_dagster.domain.wording import half_reworked
    from timetiles_dagster.pipeline.export import export_json_lines
    from timetiles_dagster.pipeline.project import Project

    with Project() as project:
        found = project.datasets.by_name(dataset)
        if found.rework_pending:
            raise UsageError(half_reworked(found.name))
        with output.open("wb") if output else nullcontext(sys.stdout.buffer) as target:
            export_json_lines(project, found.id, target, earlier=earlier_versions)
