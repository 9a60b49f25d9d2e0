"""What matching has left to a person: doubtful pairs, and events that it could not compare."""

from collections.abc import Collection

import polars as pl

from timetiles_dagster.domain.combining.matching import KEY, Index, can_be_matched
from timetiles_dagster.domain.combining.tolerance import Tolerance
from timetiles_dagster.domain.combining.verdicts import Doubt

REASONS = {
    Doubt.TIME: "Their times of day differ.",
    Doubt.ZONE: "Their times may agree, but a zone is unknown. Set `timezone` for the members.",
    Doubt.DISTANCE: "Their places are near each other, but not the same.",
    Doubt.VENUE: "They name different venues or places.",
    Doubt.TITLE: "Their titles are only partly alike.",
    Doubt.RIVAL: "They fit, but so does another event, or one of their other members does not.",
}
LEFT_OUT = {
    "undated": "with no date",
    "untitled": "with no title (`matching: {titles: false}` goes by time and distance)",
    "unlocated": "with no point or town",
    "crowded": "like too many others of their dataset",
}


def doubtful_pairs(index: Index, rulings: pl.DataFrame, hidden: Collection[str]) -> pl.DataFrame:
    """Each combined event's `id` with an `other_id` and the `reason`, the likeliest first.

    Two events that both have a member in one dataset are two by that supplier's word.
    """
    nodes = index.nodes.select("node", *KEY, "event")
    links = index.links.with_columns(
        nodes["event"].gather(nodes["node"].search_sorted(index.links[end])).alias(name)
        for end, name in (("node", "one"), ("other", "two"))
    )
    is_shown = ~pl.any_horizontal(pl.col("one", "two").is_in(list(hidden)))
    pairs = _in_order(links.filter(pl.col("one") != pl.col("two"), is_shown), "score", "doubt")
    pairs = pairs.sort(-pl.col("score"), "id", "other_id", "doubt")
    pairs = pairs.unique(["id", "other_id"], keep="first", maintain_order=True)
    in_doubt = pl.concat([pairs["id"], pairs["other_id"]]).implode()
    nodes = nodes.filter(pl.col("event").is_in(in_doubt))
    ours = pairs.join(nodes.select("member", id="event"), "id")
    shared = ours.join(nodes.select("member", other_id="event"), ["other_id", "member"])
    parted = rulings.unique(rulings.columns[:4], keep="first").filter(~pl.col("joins"))
    parted = parted.join(nodes.select(*KEY, one="event"), KEY)
    theirs = nodes.select(pl.col(KEY).name.suffix("_other"), two="event")
    parted = _in_order(parted.join(theirs, theirs.columns[:2]))
    settled = pl.concat([shared.select("id", "other_id"), parted])
    pairs = pairs.join(settled, settled.columns, how="anti", maintain_order="left")
    return pairs.select("id", "other_id", reason=pl.col("doubt").fill_null(Doubt.RIVAL))


def left_out(index: Index, tolerance: Tolerance) -> dict[str, int]:
    """How many of the members' events were compared with none, by the keys of LEFT_OUT."""
    lack = pl.lit("untitled" if tolerance.by_title else "unlocated")
    is_crowded = pl.col("is_crowded") & ((pl.col("title") != "") | (not tolerance.by_title))
    cause = pl.when(is_crowded).then(pl.lit("crowded")).otherwise(lack)
    cause = pl.when(pl.col("clock").is_null()).then(pl.lit("undated")).otherwise(cause)
    counts = index.nodes.remove(can_be_matched(tolerance)).group_by(cause=cause).len()
    return dict(counts.sort("cause").iter_rows())


def _in_order(pairs: pl.DataFrame, *others: str) -> pl.DataFrame:
    ends = "one", "two"
    return pairs.select(*others, id=pl.min_horizontal(ends), other_id=pl.max_horizontal(ends))
