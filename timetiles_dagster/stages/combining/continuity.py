"""What regrouped events keep of the events that their members were in: the id, and a hiding."""

from collections.abc import Mapping

import polars as pl

from timetiles_dagster.domain.combining.ids import with_ids
from timetiles_dagster.domain.combining.matching import KEY, NODES, Index
from timetiles_dagster.domain.events.event import MEMBER_LIST, MEMBERS
from timetiles_dagster.project import Project
from timetiles_dagster.stages.combining.standing import Recipe
from timetiles_dagster.store.datasets import Dataset
from timetiles_dagster.store.events import Events


def stored_members(
    project: Project, dataset: Dataset, recipe: Recipe, ids: Mapping[str, int]
) -> pl.DataFrame:
    """The `event` of each member's event, as the table has it."""
    rank_of = {name: recipe.ranks.get(number) for name, number in ids.items()}
    stored = Events(project.db, dataset.id).row_keys(
        pl.Schema({"id": pl.String, MEMBERS: pl.String})
    )
    listed = stored.select(pl.col(MEMBERS).str.json_decode(MEMBER_LIST), event="id")
    rank = pl.col("dataset").replace_strict(rank_of, default=None, return_dtype=NODES["member"])
    entries = listed.explode(MEMBERS, empty_as_null=False).unnest(MEMBERS)
    return entries.select(rank.alias("member"), "id", "event")


def indexed_members(nodes: pl.DataFrame, keys: pl.DataFrame) -> pl.DataFrame:
    """The `event` of each of these members' events, as the index has it."""
    some = nodes.select(*KEY, "event").filter(pl.col("id").is_in(keys["id"].implode()))
    return some.join(keys, KEY, how="semi")


def event_ids(
    project: Project, dataset: Dataset, recipe: Recipe, index: Index, grouped: pl.DataFrame
) -> pl.DataFrame:
    others = index.nodes["event"].filter(~index.nodes["node"].is_in(grouped["node"].implode()))
    corrected = {each.event_id for each in project.corrections.of_dataset(dataset.id)}
    names = pl.Series([each.name for each in recipe.members], dtype=pl.String)
    return with_ids(grouped, names, others, corrected)


def keep_hidden(project: Project, dataset: Dataset, had: pl.DataFrame, has: pl.DataFrame) -> None:
    """What breaks off a hidden event is hidden too, unless it joins one that is shown."""
    if hidden := project.corrections.hidden(dataset.id):
        was, is_hidden = pl.col("event_before"), pl.col("event").is_in(list(hidden))
        parts = has.remove(is_hidden).join(had, KEY, suffix="_before").group_by("event")
        heirs = parts.agg(was.min(), is_heir=was.is_in(list(hidden)).all()).filter("is_heir")
        for event_id, before, _ in heirs.sort("event").iter_rows():
            hiding = hidden[before].model_dump(exclude={"id", "event_id"})
            project.corrections.add(event_id=event_id, **hiding)
