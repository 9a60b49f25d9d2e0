"""The top of a partition's page: can this file be trusted, and what can be done about it?"""

import dagster as dg

from timetiles_dagster.domain.counts import RowCounts
from timetiles_dagster.domain.status import WITHDRAWN, Status
from timetiles_dagster.orchestration.pages import markdown
from timetiles_dagster.orchestration.pages.links import (
    SIGNATURE,
    launchpad,
    letter_links,
    question_of,
)
from timetiles_dagster.pipeline.checks import CHECKS, problems
from timetiles_dagster.pipeline.project import Project
from timetiles_dagster.store.files import File
from timetiles_dagster.store.jobs import Job

UNDOING = "Takes this import back, as if the file had never come."
HEADLINES = {
    Status.COMPLETED: "Landed",
    Status.NEEDS_REVIEW: "Waits for your answer",
    Status.DEAD_LETTERED: "Set aside",
    Status.REJECTED: "Left out",
    Status.UNDONE: "Undone",
}


def troubles(project: Project, file: File, jobs: list[Job]) -> list[str]:
    """What every check finds. A question comes without its commands, as links answer it here."""
    asked = {job.message: question_of(job) for job in jobs if job.status is Status.NEEDS_REVIEW}
    found = (problem for check in CHECKS for problem in problems(project, check, file))
    return [asked.get(problem, problem) for problem in dict.fromkeys(found)]


def verdict(
    project: Project, file: File, jobs: list[Job], *, is_clean: bool
) -> dg.MarkdownMetadataValue:
    headline, landed = HEADLINES[file.status], [job.counts for job in jobs if job.landed]
    if file.status is Status.COMPLETED:
        headline += ", and passed every check" if is_clean else ", with warnings"
    elif landed:
        headline += ", in part"
    lines, steps = [f"**{headline}.**"], []
    if file.status in WITHDRAWN and (decision := project.decisions.last_of(file.id)):
        who, when = markdown.text(decision.decided_by), f"{decision.decided_at:%Y-%m-%d %H:%M}"
        lines.append(f"By {who}, at {when} UTC. To bring it back, ingest the file again.")
    if landed:
        counts = sum(landed, RowCounts())
        fates = [f"{n:,} {fate}" for fate, n in counts if n and fate != "read"]
        lines.append(f"Rows on arrival: {', '.join(fates)}." if fates else "It has no rows.")
        steps.append(launchpad("Undo", "undo", UNDOING, file_key=file.key, by=SIGNATURE))
    if project.letters.groups(file.id):
        steps.append(letter_links(file_key=file.key))
    elif file.status is Status.DEAD_LETTERED or any(job.rows_rejected for job in jobs):
        lines.append("None of its dead letters is open.")
    return dg.MetadataValue.md("\n\n".join([*lines, " · ".join(steps)]).strip())
