"""A partition's page. Each stage shows its own part, and the last one shows the whole file."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import dagster as dg

from timetiles_dagster.domain.status import Stage, Status
from timetiles_dagster.orchestration.pages.links import answer_links
from timetiles_dagster.orchestration.pages.tables import Shown, bullets, table
from timetiles_dagster.orchestration.pages.verdict import troubles, verdict
from timetiles_dagster.pipeline.file_run import FileRun, SheetResult
from timetiles_dagster.pipeline.findings import FINDINGS
from timetiles_dagster.pipeline.overview import sheet_report
from timetiles_dagster.pipeline.revisit import recorded_figures
from timetiles_dagster.pipeline.sheet import Sheet
from timetiles_dagster.pipeline.stages import Figures
from timetiles_dagster.store.jobs import Job, count_columns

Metadata = dict[str, Any]


def stage_page(
    run: FileRun, stage: Stage, jobs: list[Job], results: Sequence[SheetResult]
) -> Iterator[Metadata]:
    """In parts, so that the caller keeps those that came before a fault."""
    project, file, is_last = run.project, run.file, stage is Stage.EVENTS
    yield {"file": dg.MetadataValue.text(file.name)}
    if is_last or file.status is not Status.PENDING or any(job.reason for job in jobs):
        found = troubles(project, file, jobs)
        if file.status is not Status.PENDING:
            yield {"verdict": verdict(project, file, jobs, is_clean=not found)}
        yield {"needs_attention": bullets(found)} if found else {}
    yield answer_links([job for job in jobs if job.status is Status.NEEDS_REVIEW])
    worked = {result.job.id: result for result in results if result.sheet}
    opened = {
        job.id: worked[job.id].sheet if job.id in worked else run.revisit(job) for job in jobs
    }
    sheets = {number: sheet for number, sheet in opened.items() if sheet}
    if is_last and (landed := [job for job in jobs if job.landed and job.id in sheets]):
        yield _pictures(landed, sheets)
    figures = {job.id: _figures(stage, job, worked.get(job.id), opened[job.id]) for job in jobs}
    yield {"sheets": _sheets(jobs, figures)} if jobs else {}
    yield from _findings(stage, jobs, sheets)
    totals: Counter[str] = Counter()
    for counts in (*figures.values(), *(job.figures for job in jobs if is_last and job.landed)):
        totals.update(counts)
    yield {**totals, "seconds": round(sum((_seconds(stage, job) for job in jobs), 0.0), 3)}


def _figures(stage: Stage, job: Job, result: SheetResult | None, sheet: Sheet | None) -> Figures:
    if stage is Stage.EVENTS:
        return count_columns(sheet_report(job).rows)
    return result.figures if result else recorded_figures(stage, job, sheet)


def _seconds(stage: Stage, job: Job) -> float:
    return next((run.seconds for run in reversed(job.stage_history) if run.stage is stage), 0.0)


def _sheets(jobs: list[Job], figures: Mapping[int, Mapping[str, int]]) -> Shown:
    names = list({name: None for counts in figures.values() for name, n in counts.items() if n})
    header = [name.removeprefix("rows_").replace("_", " ") for name in names]
    rows = [
        [job.dataset, _state(job), *(figures.get(job.id, {}).get(name) for name in names)]
        for job in jobs
    ]
    return _by_sheet(["dataset", "status", *header], list(zip(jobs, rows, strict=True)))


def _state(job: Job) -> str:
    goes_on = job.status is Status.PENDING and not job.reason
    return "passed" if goes_on else job.status.replace("_", " ")


def _pictures(jobs: list[Job], sheets: Mapping[int, Sheet]) -> Metadata:
    # Only here, as a sensor's process need not load the geometry library.
    from timetiles_dagster.orchestration.pages.pictures import map_and_timeline

    drawn = map_and_timeline((job.dataset or "", sheets[job.id]) for job in jobs)
    return {"map_and_timeline": dg.MetadataValue.md(drawn)}


def _findings(stage: Stage, jobs: list[Job], sheets: Mapping[int, Sheet]) -> Iterator[Metadata]:
    for finding in FINDINGS:
        if stage in (finding.stage, Stage.EVENTS):
            rows = [(job, row) for job in jobs for row in finding.rows(job, sheets.get(job.id))]
            yield {finding.name: _by_sheet(finding.header, rows)} if rows else {}


def _by_sheet(header: Sequence[str], rows: Sequence[tuple[Job, Sequence[object]]]) -> Shown:
    if len(header) == 1:
        return bullets([f"{job.sheet}: {line}" if job.sheet else str(line) for job, [line] in rows])
    if not any(job.sheet for job, _ in rows):
        return table(header, (row for _, row in rows))
    return table(["sheet", *header], ([job.sheet, *row] for job, row in rows))
