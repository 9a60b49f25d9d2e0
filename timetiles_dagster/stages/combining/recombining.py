"""Make a combined dataset's events what its members' events make them.

The index tells which members each event has. If it is lost or outdated, all is matched again and
held against the table, whose events then keep their ids by their `members`.
"""

from collections.abc import Mapping
from dataclasses import replace

import polars as pl

from timetiles_dagster.domain.combining.doubts import doubtful_pairs, left_out
from timetiles_dagster.domain.combining.matching import KEY, NODES, RULINGS, Index, rematch
from timetiles_dagster.domain.combining.traits import TRAITS
from timetiles_dagster.project import Project
from timetiles_dagster.stages.combining.building import write_events
from timetiles_dagster.stages.combining.continuity import (
    event_ids,
    indexed_members,
    keep_hidden,
    stored_members,
)
from timetiles_dagster.stages.combining.index_files import load_index, save_index
from timetiles_dagster.stages.combining.standing import Recipe, decisions, is_busy
from timetiles_dagster.stages.combining.suppliers import (
    suppliers_of,
    timed_columns,
    traits_after,
)
from timetiles_dagster.stages.digests import digest
from timetiles_dagster.stages.workspace import Workspace
from timetiles_dagster.store.datasets import Combining
from timetiles_dagster.store.feed import Deletions

LIKELIEST_PAIRS = 20


def recombine(project: Project, recipe: Recipe, workspace: Workspace, *, afresh: bool) -> Combining:
    """Write what has changed, and give the state to record once the corrections are shown."""
    dataset = project.datasets.by_name(recipe.name)
    before = dataset.combining
    assert before
    suppliers, tolerance = suppliers_of(project, recipe.members), recipe.tolerance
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
    ruled, atlas = ruled_pairs(project, dataset.id, recipe), workspace.gazetteer.atlas(None)
    index, groups = rematch(
        known or Index(), written, deleted, ruled, tolerance, atlas, workspace.on_progress
    )
    # A crash may leave events that name a member by its old name, and others by its new one.
    members = before.members | {each.name: each.id for each in recipe.members}
    regrouped = index.nodes.filter(pl.col("node").is_in(groups["node"].implode()))
    regrouped = regrouped.drop("event").join(groups, "node")
    if known:
        had = indexed_members(known.nodes, pl.concat([regrouped.select(KEY), deleted]))
    else:
        had = stored_members(project, dataset, recipe, members)
    is_written = pl.col("node").is_in(regrouped.join(written, KEY, how="semi")["node"].implode())
    regrouped = regrouped.with_columns(is_written=is_written)
    ids = event_ids(project, dataset, recipe, index, regrouped.join(had, KEY, how="left"))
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
    keep_hidden(project, dataset, had, has)
    write_events(project, dataset, suppliers, workspace, touched, index)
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


def ruled_pairs(project: Project, dataset_id: int, recipe: Recipe) -> pl.DataFrame:
    """People's rulings on today's members, the newest first."""
    ranks = recipe.ranks
    rows = [
        (ranks[r.member_id], r.event_id, ranks[r.other_member_id], r.other_event_id, r.joins)
        for r in reversed(project.rulings.of_dataset(dataset_id))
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
