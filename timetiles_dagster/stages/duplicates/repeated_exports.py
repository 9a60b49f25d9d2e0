"""With no `id`, a second export with a new column or a fresh stamp would double every event."""

import re
from collections.abc import Iterator
from itertools import islice

import polars as pl

from timetiles_dagster.domain.assignment import assignment
from timetiles_dagster.domain.columns.column_type import ColumnType
from timetiles_dagster.domain.events.lookalikes import Kind, Lookalikes
from timetiles_dagster.domain.events.rows import fields_named
from timetiles_dagster.domain.question import Question
from timetiles_dagster.project import Project
from timetiles_dagster.stages.duplicates.changed_tables import added_columns
from timetiles_dagster.stages.duplicates.overlap import Overlap, find_overlap
from timetiles_dagster.stages.questions import MOST_CHANGES_SHOWN, REPEATED_EXPORT
from timetiles_dagster.stages.sheet import Sheet
from timetiles_dagster.store.event_samples import EventSamples
from timetiles_dagster.store.events import Events
from timetiles_dagster.store.jobs import AssignedJob

FEW_ROWS = 3
MOST_IDS_TRIED = 2
_KEY_NAME = re.compile(
    r"(?:^|[\W_]|(?<=[a-z])(?=[A-Z]))(?i:g?u*id|key|code|no|nr|number|ref|slug|url)$"
)
_CODE = r"^\S*\d\S*$"


def repeated_export(project: Project, job: AssignedJob, sheet: Sheet) -> Question | None:
    """Asks if the new rows are stored events but for some columns."""
    settings, events = sheet.settings, Events(project.db, job.dataset_id)
    fates, share = sheet.identify(), settings.review.lookalike_share
    has_ids = sheet.read().identity.id_columns or fates.of_deliveries
    if has_ids or fates.kept < 2 or share == 1 or events.is_empty():
        return None
    samples = EventSamples(project.db, job.dataset_id)
    excused = {*added_columns(sheet), *map(str.casefold, settings.not_in_id)}
    overlap = find_overlap(sheet, events, samples, excused)
    if not overlap or not _is_no_chance(overlap, fates.kept, share):
        return None
    found = overlap.lookalikes
    # timetiles.yaml would overrule the answer.
    keys = () if "id" in project.settings.stated(job.dataset) else _keys(sheet, found)
    key = next(filter(samples.are_told_apart_by, islice(keys, MOST_IDS_TRIED)), None)
    left_out = {each.column: each.on_change for each in found.differences}
    choices = {assignment(["id"], [key]): f'Same "{key}", same event'} if key else {}
    choices[assignment(["not_in_id"], left_out)] = "They are the stored events"
    return Question(
        reason=REPEATED_EXPORT,
        text=_text(sheet, overlap, key),
        choices=choices,
        acceptance="They are new events",
    )


def _is_no_chance(overlap: Overlap, rows: int, share: float) -> bool:
    found = overlap.lookalikes
    is_plain = all(each.kind in (Kind.FILLED, Kind.STAMP) for each in found.differences)
    least = 1 if rows <= FEW_ROWS and is_plain else 2
    are_many = len(found.rows) >= least and len(found.rows) > share * overlap.compared
    return are_many and bool(found.differences)


def _text(sheet: Sheet, overlap: Overlap, key: str | None) -> str:
    found = overlap.lookalikes
    named = [f'"{each.column}" ({each.in_words})' for each in found.differences]
    hidden = len(named) - MOST_CHANGES_SHOWN
    shown = named[:MOST_CHANGES_SHOWN] + [f"{hidden} more"] * (hidden > 0)
    outcome = "replace their events under new ids" if sheet.settings.snapshot else "land twice"
    sentences = [
        f"{len(found.rows):,} of {overlap.compared:,} rows compared, such as row {found.rows[0]}, "
        f"are stored already but for {', '.join(shown)}, so they would {outcome}.",
        key and f'"{key}" is unique and stays the same, so it can be the `id`.',
        "`not_in_id` leaves those columns out of what makes a row the same: a new value is then "
        "passed over (`ignore`) or changes the event (`update`).",
        _has_rows_that_merge(sheet, found)
        and "Some rows of this sheet differ in nothing else: to keep them all, set `id` to "
        "`keep-all` too.",
        "A setting rebuilds the dataset from its stored files. Accepting takes them for new "
        "events, in later files too.",
    ]
    return " ".join(each for each in sentences if each)


def _keys(sheet: Sheet, found: Lookalikes) -> Iterator[str]:
    """The sheet's unique columns that look like a key. In a few rows, a price is unique too."""
    reading, values = sheet.read().reading, sheet.prepare().good.scan()
    taken = {name for role, names in reading.roles.items() if role != "title" for name in names}
    for column in sorted(reading.columns, key=lambda each: not _KEY_NAME.search(each.name)):
        is_text, cell = column.type is ColumnType.TEXT, pl.col(column.field)
        if column.name in taken or column.name not in found.stable:
            continue
        if not is_text and column.type is not ColumnType.INTEGER:
            continue
        is_key = _KEY_NAME.search(column.name) or (
            values.select(cell.head(100).str.contains(_CODE).all()).collect().item()
            if is_text
            else column == reading.columns[0]
        )
        distinct = values.select(cell.drop_nulls().hash().n_unique())
        if is_key and distinct.collect().item() == sheet.identify().kept:
            yield column.name


def _has_rows_that_merge(sheet: Sheet, found: Lookalikes) -> bool:
    if sheet.settings.keeps_all:
        return False
    reading, names = sheet.read().reading, [each.column for each in found.differences]
    left_out = fields_named(reading, [*names, *sheet.settings.not_in_id])
    rest = pl.struct(field for field in reading.names if field not in left_out)
    hashes = sheet.prepare().good.scan().select(rest.hash()).collect(engine="streaming")
    return hashes.n_unique() < sheet.identify().kept
