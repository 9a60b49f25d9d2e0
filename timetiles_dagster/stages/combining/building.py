"""The combined events for some groups, from their members' events as those are now."""

from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter

import polars as pl

from timetiles_dagster.domain.combining.fields import merged
from timetiles_dagster.domain.events.event import MEMBERS
from timetiles_dagster.project import Project
from timetiles_dagster.stages.combining.suppliers import Supplier
from timetiles_dagster.store.events import LINKED, EventTable
from timetiles_dagster.store.tables import events


def combined_events(
    project: Project, suppliers: Sequence[Supplier], nodes: pl.DataFrame
) -> pl.DataFrame:
    """`nodes` have a `member`, its `id` there, and the id of their `event`."""
    found = []
    for (member,), own in nodes.select("member", "id", "event").group_by("member"):
        supplier = suppliers[member]
        rows = EventTable(project.db, supplier.dataset.id, events).look_up(own["id"], LINKED)
        name, is_respelt = pl.lit(supplier.dataset.name), bool(supplier.spellings)
        found.append(rows.join(own, "id").with_columns(dataset=name, is_respelt=is_respelt))
    if not found:
        return LINKED.to_frame()
    entries = pl.struct("dataset", "id").struct.json_encode()
    rows = pl.concat(found).sort("event", "member", "id")
    listed = rows.group_by("event").agg(entries.alias(MEMBERS))
    listed = listed.with_columns(pl.format("[{}]", pl.col(MEMBERS).list.join(",")).alias(MEMBERS))
    is_as_it_stands = pl.col("event").is_unique() & ~pl.col("is_respelt")
    schema, wholes = pl.Schema({**LINKED, "event": pl.String()}), []
    for _, group in groupby(
        rows.remove(is_as_it_stands).iter_rows(named=True), itemgetter("event")
    ):
        parts = list(group)
        whole = merged(parts, [suppliers[each["member"]].spellings for each in parts])
        wholes.append(itemgetter(*schema)(whole))
    built = [
        rows.filter(is_as_it_stands).select(*schema),
        pl.DataFrame(wholes, schema, orient="row"),
    ]
    whole_events = pl.concat(built).drop(MEMBERS).join(listed, "event")
    return whole_events.with_columns(id="event").select(*LINKED)
