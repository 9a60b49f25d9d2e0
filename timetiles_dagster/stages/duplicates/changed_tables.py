"""With no `id`, what a look-up or a rate adds is part of a row, so a new table can double it."""

from collections.abc import Iterator

import msgspec
import polars as pl

from timetiles_dagster.domain.events.event_filter import EventFilter
from timetiles_dagster.domain.files.table import ROW
from timetiles_dagster.domain.question import Question
from timetiles_dagster.domain.transforms.enrichment_options import Currency, Lookup
from timetiles_dagster.project import Project
from timetiles_dagster.stages.questions import TABLE_CHANGED
from timetiles_dagster.stages.sheet import Sheet
from timetiles_dagster.store.events import Events
from timetiles_dagster.store.jobs import AssignedJob

_decode = msgspec.json.Decoder(float_hook=str).decode


def changed_table(project: Project, job: AssignedJob, sheet: Sheet) -> Question | None:
    """Asks if a new row equals a stored event in all but the added columns."""
    added, events = set(added_columns(sheet)), Events(project.db, job.dataset_id)
    not_in_id = set(map(str.casefold, sheet.settings.not_in_id))
    if added <= not_in_id or sheet.settings.id_columns or events.is_empty():
        return None
    added |= not_in_id
    new = _new_rows(sheet, events, added)
    if new.is_empty():
        return None
    own_ids = sheet.keys().select("id").collect()["id"].implode()
    is_rival = pl.col("occurred_at").is_in(new["occurred_at"].implode(), nulls_equal=True)
    for stored in events.read(_period_of(new["occurred_at"])):
        rivals = stored.filter(is_rival, ~pl.col("id").is_in(own_ids))
        twice = new.filter(pl.col("rest").is_in(_hashes(rivals["data"], added).implode()))
        if twice.height:
            return Question(
                reason=TABLE_CHANGED,
                text=f"Row {twice[ROW][0]} is stored already, but with other values from a look-up "
                "or a rate, so it would land twice. To give the stored events today's values, "
                f"run: timetiles rebuild {job.dataset}\nWith an `id`, such a row updates its "
                "event. Accepting keeps both.",
                acceptance="Keep both",
                rebuild=job.dataset,
            )
    return None


def added_columns(sheet: Sheet) -> Iterator[str]:
    for step in sheet.settings.transforms:
        if isinstance(step, Lookup):
            yield from map(str.casefold, step.add)
        elif isinstance(step, Currency):
            name = (step.into or f"{step.amount}_{step.to}").casefold()
            yield from (name, f"{name}_rate", f"{name}_rate_date")


def _new_rows(sheet: Sheet, events: Events, added: set[str]) -> pl.DataFrame:
    batches = (
        batch.join(events.look_up(batch["id"]), "id", how="anti") for batch in sheet.events()
    )
    parts = [b.select(ROW, "occurred_at", rest=_hashes(b["data"], added)) for b in batches]
    return pl.concat(parts) if parts else pl.DataFrame()


def _hashes(rows: pl.Series, added: set[str]) -> pl.Series:
    def rest(text: str) -> int:
        cells = ((name.casefold(), value) for name, value in _decode(text).items())
        return hash(frozenset((n, str(v)) for n, v in cells if v is not None and n not in added))

    return pl.Series(list(map(rest, rows)), dtype=pl.Int64)


def _period_of(times: pl.Series) -> EventFilter:
    if times.has_nulls():
        return EventFilter.parse(None, None, None)
    first, last = times.sort().gather([0, -1])
    return EventFilter.parse(first, last, None)
