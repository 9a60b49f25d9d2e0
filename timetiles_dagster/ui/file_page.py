"""A partition's page. Each stage shows its own part, and the last one shows the whole file.

An earlier stage's page has a verdict only when something is amiss, so a file that lands changes
none of them after it is written.
"""

from collections import Counter
from collections.abc import Sequence

from timetiles_dagster.domain.events.counts import RowCounts
from timetiles_dagster.domain.status import Stage, Status
from timetiles_dagster.review.file_view import FileView, SheetView
from timetiles_dagster.stages.results import Figures
from timetiles_dagster.store.jobs import IngestJob, count_columns
from timetiles_dagster.ui.addresses import rejected_rows_link
from timetiles_dagster.ui.findings import FINDINGS
from timetiles_dagster.ui.links import answer_links
from timetiles_dagster.ui.page import Entry, Markdown, Page, bullets, table
from timetiles_dagster.ui.verdict import troubles, verdict

GOING_WELL = {Status.PENDING, Status.COMPLETED}
STAGE_NAMES = [stage.name.lower() for stage in Stage]


def file_page(view: FileView, stage: Stage) -> Page:
    """All but the pictures and the times."""
    file, is_last = view.file, stage is Stage.EVENTS
    page: Page = {"file": file.name}
    if is_last or not GOING_WELL.issuperset([file.status, *(job.status for job in view.jobs)]):
        found = troubles(view)
        if is_last or file.status is not Status.PENDING:
            page["verdict"] = verdict(view, is_clean=not found)
        if found:
            page["needs_attention"] = bullets(found)
    page |= answer_links([job for job in view.jobs if job.status is Status.NEEDS_REVIEW])
    if view.sheets:
        page["sheets"] = _sheets(view, stage)
    rejected = sum(sheet.figures.get("rows_rejected", 0) for sheet in view.sheets)
    if rejected and stage in (Stage.DUPLICATES, Stage.EVENTS):
        link = rejected_rows_link(f"Download all {rejected:,} as a workbook", file.key)
        page["all_rejected_rows"] = Markdown(link)
    for finding in (each for each in FINDINGS if stage in (each.stage, Stage.EVENTS)):
        rows = [(s.job, row) for s in view.sheets for row in finding.rows(s, stage)]
        if rows:
            page[finding.name] = _by_sheet(finding.header, rows)
    totals: Counter[str] = Counter()
    for sheet in view.sheets:
        totals.update(_figures(sheet, stage))
    return page | totals


def times(view: FileView, stage: Stage) -> Page:
    latest = [{run.stage: run.seconds for run in job.stage_history} for job in view.jobs]
    page: Page = {"seconds": round(sum((each.get(stage, 0.0) for each in latest), 0.0), 3)}
    if stage is Stage.EVENTS and latest:
        rows = [
            (
                job,
                [
                    *(f"{own[each]:.2f}" if each in own else None for each in Stage),
                    job.peak_memory_mb,
                ],
            )
            for job, own in zip(view.jobs, latest, strict=True)
        ]
        page["seconds_by_stage"] = _by_sheet([*STAGE_NAMES, "peak MB"], rows)
    return page


def _figures(sheet: SheetView, stage: Stage) -> Figures:
    job, results, figures = sheet.job, sheet.results, sheet.figures
    if stage is Stage.READ:
        return {"rows_read": job.rows_read, "columns": len(job.columns)}
    if stage is Stage.DUPLICATES:
        return {
            name: figures[name] for name in ("rows_rejected", "rows_duplicate") if name in figures
        }
    if stage is Stage.SCHEMA and results.read and results.schema:
        return {"columns": len(results.schema.statistics), "changes": len(results.read.changes)}
    if stage is Stage.GEOCODING and results.geocoding:
        return results.geocoding.figures
    if stage is Stage.EVENTS:
        return _row_counts(job) | (job.figures if job.landed else {})
    return {}


def _row_counts(job: IngestJob) -> Figures:
    """As on arrival, which no backfill changes."""
    return count_columns(job.counts if job.landed else RowCounts(read=job.rows_read))


def _sheets(view: FileView, stage: Stage) -> Entry:
    is_last = stage is Stage.EVENTS
    figures = [
        _row_counts(sheet.job) if is_last else _figures(sheet, stage) for sheet in view.sheets
    ]
    names = list({name: None for counts in figures for name, n in counts.items() if n})
    header = [name.removeprefix("rows_").replace("_", " ") for name in names]
    rows = []
    for job, counts in zip(view.jobs, figures, strict=True):
        has_passed = not is_last and job.status in GOING_WELL and counts
        state = "passed" if has_passed else job.status.replace("_", " ")
        rows.append((job, [job.dataset, state, *map(counts.get, names)]))
    return _by_sheet(["dataset", "status", *header], rows)


def _by_sheet(header: Sequence[str], rows: Sequence[tuple[IngestJob, Sequence[object]]]) -> Entry:
    if len(header) == 1:
        return bullets([f"{job.sheet}: {line}" if job.sheet else str(line) for job, [line] in rows])
    if not any(job.sheet for job, _ in rows):
        return table(header, (row for _, row in rows))
    return table(["sheet", *header], ([job.sheet, *row] for job, row in rows))
