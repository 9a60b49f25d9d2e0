"""Make a combined dataset's events what its members' events make them.

The index tells which members each event has. If it is lost or outdated, all is matched again and
held against the table, whose events then keep their ids by their `members`.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import timedelta

import polars as pl

from timetiles_dagster.domain.combining.doubts import doubtful_pairs, left_out
from timetiles_dagster.domain.combining.ids import with_ids
from timetiles_dagster.domain.combining.matching import KEY, NODES, RULINGS, Index, rematch
from timetiles_dagster.domain.combining.tolerance import Tolerance
from timetiles_dagster.domain.combining.traits import TRAITS
from timetiles_dagster.domain.events.event import MEMBER_LIST, MEMBERS
from timetiles_dagster.project import Project
from timetiles_dagster.stages.combining.building import combined_events
from timetiles_dagster.stages.combining.index_files import load_index, save_index
from timetiles_dagster.stages.combining.standing import Recipe, decisions, is_busy
from timetiles_dagster.stages.combining.suppliers import (
    Supplier,
    common_schema,
    suppliers_of,
    timed_columns,
    traits_after,
)
from timetiles_dagster.stages.digests import digest
from timetiles_dagster.stages.events.writing import Writer
from timetiles_dagster.stages.workspace import Workspace
from timetiles_dagster.store.datasets import Combining, Dataset
from timetiles_dagster.store.events import Events
from timetiles_dagster.store.feed import Deletions
from timetiles_dagster.store.rulings import PairRuling

EVENTS_PER_BATCH = 20_000
LIKELIEST_PAIRS = 20


def recombine(project: Project, recipe: Recipe, workspace: Workspace, *, afresh: bool) -> Combining:
    """Returns how it then stands, for the caller to record once the corrections are shown."""
    dataset = project.datasets.by_name(recipe.name)
    before = dataset.combining
    assert before
    suppliers, tolerance = suppliers_of(project, recipe.members), tolerance_of(recipe)
    spellings = digest([each.spellings for each in suppliers])
    is_current = not afresh and (before.basis, before.spellings) == (recipe.basis, spellings)
    known = load_index(project, dataset.id, before.index) if is_current else None
    revisions = {
        each.name: before.revisions[each.name]
        if known and is_busy(project, each)
        else each.revision
        for each in recipe.members
    }
    since = before.revisions if known else {}
    written, deleted = _news(project, recipe, since, revisions, workspace)
    rulings = project.rulings.of_dataset(dataset.id)
    ruled, atlas = as_frame(rulings, recipe.members), workspace.gazetteer.atlas(None)
    index, groups = rematch(
        known or Index(), written, deleted, ruled, tolerance, atlas, workspace.on_progress
    )
    # A crash may leave events that name a member by its old name, and others by its new one.
    members = before.members | {each.name: each.id for each in recipe.members}
    regrouped = index.nodes.filter(pl.col("node").is_in(groups["node"].implode()))
    regrouped = regrouped.drop("event").join(groups, "node")
    if known:
        had = _having(known.nodes, pl.concat([regrouped.select(KEY), deleted]))
    else:
        had = _stored_members(project, dataset, members, recipe.members)
    is_written = pl.col("node").is_in(regrouped.join(written, KEY, how="semi")["node"].implode())
    regrouped = regrouped.with_columns(is_written=is_written)
    ids = _ids(project, dataset, recipe, index, regrouped.join(had, KEY, how="left"))
    rows = index.nodes["node"].search_sorted(ids["node"])
    index = replace(
        index, nodes=index.nodes.with_columns(index.nodes["event"].scatter(rows, ids["event"]))
    )
    regrouped = regrouped.join(ids, "node")
    has = regrouped.select(*KEY, "event")

    cut_off = before.model_copy(update={"basis": None, "members": members})
    project.datasets.update(dataset.id, combining=cut_off)
    moved = pl.concat([had, has]).unique(keep="none")
    touched = pl.concat([moved["event"], regrouped.filter("is_written")["event"]]).unique()
    _keep_hidden(project, dataset, had, has)
    _write(project, dataset, suppliers, workspace, touched, index)
    doubts = doubtful_pairs(index, ruled, project.corrections.hidden(dataset.id))
    return Combining(
        combine=recipe.combine,
        matching=recipe.matching.model_dump(),
        members={each.name: each.id for each in recipe.members},
        basis=recipe.basis,
        spellings=spellings,
        revisions=revisions,
        decisions=decisions(project, dataset.id),
        index=save_index(project, dataset.id, index, workspace.folder),
        timed_columns=timed_columns(suppliers),
        joined=index.nodes["event"].hash().unique_counts().gt(1).sum(),
        left_out=left_out(index, tolerance),
        doubtful=doubts.height,
        likeliest=doubts.head(LIKELIEST_PAIRS).to_dicts(),
    )


def tolerance_of(recipe: Recipe) -> Tolerance:
    matching = recipe.matching
    return Tolerance(timedelta(seconds=matching.time), matching.km, matching.titles)


def as_frame(rulings: Sequence[PairRuling], members: Sequence[Dataset]) -> pl.DataFrame:
    """Newest first."""
    ranks = {each.id: rank for rank, each in enumerate(members)}
    rows = [
        (ranks[r.member_id], r.event_id, ranks[r.other_member_id], r.other_event_id, r.joins)
        for r in reversed(rulings)
        if r.member_id in ranks and r.other_member_id in ranks
    ]
    return pl.DataFrame(rows, RULINGS, orient="row")


def _news(
    project: Project,
    recipe: Recipe,
    since: Mapping[str, int],
    until: Mapping[str, int],
    workspace: Workspace,
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """What was written, and what deleted. Anything later than `until` is read again next time."""
    nothing = NODES.to_frame()
    written, deleted = [nothing.select(*TRAITS, "member")], [nothing.select(KEY)]
    for rank, member in enumerate(recipe.members):
        if (after := since.get(member.name, -1)) == until[member.name]:
            continue
        number = pl.lit(rank, NODES["member"]).alias("member")
        for traits in traits_after(project, member, after, by_title=recipe.matching.titles):
            written.append(traits.with_columns(number))
            workspace.on_progress(0)
        if since:
            gone = Deletions(project.db, member.id).since(after)
            deleted.append(gone.with_columns(number).select(KEY))
    return pl.concat(written).join(pl.concat(deleted), KEY, how="anti"), pl.concat(deleted)


def _stored_members(
    project: Project, dataset: Dataset, ids: Mapping[str, int], members: Sequence[Dataset]
) -> pl.DataFrame:
    """The `event` of each member's event, as the table has it."""
    ranks = {each.id: rank for rank, each in enumerate(members)}
    rank_of = {name: ranks.get(number) for name, number in ids.items()}
    stored = Events(project.db, dataset.id).row_keys(
        pl.Schema({"id": pl.String, MEMBERS: pl.String})
    )
    listed = stored.select(pl.col(MEMBERS).str.json_decode(MEMBER_LIST), event="id")
    rank = pl.col("dataset").replace_strict(rank_of, default=None, return_dtype=NODES["member"])
    entries = listed.explode(MEMBERS, empty_as_null=False).unnest(MEMBERS)
    return entries.select(rank.alias("member"), "id", "event")


