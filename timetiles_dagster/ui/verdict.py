"""The top of a partition's page: can this file be trusted, and what can be done about it?"""

from timetiles_dagster.domain.events.counts import RowCounts
from timetiles_dagster.domain.status import Status
from timetiles_dagster.review.checks import CHECKS, problems
from timetiles_dagster.review.file_view import FileView
from timetiles_dagster.ui import markdown
from timetiles_dagster.ui.links import (
    SIGNATURE,
    launchpad,
    letter_links,
    question_of,
)
from timetiles_dagster.ui.page import Markdown

UNDOING = "Takes this import back, as if the file had never come."
REDOING = "Ingests the stored copy again, as the newest file of its dataset."
HEADLINES = {
    Status.PENDING: "Waits for its turn",
    Status.COMPLETED: "Landed",
    Status.NEEDS_REVIEW: "Waits for your answer",
    Status.DEAD_LETTERED: "Set aside",
    Status.REJECTED: "Left out",
    Status.UNDONE: "Undone",
}


def troubles(view: FileView) -> list[str]:
    """What every check finds. A question comes without its commands, as links answer it here."""
    asked = {j.message: question_of(j) for j in view.jobs if j.status is Status.NEEDS_REVIEW}
    found = [problem for check in CHECKS for problem in problems(check, view)]
    found += [job.message for job in view.jobs if job.status is Status.PENDING and job.message]
    return [asked.get(problem, problem) for problem in dict.fromkeys(found)]


def verdict(view: FileView, *, is_clean: bool) -> Markdown:
    file, landed = view.file, [job.counts for job in view.jobs if job.landed]
    is_undone = any(job.status is Status.UNDONE for job in view.jobs)
    status = Status.UNDONE if is_undone else file.status
    headline = HEADLINES[status]
    if status is Status.COMPLETED:
        headline += ", and passed every check" if is_clean else ", with warnings"
    elif landed:
        headline += ", in part"
    lines, steps = [f"**{headline}.**"], []
    if decision := view.decision:
        who, when = markdown.text(decision.decided_by), f"{decision.decided_at:%Y-%m-%d %H:%M}"
        lines.append(f"By {who}, at {when} UTC.")
        steps.append(launchpad("Bring it back", "ingest_again", REDOING, file_key=file.key))
    if landed:
        counts = sum(landed, RowCounts())
        fates = [f"{n:,} {fate}" for fate, n in counts if n and fate not in ("read", "removed")]
        lines.append(f"Rows on arrival: {', '.join(fates)}." if fates else "It has no rows.")
        lines += [f"Earlier events that it removed: {counts.removed:,}."] * bool(counts.removed)
        steps.append(launchpad("Undo", "undo", UNDOING, file_key=file.key, by=SIGNATURE))
    if view.letters:
        steps.append(letter_links(file_key=file.key))
    elif status is Status.DEAD_LETTERED or any(job.rows_rejected for job in view.jobs):
        lines.append("None of its dead letters is open.")
    return Markdown("\n\n".join([*lines, " · ".join(steps)]).strip())
