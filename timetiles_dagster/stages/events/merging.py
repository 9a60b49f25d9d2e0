"""`on_existing: merge`. Each row becomes its whole event, which then replaces the one before."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import msgspec
import polars as pl
import xxhash

from timetiles_dagster.domain.events.event import EVENT
from timetiles_dagster.domain.events.identity import POSITION
from timetiles_dagster.domain.events.overlay import NULL, Draft
from timetiles_dagster.domain.files.table import ROW
from timetiles_dagster.domain.reading.convert import CLEARED
from timetiles_dagster.stages.events.derivation import Deriver
from timetiles_dagster.stages.events.members import Lineup, Member
from timetiles_dagster.stages.events.removals import Removals
from timetiles_dagster.stages.scratch_batches import ScratchBatches

Row = dict[str, Any]
MERGED = pl.Schema({**EVENT, POSITION: pl.UInt32()})
_VALUES = [name for name in EVENT if name not in (ROW, "content_hash")]


def merge_all(lineup: Lineup, members: Sequence[Member], removals: Removals) -> list[Member]:
    """Row keys do not tell which cells a row has, so this reads every sheet."""
    events, merged = EVENT.to_frame(), []

    def held(ids: pl.Series) -> pl.DataFrame:
        return events.filter(pl.col("id").is_in(ids.implode()))

    for member in members:
        for removal in removals.get(member.job.id, ()):
            events = events.filter(~removal.among(events))
        merged.append(merge_sheet(lineup, member, held))
        rows = pl.concat([MERGED.to_frame(), *merged[-1].events()]).drop(POSITION)
        changed = rows.join(held(rows["id"]), ["id", "content_hash"], how="anti")
        events = pl.concat([events.join(changed, "id", how="anti"), changed])
    return merged


def merge_sheet(
    lineup: Lineup, member: Member, held: Callable[[pl.Series], pl.DataFrame]
) -> Member:
    """`held` gives the events that the sheets before it leave, by id."""
    sheet, merged = member.sheet, ScratchBatches(lineup.workspace)
    if not sheet.identify().kept or not (schema := sheet.read().schema_after):
        return member
    lineup.parse([member])
    deriver = Deriver(lineup.workspace, sheet.settings, schema)
    repeats = sheet.outvoted_rows(CLEARED)
    for batch in sheet.events(CLEARED):
        before = held(batch["id"]).select(*EVENT)
        earlier = repeats.filter(pl.col("id").is_in(batch["id"].implode()))
        # Most rows are new, or say all that their event says already.
        others = before.join(batch, ["id", "content_hash"], how="anti")["id"]
        is_patch = pl.col("id").is_in(pl.concat([others, earlier["id"]]).implode())
        patches = pl.concat([earlier, batch.filter(is_patch)])
        whole = _merge(patches, before.filter(is_patch), deriver)
        rows = pl.concat([batch.remove(is_patch).select(*MERGED), whole]).sort(POSITION)
        merged.add(_without_unchanged_cells(rows, before) if member.job.landed else rows)
    lineup.spare_disk(member)
    return replace(member, merged=merged)


def _without_unchanged_cells(rows: pl.DataFrame, before: pl.DataFrame) -> pl.DataFrame:
    """Drop the `data` of unchanged rows. It is never written, and would fill the scratch space."""
    same = rows.join(before, ["id", "content_hash"], how="semi")["id"]
    return rows.with_columns(data=pl.when(~pl.col("id").is_in(same.implode())).then("data"))


def _merge(patches: pl.DataFrame, held: pl.DataFrame, deriver: Deriver) -> pl.DataFrame:
    before = {event["id"]: event for event in held.iter_rows(named=True)}
    layers: dict[str, list[Row]] = defaultdict(list)
    for row in patches.iter_rows(named=True):
        layers[row["id"]].append(row)
    drafts = {each: _laid(before.get(each), rows, deriver) for each, rows in layers.items()}
    deriver.complete(drafts.values())
    events = (
        _hashed(draft, before.get(each))
        | {name: layers[each][-1][name] for name in (ROW, POSITION)}
        for each, draft in drafts.items()
    )
    return pl.from_dicts(events, MERGED)


def _laid(before: Row | None, rows: Sequence[Row], deriver: Deriver) -> Draft:
    draft = Draft.of(before or rows[0])
    for row in rows:
        held, own = draft.fields["rank"], row["rank"]
        if held is None or (own is not None and own >= held):
            patch, cleared = Draft.of(row), (row[CLEARED] or "").split("\0")
            given = {n: cell for n, cell in patch.cells.items() if cell != NULL or n in cleared}
            draft.cells |= {name: NULL for name in patch.cells if name not in draft.cells}
            draft.lay(given, patch.dates, deriver.aspects, row)
            draft.fields["rank"] = own
            if row is not rows[-1] and row["latitude"] is None:
                # Only the places of the rows that are kept have been looked up.
                named = deriver.aspects.place.columns & given.keys()
                draft.unread |= {aspect for aspect in deriver.aspects if aspect.columns & named}
    return draft


def _hashed(draft: Draft, before: Row | None) -> Row:
    """A hash of all its values, as it must change with any of the rows that it comes of."""
    if before and _filled(draft) == _filled(Draft.of(before)):
        return before
    event = draft.as_event()
    digest = xxhash.xxh3_64_intdigest(msgspec.json.encode([event[name] for name in _VALUES]))
    return event | {"content_hash": digest >> 4}


def _filled(draft: Draft) -> dict[str, msgspec.Raw]:
    return {name: cell for name, cell in draft.cells.items() if cell != NULL}