def _having(nodes: pl.DataFrame, keys: pl.DataFrame) -> pl.DataFrame:
    some = nodes.select(*KEY, "event").filter(pl.col("id").is_in(keys["id"].implode()))
    return some.join(keys, KEY, how="semi")


def _ids(
    project: Project, dataset: Dataset, recipe: Recipe, index: Index, grouped: pl.DataFrame
) -> pl.DataFrame:
    others = index.nodes["event"].filter(~index.nodes["node"].is_in(grouped["node"].implode()))
    corrected = {each.event_id for each in project.corrections.of_dataset(dataset.id)}
    names = pl.Series([each.name for each in recipe.members], dtype=pl.String)
    return with_ids(grouped, names, others, corrected)


def _keep_hidden(project: Project, dataset: Dataset, had: pl.DataFrame, has: pl.DataFrame) -> None:
    """What breaks off a hidden event is hidden too, unless it joins one that is shown."""
    if hidden := project.corrections.hidden(dataset.id):
        was, is_hidden = pl.col("event_before"), pl.col("event").is_in(list(hidden))
        parts = has.remove(is_hidden).join(had, KEY, suffix="_before").group_by("event")
        heirs = parts.agg(was.min(), is_heir=was.is_in(list(hidden)).all()).filter("is_heir")
        for event_id, before, _ in heirs.sort("event").iter_rows():
            hiding = hidden[before].model_dump(exclude={"id", "event_id"})
            project.corrections.add(event_id=event_id, **hiding)


def _write(
    project: Project,
    dataset: Dataset,
    suppliers: Sequence[Supplier],
    workspace: Workspace,
    touched: pl.Series,
    index: Index,
) -> None:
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
