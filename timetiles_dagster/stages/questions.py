"""When a sheet must wait for a person."""

from collections.abc import Collection, Iterator

from timetiles_dagster.domain.assignment import assignment
from timetiles_dagster.domain.columns.schema_changes import POLICIES, SUCH_AS
from timetiles_dagster.domain.events.counts import RowCounts
from timetiles_dagster.domain.question import Question
from timetiles_dagster.domain.status import Stage
from timetiles_dagster.settings.dataset import DatasetSettings
from timetiles_dagster.stages.results import DuplicatesResult, ReadResult
from timetiles_dagster.stages.sheet import Sheet

SCHEMA_CHANGE = "schema_change"
MANY_IDENTICAL = "many_identical_rows"
TOO_MANY_REJECTED = "too_many_rejected_rows"
IDENTITY_CHANGED = "identity_changed"
TABLE_CHANGED = "table_changed"
REPEATED_EXPORT = "repeated_export"
MOST_CHANGES_SHOWN = 10


def first_question(
    sheet: Sheet,
    up_to: Stage = Stage.EVENTS,
    accepted: Collection[str] = (),
    landed: RowCounts | None = None,
) -> Question | None:
    """`landed` is the counts of a sheet that is in already, and answers only for getting worse."""
    for question in filter(None, _questions(sheet, up_to)):
        if landed and question.reason == TOO_MANY_REJECTED:
            settled = sheet.identify().counts.rejected <= landed.rejected
        else:
            settled = landed is not None and question.reason in (SCHEMA_CHANGE, MANY_IDENTICAL)
        if not settled and not (question.can_accept and question.reason in accepted):
            return question
    return None


def _questions(sheet: Sheet, up_to: Stage) -> Iterator[Question | None]:
    """Lazy, as each question needs the work that the earlier ones allow."""
    read, settings = sheet.read(), sheet.settings
    yield from read.questions
    if up_to is Stage.READ:
        return
    # Each refused payload becomes a dead letter, and there is no other to hold back.
    if not read.has_only_refused_payloads:
        yield _rejected_rows(sheet.identify(), settings)
    yield _identical_rows(sheet.identify(), settings)
    if up_to is not Stage.DUPLICATES:
        yield _schema_change(read, settings.schema_policy)


def _rejected_rows(fates: DuplicatesResult, settings: DatasetSettings) -> Question | None:
    rejected, read, limits = fates.counts.rejected, fates.counts.read, settings.review
    # How many payloads make up a webhook's file is chance, so one bad one may well be all.
    is_all = rejected == read and not fates.of_deliveries
    if rejected <= max(0 if is_all else limits.rejected_rows, limits.rejected_share * read):
        return None
    outcome = "sets them aside, and loads nothing" if is_all else "loads the other rows"
    return Question(
        reason=TOO_MANY_REJECTED,
        text=f"{rejected:,} of {read:,} rows would be rejected. {' '.join(fates.first_rejections)} "
        f"Accepting {outcome}.",
        acceptance="Set all rows aside" if is_all else "Load the other rows",
    )


def _identical_rows(fates: DuplicatesResult, settings: DatasetSettings) -> Question | None:
    repeats, read, limits = fates.counts.duplicate, fates.counts.read, settings.review
    if (
        settings.id
        or not fates.first_repeat
        or repeats <= max(limits.identical_rows, limits.identical_share * read)
    ):
        return None
    return Question(
        reason=MANY_IDENTICAL,
        text=f"{repeats:,} of {read:,} rows repeat an earlier one, as {fates.first_repeat}. "
        "They may be separate items. `id=keep-all` keeps them all, and rebuilds the dataset if "
        "it has events. Accepting drops the repeats.",
        choices={"id=keep-all": "Keep every row"},
        acceptance="Drop the repeats",
    )


def _schema_change(read: ReadResult, policy: str) -> Question | None:
    if all(POLICIES[policy][change.kind] != "ask" for change in read.changes):
        return None
    shown = [change.text for change in read.changes[:MOST_CHANGES_SHOWN]]
    more = [f"and {hidden} more"] if (hidden := len(read.changes) - len(shown)) else []
    return Question(
        reason=SCHEMA_CHANGE,
        text=f"The columns changed beyond the {policy} policy: {'; '.join(shown + more)}.",
        choices={
            assignment(["renames", name], "none"): f'Accept, with "{name}" as a new column'
            for name in read.suggested_renames
        },
        acceptance="Accept the change",
        subject="; ".join(change.text.partition(SUCH_AS)[0] for change in read.changes),
    )


def cannot_rebuild(trouble: str) -> Question:
    return Question(
        reason=IDENTITY_CHANGED,
        text=f"The answer gives the stored events new ids. {trouble}\nRejecting this sheet takes "
        "the answer back.",
    )


def identity_changed(dataset: str) -> Question:
    return Question(
        reason=IDENTITY_CHANGED,
        text="The settings that decide which rows are the same have changed, so this would double "
        "the dataset. Change them back, or have them in timetiles.yaml and run: "
        f"timetiles rebuild {dataset}",
        rebuild=dataset,
    )
