"""What was set aside, as assets: the running list, and its weekly review."""

import hashlib
from collections.abc import Iterator
from textwrap import shorten

import dagster as dg

from timetiles_dagster.defs.metadata import as_metadata
from timetiles_dagster.defs.resources import PipelineResource
from timetiles_dagster.domain.status import Stage
from timetiles_dagster.project import Project
from timetiles_dagster.review.alerts import announce
from timetiles_dagster.store.dead_letters import LetterGroup
from timetiles_dagster.ui import markdown
from timetiles_dagster.ui.links import (
    MOST_LINKED,
    answer_links,
    letter_links,
    question_of,
)
from timetiles_dagster.ui.page import Markdown, Page, bullets, table

GROUP = "attention"
EXCERPT = 240
RECENT_ALERTS = 10
STATE = "timetiles/state"


SETTINGS_CHECK = dg.AssetCheckSpec(
    "settings_are_valid", asset="dead_letters", description="timetiles.yaml has no mistake."
)


@dg.asset(deps=[Stage.EVENTS.value], group_name=GROUP, check_specs=[SETTINGS_CHECK])
def dead_letters(timetiles: PipelineResource) -> Iterator[dg.MaterializeResult[None]]:
    """Every file, sheet and row that is set aside, every sheet that waits, and recent alerts."""
    project = timetiles.project
    with timetiles.plain_failures():
        announce(project)
    state = state_of(project)
    groups, paused = project.letters.groups(), project.jobs.paused()
    letters = [[g.file_key, g.kind, g.reason, g.letters] for g in reversed(groups)]
    alerts = [
        f"{alert.raised_at:%Y-%m-%d %H:%M} UTC, {alert.title}: "
        f"{shorten(alert.body, EXCERPT)} {alert.error or ''}"
        for alert in project.alerts.latest(RECENT_ALERTS)
    ]
    mistakes = [mistake.text for mistake in project.sound_settings.mistakes]
    shown: Page = {"mistakes_in_settings": bullets(mistakes)} if mistakes else {}
    yield dg.MaterializeResult(
        check_results=[dg.AssetCheckResult(passed=not mistakes, metadata=as_metadata(shown))],
        metadata=as_metadata(
            {
                **shown,
                "open": sum(group.letters for group in groups),
                "waiting_for_review": len(paused),
                "questions": bullets(list(map(question_of, paused))),
                **answer_links(paused),
                **{
                    f"letter_{g.first_id}": _with_links(project, g)
                    for g in groups[::-1][:MOST_LINKED]
                },
                "open_letters": table(["file key", "kind", "reason", "letters"], letters),
                "recent_alerts": bullets(alerts),
            }
        ),
        tags={STATE: state},
    )


def _with_links(project: Project, group: LetterGroup) -> Markdown:
    first = project.letters.get(group.first_id)
    where = f"{group.file}, row {first.row_number}: " if first.row_number else ""
    more = f" Like it: {group.letters - 1:,} more." if group.letters > 1 else ""
    words = markdown.text(shorten(where + first.message, EXCERPT) + more)
    page = f"[Its page](/assets/ingest_file?view=partitions&partition={group.file_key})"
    links = letter_links(file_key=group.file_key, reason=group.reason)
    return Markdown(f"{words}\n\n{page} · {links}")


@dg.asset(deps=[dead_letters], group_name=GROUP)
def dead_letter_review(timetiles: PipelineResource) -> dg.MaterializeResult[None]:
    """Open items by dataset, reason and age, and a workbook with the rejected rows' values."""
    # Only here, as every run's process would otherwise import the workbook writer.
    from timetiles_dagster.review.weekly_review import OpenItems, review_open_items

    with timetiles.plain_failures():
        review = review_open_items(timetiles.project)
    return dg.MaterializeResult(
        metadata={
            "open": sum(line.items for line in review.open_items),
            "open_items": dg.MetadataValue.md(markdown.table(OpenItems._fields, review.open_items)),
            "workbook": dg.MetadataValue.path(review.workbook),
        }
    )


def state_of(project: Project) -> str:
    """Changes whenever `dead_letters` would show something else."""
    paused = [(job.id, job.reason) for job in project.jobs.paused()]
    alerts = [alert.id for alert in project.alerts.latest(1)]
    shown = project.letters.open_count_and_sum(), paused, alerts, project.sound_settings.mistakes
    return hashlib.sha256(repr(shown).encode()).hexdigest()[:12] if any(shown) else ""


def outdated(project: Project, instance: dg.DagsterInstance) -> str | None:
    """A run key for bringing `dead_letters` up to date, or None if it is."""
    records = instance.fetch_materializations(dead_letters.key, limit=1).records
    last = records[0].asset_materialization if records else None
    shown = (last.tags or {}).get(STATE, "") if last else ""
    state = state_of(project)
    return None if state == shown else f"{state} after {records[0].storage_id if records else 0}"
