"""When a sheet must wait for a person."""

from collections.abc import Collection, Iterator

from timetiles_dagster.domain.counts import RowCounts
from timetiles_dagster.domain.lone_line import refuse_unless_header
from timetiles_dagster.domain.question import Question
from timetiles_dagster.domain.rows import identity_question
from timetiles_dagster.domain.schema_changes import POLICIES
from timetiles_dagster.domain.status import Stage
from timetiles_dagster.domain.table import ROW
from timetiles_dagster.pipeline.sheet import Sheet

SCHEMA_CHANGE = "schema_change"
MANY_IDENTICAL = "many_identical_rows"
TOO_MANY_REJECTED = "too_many_rejected_rows"
IDENTITY_CHANGED = "identity_changed"
TABLE_CHANGED = "table_changed"
MOST_CHANGES_SHOWN = 10


def first_question(
    sheet: Sheet,
    up_to: Stage = Stage.EVENTS,
    accepted: Collection[str] = (),
    landed: RowCounts | None = None,
) -> Question | None:
    """`landed` is the counts of a sheet that is in already, and answers only for getting worse."""
    for question in _questions(sheet, up_to):
        if landed and question.reason == TOO_MANY_REJECTED:
            settled = sheet.counts.rejected <= landed.rejected
        else:
            settled = landed is not None and question.reason in (SCHEMA_CHANGE, MANY_IDENTICAL)
        if not settled and not (question.can_accept and question.reason in accepted):
            return question
    return None


def _questions(sheet: Sheet, up_to: Stage) -> Iterator[Question]:
    """Lazy, as each question needs the work that the earlier ones allow."""
    if sheet.transformed.question:
        yield sheet.transformed.question
    if not sheet.cells.layout.rows:
        transforms = bool(sheet.settings.transforms)
        refuse_unless_header(
            sheet.cells.layout, sheet.reading, sheet.known, has_transforms=transforms
        )
        return
    yield from sheet.reading.questions
    if question := identity_question(sheet.reading, sheet.identity, sheet.fit.profile):
        yield question
    if up_to is Stage.READ:
        return
    yield from _rejected_rows(sheet)
    yield from _identical_rows(sheet)
    if up_to is not Stage.DUPLICATES:
        yield from _schema_change(sheet)


def _rejected_rows(sheet: Sheet) -> Iterator[Question]:
    if sheet.cells.layout.of_deliveries and not sheet.fit.profile.rows:
        # Each refused payload becomes a dead letter, and there is no other to hold back.
        return
    rejected, read = sheet.prepared.rejected.height, sheet.cells.layout.rows
    limits = sheet.settings.review
    if rejected > max(limits.rejected_rows, limits.rejected_share * read):
        examples = " ".join(sheet.prepared.rejected_examples)
        yield Question(
            reason=TOO_MANY_REJECTED,
            text=f"{rejected:,} of {read:,} rows would be rejected. {examples} "
            "Accepting loads the other rows.",
            can_accept=True,
        )


def _identical_rows(sheet: Sheet) -> Iterator[Question]:
    repeats, read = sheet.duplicates, sheet.cells.layout.rows
    limits = sheet.settings.review
    if not sheet.settings.id and repeats.height > max(
        limits.identical_rows, limits.identical_share * read
    ):
        row, kept = repeats.select(ROW, "kept_row").row(0)
        yield Question(
            reason=MANY_IDENTICAL,
            text=f"{repeats.height:,} of {read:,} rows repeat an earlier one, as row {row} repeats "
            f"row {kept} ({sheet.parsed.excerpt(row)}). They may be separate items. "
            "`id=keep-all` keeps them all, and accepting drops the repeats.",
            answers=["id=keep-all"],
            can_accept=True,
        )


def _schema_change(sheet: Sheet) -> Iterator[Question]:
    policy, changes = sheet.settings.schema_policy, sheet.fit.changes
    if any(POLICIES[policy][change.kind] == "ask" for change in changes):
        shown = [change.text for change in changes[:MOST_CHANGES_SHOWN]]
        more = [f"and {len(changes) - len(shown)} more"] if len(changes) > len(shown) else []
        yield Question(
            reason=SCHEMA_CHANGE,
            text=f"The columns changed beyond the {policy} policy: {'; '.join(shown + more)}.",
            answers=[f"renames.{name}=none" for name in sheet.fit.suggested],
            can_accept=True,
        )


def identity_changed(dataset: str) -> Question:
    return Question(
        reason=IDENTITY_CHANGED,
        text="The settings that decide which rows are the same have changed, so this would double "
        "the dataset. Change them back, or have them in timetiles.yaml and run: "
        f"timetiles rebuild {dataset}",
    )
