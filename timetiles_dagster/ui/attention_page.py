"""The page of `dead_letters`: what needs a person, with the links that settle it."""

from textwrap import shorten

from timetiles_dagster.domain.status import Stage
from timetiles_dagster.project import Project
from timetiles_dagster.store.dead_letters import LetterGroup
from timetiles_dagster.ui import markdown
from timetiles_dagster.ui.addresses import partition_link, rejected_rows_link
from timetiles_dagster.ui.links import MOST_LINKED, answer_links, letter_links, question_of
from timetiles_dagster.ui.page import Markdown, Page, bullets, table

EXCERPT = 240
RECENT_ALERTS = 10


def attention_page(project: Project, problems: list[str]) -> Page:
    groups, paused = project.letters.groups()[::-1], project.jobs.paused()
    letters = [[group.file_key, group.kind, group.reason, group.letters] for group in groups]
    alerts = [
        f"{alert.raised_at:%Y-%m-%d %H:%M} UTC, {alert.title}: "
        f"{shorten(alert.body, EXCERPT)} {alert.error or ''}"
        for alert in project.alerts.latest(RECENT_ALERTS)
    ]
    return {
        "needs_attention": bullets(problems),
        "questions": bullets(list(map(question_of, paused))),
        **answer_links(paused),
        **{f"letter_{each.first_id}": _letter(project, each) for each in groups[:MOST_LINKED]},
        "open_letters": table(["file key", "kind", "reason", "letters"], letters),
        "recent_alerts": bullets(alerts),
        "open": sum(group.letters for group in groups),
        "waiting_for_review": len(paused),
    }


def _letter(project: Project, group: LetterGroup) -> Markdown:
    """Rows are dismissed from their file's page, where they can be seen."""
    first, key = project.letters.get(group.first_id), group.file_key
    if first.row_number:
        words = (
            f"{group.file}, rows rejected: {group.letters:,}. "
            f"The first is row {first.row_number}: {first.message}"
        )
        links = [
            partition_link("See the rows", Stage.EVENTS, key),
            rejected_rows_link("Download them", key),
        ]
    else:
        words = first.message + f" Sheets like it: {group.letters - 1:,}." * (group.letters > 1)
        links = [
            partition_link("Its page", Stage.READ, key),
            letter_links(file_key=key, reason=group.reason),
        ]
    return Markdown(f"{markdown.text(shorten(words, EXCERPT))}\n\n{' · '.join(links)}")
