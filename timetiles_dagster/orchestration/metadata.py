"""What a stage's materialization shows."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import dagster as dg

from timetiles_dagster.orchestration import markdown
from timetiles_dagster.pipeline.file_run import SheetResult
from timetiles_dagster.store.files import File


def stage_metadata(file: File, results: Sequence[SheetResult]) -> dict[str, Any]:
    totals: Counter[str] = Counter()
    for result in results:
        totals.update(result.figures)
    header = ["sheet", "dataset", *(name.removeprefix("rows_") for name in totals), "seconds"]
    rows = [
        [
            result.job.sheet or file.name,
            result.job.dataset,
            *(result.figures.get(name) for name in totals),
            round(result.seconds, 2),
        ]
        for result in results
    ]
    return {
        "file": dg.MetadataValue.text(file.name),
        "sheets": dg.MetadataValue.md(markdown.table(header, rows)),
        **totals,
        "seconds": round(float(sum(result.seconds for result in results)), 3),
    }
