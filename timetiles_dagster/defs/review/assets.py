"""What needs a person, as assets: the running list, and its weekly review."""

from collections.abc import Iterator

import dagster as dg

from timetiles_dagster.defs.ingest.partitions import FILES
from timetiles_dagster.defs.maintenance.retirement import restore_file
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
from timetiles_dagster.ui.links import MOST_LINKED
from timetiles_dagster.ui.page import Markdown, bullets

GROUP = "attention"
STATE = "timetiles/state"

CHECKS = [
    dg.AssetCheckSpec(need.check, asset="dead_letters", description=need.description)
    for need in NEEDS
]
ATTENTION_CHECK = dg.AssetCheckSpec(
    "nobody_is_needed", asset="attention", description="All checks of `dead_letters` pass."
)


@dg.asset(deps=[Stage.EVENTS.value], group_name=GROUP, check_specs=CHECKS)
def dead_letters(
    context: dg.AssetExecutionContext, timetiles: PipelineResource
) -> Iterator[dg.MaterializeResult[None]]:
    """Every open question and dead letter, with the links that settle them."""
    project = timetiles.project
    with timetiles.plain_failures():
        announce(project)
        # A link to a partition that Dagster lacks, as in a new instance, would open another.
        for key in {group.file_key for group in project.letters.groups()[-MOST_LINKED:]}:
            if not context.instance.has_dynamic_partition(FILES, key):
                restore_file(project, context.instance, key)
    state, found = state_of(project), needs(project)
    yield dg.MaterializeResult(
        check_results=[_result(check, problems) for check, problems in found.items()],
        metadata=as_metadata(
            attention_page(project, [problem for each in found.values() for problem in each])
        ),
        tags={STATE: state},
    )


# Its name puts it at the top of the catalog, above any number of datasets.
@dg.asset(deps=[dead_letters], group_name=GROUP, check_specs=[ATTENTION_CHECK])
def attention(timetiles: PipelineResource) -> Iterator[dg.MaterializeResult[None]]:
    """Red while a question, a dead letter or a fault needs you."""
    state, found = state_of(timetiles.project), needs(timetiles.project)
    problems = [problem for each in found.values() for problem in each]
    link = Markdown("[See them all, and settle them](/assets/dead_letters)")
    yield dg.MaterializeResult(
        check_results=[_result(ATTENTION_CHECK.name, problems)],
        metadata=as_metadata({"needs_attention": bullets(problems), "details": link}),
        tags={STATE: state},
    )


def _result(check: str, problems: list[str]) -> dg.AssetCheckResult:
    return dg.AssetCheckResult(
        check_name=check,
        passed=not problems,
        # The catalog shows no warning.
        severity=dg.AssetCheckSeverity.ERROR,
        metadata=as_metadata({"problems": bullets(problems)}),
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
    """A run key for bringing `attention` and `dead_letters` up to date, or None if they are."""
    state = state_of(project)
    shown = [_shown(instance, spec.key) for spec in (ATTENTION_CHECK, CHECKS[0])]
    if all(tag == state for tag, _ in shown):
        return None
    # With the hour, so that a run which failed is tried again.
    return f"{state} after {max(record for _, record in shown)} {now():%F %H}"


def _shown(instance: dg.DagsterInstance, check: dg.AssetCheckKey) -> tuple[str | None, int]:
    """The state that the check's asset shows, and the id of that record."""
    records = instance.fetch_materializations(check.asset_key, limit=1).records
    if not (records and (page := records[0].asset_materialization)):
        return "", 0
    checked = instance.get_latest_asset_check_evaluation_record(check)
    # Where two runs have overtaken each other, Dagster shows no check at all, and so green.
    is_checked = checked and checked.run_id == records[0].run_id
    return (page.tags or {}).get(STATE) if is_checked else None, records[0].storage_id
