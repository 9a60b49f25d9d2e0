"""Build and write combined events, from their members' events as those are now."""

from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter

import polars as pl

from timetiles_dagster.domain.combining.fields import merged
from timetiles_dagster.domain.combining.matching import KEY, Index
from timetiles_dagster.domain.events.event import MEMBERS
from timetiles_dagster.project import Project
from timetiles_dagster.stages.combining.suppliers import Supplier, common_schema
from timetiles_dagster.stages.events.writing import Writer
from timetiles_dagster.stages.workspace import Workspace
from timetiles_dagster.store.datasets import Dataset
from timetiles_dagster.store.events import LINKED, EventTable
from timetiles_dagster.store.tables import events

EVENTS_PER_BATCH = 20_000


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
        wholes.append(merged(parts, [suppliers[each["member"]].spellings for each in parts]))
    built = [rows.filter(is_as_it_stands).select(*schema), pl.from_dicts(wholes, schema)]
    whole_events = pl.concat(built).drop(MEMBERS).join(listed, "event")
    return whole_events.with_columns(id="event").select(*LINKED)


def write_events(
    project: Project,
    dataset: Dataset,
    suppliers: Sequence[Supplier],
    workspace: Workspace,
    touched: pl.Series,
    index: Index,
) -> None:
    """Write or delete the `touched` events, as the index has their members."""
    writer = Writer(project, dataset.id)
    schema_id = project.schemas.set_only_version(dataset.id, common_schema(suppliers))
    nodes = index.nodes.select(*KEY, "event").filter(pl.col("event").is_in(touched.implode()))
    # Those that go come first, so that no crash leaves a member in two events. The others follow
    # in the order of their members' rows on disk.
    going = touched.to_frame().join(nodes, "event", how="anti")
    order = pl.concat([going, nodes.select("event").unique(maintain_order=True)])
    for number, ids in enumerate(order.iter_slices(EVENTS_PER_BATCH)):
        events = combined_events(
            project, suppliers, nodes.filter(pl.col("event").is_in(ids["event"].implode()))
        )
        with project.db.transaction():
            writer.replace(ids["event"], events.with_columns(schema_id=pl.lit(schema_id, pl.Int64)))
        workspace.on_progress(number * EVENTS_PER_BATCH + ids.height)
