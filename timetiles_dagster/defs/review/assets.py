"""What needs a person, as assets: the running list, and its weekly review."""

from collections.abc import Iterator

import dagster as dg

from timetiles_dagster.defs.metadata import as_metadata
from timetiles_dagster.defs.resources import PipelineResource
from timetiles_dagster.domain.status import Stage
from timetiles_dagster.project import Project
from timetiles_dagster.review.alerts import announce
from timetiles_dagster.review.attention import NEEDS, needs
from timetiles_dagster.stages.digests import digest
from timetiles_dagster.store.tables import now
from timetiles_dagster.ui import markdown
from timetiles_dagster.ui.addresses import weekly_review_link
from timetiles_dagster.ui.attention_page import attention_page
from timetiles_dagster.ui.page import bullets

GROUP = "attention"
STATE = "timetiles/state"

CHECKS = [
    dg.AssetCheckSpec(need.check, asset="dead_letters", description=need.description)
    for need in NEEDS
]


@dg.asset(deps=[Stage.EVENTS.value], group_name=GROUP, check_specs=CHECKS)
def dead_letters(timetiles: PipelineResource) -> Iterator[dg.MaterializeResult[None]]:
    """Red while a question, a dead letter or a fault needs you. Open it to settle them."""
    project = timetiles.project
    with timetiles.plain_failures():
        announce(project)
    state, found = state_of(project), needs(project)
    yield dg.MaterializeResult(
        check_results=[
            dg.AssetCheckResult(
                check_name=check,
                passed=not problems,
                # The catalog shows no warning.
                severity=dg.AssetCheckSeverity.ERROR,
                metadata=as_metadata({"problems": bullets(problems)}),
            )
            for check, problems in found.items()
        ],
        metadata=as_metadata(
            attention_page(project, [problem for each in found.values() for problem in each])
        ),
        tags={STATE: state},
    )


@dg.asset(deps=[dead_letters], group_name=GROUP)
def dead_letter_review(timetiles: PipelineResource) -> dg.MaterializeResult[None]:
    """Open items by dataset, reason and age, and a workbook with the rejected rows' values."""
    # Only here, as every run's process would otherwise import the workbook writer.
    from timetiles_dagster.review.weekly_review import OpenItems, review_open_items

    with timetiles.plain_failures():
        review = review_open_items(timetiles.project)
    download = weekly_review_link("Download the workbook", review.workbook.name)
    return dg.MaterializeResult(
        metadata={
            "open": sum(line.items for line in review.open_items),
            "open_items": dg.MetadataValue.md(markdown.table(OpenItems._fields, review.open_items)),
            "download": dg.MetadataValue.md(download),
            "workbook": dg.MetadataValue.path(review.workbook),
        }
    )


def state_of(project: Project) -> str:
    """Changes whenever `dead_letters` would show something else."""
    paused = [(job.id, job.reason) for job in project.jobs.paused()]
    alerts = [alert.id for alert in project.alerts.latest(1)]
    problems = list(filter(None, needs(project).values()))
    shown = project.letters.open_count_and_sum(), paused, alerts, problems
    return digest(repr(shown))[:12] if any(shown) else ""


def outdated(project: Project, instance: dg.DagsterInstance) -> str | None:
    """A run key for bringing `dead_letters` up to date, or None if it is."""
    records = instance.fetch_materializations(dead_letters.key, limit=1).records
    last = records[0].asset_materialization if records else None
    shown = (last.tags or {}).get(STATE, "") if last else ""
    state = state_of(project)
    # With the hour, so that a run which failed is tried again.
    key = f"{state} after {records[0].storage_id if records else 0} {now():%F %H}"
    return None if state == shown else key
