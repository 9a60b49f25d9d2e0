"""The change feed: what differs in a dataset since a cursor, as lines of JSON."""

from collections.abc import Generator, Iterator

import polars as pl

from timetiles_dagster.domain.errors import UsageError
from timetiles_dagster.domain.events.event import json_lines
from timetiles_dagster.project import Project
from timetiles_dagster.store.events import ROWS_PER_FETCH, Events
from timetiles_dagster.store.feed import DELETIONS, Cursor, Deletions, cursor_text
from timetiles_dagster.store.snapshot import frozen

_REVISION = pl.col("revision")


def changes_since(
    project: Project, name: str, after: str | None
) -> Generator[pl.Series, None, None]:
    """Oldest first, and all as of one moment. With no cursor, they fill an empty copy."""
    with frozen(project.db):
        dataset = project.datasets.by_name(name)
        cursor = Cursor(0, dataset.feed_key) if after is None else Cursor.parse(after)
        if cursor is None:
            raise UsageError(
                f'"{after}" is no cursor. Give the `cursor` of the last line you read.'
            )
        deletions = (
            DELETIONS.to_frame()
            if after is None
            else Deletions(project.db, dataset.id).after(cursor, dataset)
        )
        if deletions is None:
            raise UsageError(
                f'That cursor is not from "{dataset.name}" as it is now: it is another dataset\'s, '
                "or this one was deleted or restored since. "
                "Empty your copy, and start with no cursor."
            )
        upserts = Events(project.db, dataset.id).revised_after(cursor.revision)
        waiting = None
        for changes in _in_order(upserts, deletions):
            yield from [] if waiting is None else [_lines(waiting)]
            waiting = changes.with_columns(key=pl.lit(cursor.key))
        if waiting is not None:
            # The last line stands for the present, so that what was passed over never comes.
            last = waiting.tail(1).with_columns(
                revision=pl.lit(dataset.revision, pl.Int64), key=pl.lit(dataset.feed_key)
            )
            yield _lines(pl.concat([waiting.head(-1), last]))


def _in_order(upserts: Iterator[pl.DataFrame], deletions: pl.DataFrame) -> Iterator[pl.DataFrame]:
    deletions = deletions.with_columns(event=pl.lit(None, pl.String))
    for events in upserts:
        is_due = events["revision"][-1] > _REVISION
        changed = events.select("id", "revision", event=json_lines(events))
        yield pl.concat([changed, deletions.filter(is_due)]).sort("revision")
        deletions = deletions.remove(is_due)
    yield from deletions.iter_slices(ROWS_PER_FETCH)


def _lines(changes: pl.DataFrame) -> pl.Series:
    is_upsert = pl.col("event").is_not_null()
    change = pl.when(is_upsert).then(pl.lit("upsert")).otherwise(pl.lit("delete"))
    head = pl.struct(cursor=cursor_text(_REVISION, pl.col("key")), change=change, id="id")
    event = (',"event":' + pl.col("event")).fill_null("")
    return changes.select(head.struct.json_encode().str.strip_suffix("}") + event + "}").to_series()
