"""When a sheet would cost stored events so much that a person must look first."""

from collections.abc import Sequence

from timetiles_dagster.domain.events.history import Effects
from timetiles_dagster.domain.question import Question
from timetiles_dagster.domain.wording import sheet_label
from timetiles_dagster.stages.events.members import Arrival, Member

MANY_REMOVED = "many_removed"
DATES_BLANKED = "dates_blanked"
MERGING = {"on_existing=merge": "Keep what the rows lack"}


def loss_question(arrival: Arrival, members: Sequence[Member], effects: Effects) -> Question | None:
    found = (_many_removed(arrival, members, effects), _dates_blanked(arrival, effects))
    return next((each for each in found if each and each.reason not in arrival.job.accepted), None)


def merges_undone(members: Sequence[Member], effects: Effects, on_existing: str) -> Question | None:
    """The settings no longer say `merge`, and a sheet of partial rows that has landed needs it."""
    for job in (member.job for member in members if member.job.landed and on_existing != "merge"):
        if job.id in effects.undating and (job.settings or {}).get("on_existing") == "merge":
            return Question(
                reason=DATES_BLANKED,
                text=f"{sheet_label(job.file_name, job.sheet)} was merged, and would now take the "
                "dates of its events away. Set `on_existing: merge` in timetiles.yaml, or take it "
                f"out with: timetiles undo {job.file_key}",
                choices=MERGING,
            )
    return None


def _many_removed(arrival: Arrival, members: Sequence[Member], effects: Effects) -> Question | None:
    """A file's last sheet does the removing, but the one that lands last sets that off."""
    last = [member.job for member in members if member.job.file_id == arrival.job.file_id][-1]
    (gone, held), settings = effects.lacking.get(last.id, (0, 0)), arrival.sheet.settings
    limits = settings.review
    if gone <= max(limits.removed_rows, limits.removed_share * held, last.rows_removed):
        return None
    which = "upcoming events" if settings.snapshot == "upcoming" else "events"
    hint = "" if settings.id_columns else " With no `id`, a row that has changed is another event."
    return Question(
        reason=MANY_REMOVED,
        text=f"As a snapshot, it would remove {gone:,} of {held:,} {which}, which it lacks. "
        f"It may be cut short.{hint} Accepting removes them.",
        acceptance=f"Remove {gone:,} {which}",
    )


def _dates_blanked(arrival: Arrival, effects: Effects) -> Question | None:
    count, row = effects.undating.get(arrival.job.id, (0, 0))
    if not count or arrival.job.has_written or arrival.sheet.settings.on_existing == "merge":
        return None
    return Question(
        reason=DATES_BLANKED,
        text=f"Rows with no date would replace events that have one: {count:,}, such as row {row}. "
        "With `on_existing=merge`, a row changes only the columns that it has. "
        "Accepting replaces the events whole.",
        choices=MERGING,
        acceptance="Replace the events whole",
    )
