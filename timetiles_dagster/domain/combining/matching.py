"""Bring the groups up to date after some events have changed.

The groups are a function of the members' events and the rulings alone. A change is matched by
itself, together with the events whose words it has made more or less common.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

import polars as pl

from timetiles_dagster.domain.combining.candidates import candidates
from timetiles_dagster.domain.combining.groups import Link, Ruling, grouped
from timetiles_dagster.domain.combining.titles import COMMONNESS, commonness
from timetiles_dagster.domain.combining.tolerance import Tolerance
from timetiles_dagster.domain.combining.traits import AREA, TRAITS
from timetiles_dagster.domain.combining.verdicts import LINKS, Judge
from timetiles_dagster.domain.place import Atlas

NODES = pl.Schema(
    {"node": pl.Int64(), "member": pl.Int16(), **TRAITS}
    | {"is_crowded": pl.Boolean(), "event": pl.String()}
)
"""A node is an event of a `member`, counted from the most trusted. `event` is its combined id."""
KEY = ["member", "id"]
RULINGS = pl.Schema(
    {"member": pl.Int16(), "id": pl.String(), "member_other": pl.Int16(), "id_other": pl.String()}
    | {"joins": pl.Boolean()}
)

MOST_ALIKE = 100
PAIRS_PER_BATCH = 500_000
MOST_ROUNDS = 20


@dataclass(frozen=True)
class Index:
    """All that matching has found so far."""

    nodes: pl.DataFrame = field(default_factory=NODES.to_frame)
    links: pl.DataFrame = field(default_factory=LINKS.to_frame)
    common: pl.DataFrame = field(default_factory=COMMONNESS.to_frame)


def rematch(
    index: Index,
    written: pl.DataFrame,
    deleted: pl.DataFrame,
    rulings: pl.DataFrame,
    tolerance: Tolerance,
    atlas: Atlas,
    on_progress: Callable[[int], None] = lambda _events: None,
) -> tuple[Index, pl.DataFrame]:
    """The new index, and the `group` of each `node` whose group may have changed.

    `written` has each new or changed event's `member` and traits, and `deleted` the keys of others.
    """
    keys = pl.concat([written.select(KEY), deleted.select(KEY)])
    replaced = index.nodes.join(keys, KEY, how="semi")
    first = index.nodes.select(pl.col("node").max().fill_null(-1)).item() + 1
    fresh = written.join(replaced.select(*KEY, "event"), KEY, how="left")
    fresh = fresh.with_columns(node=pl.int_range(pl.len()) + first, is_crowded=False)
    before = pl.concat([index.nodes.remove(_among(replaced)), fresh.select(*NODES).cast(NODES)])
    nodes = before.with_columns(is_crowded=_is_crowded(tolerance))
    common = commonness(nodes["title"]) if tolerance.by_title else index.common
    is_changed = (nodes["node"] >= first) | (nodes["is_crowded"] != before["is_crowded"])
    if index.nodes.height:
        is_changed |= _has_moved_word(nodes["title"], index.common, common)
    unsettled = pl.concat([replaced["node"], nodes["node"].filter(is_changed)]).to_frame()
    is_outdated = _among(unsettled) | _among(unsettled, "other")
    outdated = index.links.filter(is_outdated)
    judge = Judge(tolerance, dict(common.iter_rows()), atlas)
    links = [index.links.remove(is_outdated)]
    for pairs in _pairs(nodes.with_columns(is_changed=is_changed), common, tolerance):
        links.append(judge.links(pairs))
        on_progress(0)
    new = Index(nodes, pl.concat(links), common)
    ruled = _with_nodes(rulings, nodes)
    mates = nodes.filter(pl.col("event").is_in(replaced["event"].implode()))
    seeds = [unsettled["node"], mates["node"], *map(_ends, [ruled, outdated, *links[1:]])]
    return new, _regrouped(new, pl.concat(seeds), ruled, judge)


def can_be_matched(tolerance: Tolerance) -> pl.Expr:
    has_enough = pl.col("title") != "" if tolerance.by_title else pl.col("extent") < AREA
    return pl.col("clock").is_not_null() & has_enough & ~pl.col("is_crowded")


def _is_crowded(tolerance: Tolerance) -> pl.Expr:
    """Whether too many events are alike to tell apart. Their pairs would grow with the square."""
    place = [
        pl.col(name).round(0 if tolerance.by_title else 2) for name in ("latitude", "longitude")
    ]
    alike = pl.struct("member", "clock", *place, *["title"] * tolerance.by_title).hash()
    return pl.col("clock").is_not_null() & (pl.len().over(alike) > MOST_ALIKE)


def _has_moved_word(titles: pl.Series, before: pl.DataFrame, after: pl.DataFrame) -> pl.Series:
    moved = pl.concat([before, after]).unique(keep="none")["word"].unique()
    if moved.is_empty():
        return titles.is_null()
    return (" " + titles + " ").str.contains_any((" " + moved + " ").to_list())


def _pairs(
    nodes: pl.DataFrame, common: pl.DataFrame, tolerance: Tolerance
) -> Iterator[pl.DataFrame]:
    """The candidate pairs of the changed events, each once and with the traits of both."""
    nodes = nodes.filter(can_be_matched(tolerance)).drop("id", "event")
    for (member,), changed in nodes.filter("is_changed").group_by("member"):
        is_done = pl.col("is_changed") & (pl.col("member") < member)
        others = nodes.remove(is_done | (pl.col("member") == member))
        for found in candidates(changed, others, common, tolerance):
            for some in found.iter_slices(PAIRS_PER_BATCH):
                # The nodes are in order, so this finds their rows with no table to build.
                one, other = (nodes[nodes["node"].search_sorted(each)] for each in some)
                renamed = other.select(pl.exclude("node").name.suffix("_other"), other="node")
                yield one.hstack(renamed)


def _with_nodes(rulings: pl.DataFrame, nodes: pl.DataFrame) -> pl.DataFrame:
    """The rulings as pairs of nodes. One whose event is gone is left out until that comes back."""
    ids = pl.concat([rulings["id"], rulings["id_other"]])
    named = nodes.select(*KEY, "node").filter(pl.col("id").is_in(ids.implode()))
    theirs = named.select(pl.col(KEY).name.suffix("_other"), other="node")
    ruled = rulings.join(named, KEY, maintain_order="left")
    return ruled.join(theirs, theirs.columns[:2], maintain_order="left").select(*Ruling._fields)


def _regrouped(index: Index, seeds: pl.Series, ruled: pl.DataFrame, judge: Judge) -> pl.DataFrame:
    nodes = _connected(index, seeds).select("node", *KEY).sort(KEY).with_row_index("order")
    links = index.links.join(nodes.select("node", "order"), "node")
    links = links.join(nodes.select(other="node", order_other="order"), "other")
    ends = "order", "order_other"
    links = links.sort(-pl.col("score"), pl.min_horizontal(ends), pl.max_horizontal(ends))
    # Most links have no other at either end, and need no closer look.
    touched = pl.concat([_ends(links), _ends(ruled)])
    busy = touched.filter(touched.is_duplicated()).to_frame("node")
    is_plain = ~(_among(busy) | _among(busy, "other"))
    plain = links.filter(is_plain, pl.col("doubt").is_null()).select("node", group="other")

    @lru_cache(MOST_ALIKE * 10)
    def traits(node: int) -> dict[str, Any]:
        return index.nodes.row(index.nodes["node"].search_sorted(node), named=True)

    groups = grouped(
        [Link(*row) for row in links.remove(is_plain).select(*LINKS).iter_rows()],
        [Ruling(*row) for row in ruled.iter_rows()],
        lambda *pair: judge.are_twins(*map(traits, pair)),
    )
    rest = pl.DataFrame([list(groups), [each[0] for each in groups.values()]], plain.schema)
    found = nodes.select("node").join(pl.concat([plain, rest]), "node", how="left")
    return found.with_columns(group=pl.coalesce("group", "node"))


def _connected(index: Index, seeds: pl.Series) -> pl.DataFrame:
    """The nodes that sure links tie to the seeds. If a chain is very long, all nodes."""
    sure, reached = index.links.filter(pl.col("doubt").is_null()), seeds.unique().to_frame("node")
    for _ in range(MOST_ROUNDS):
        across = sure.filter(_among(reached) != _among(reached, "other"))
        if across.is_empty():
            return index.nodes.filter(_among(reached))
        reached = pl.concat([reached["node"], _ends(across)]).unique().to_frame()
    return index.nodes


def _ends(links: pl.DataFrame) -> pl.Series:
    return pl.concat([links["node"], links["other"]])


def _among(nodes: pl.DataFrame, column: str = "node") -> pl.Expr:
    return pl.col(column).is_in(nodes["node"].implode())
