"""Give each group an id, which is the one that it had wherever there was one."""

from collections.abc import Collection
from itertools import count

import polars as pl
import xxhash


def with_ids(
    grouped: pl.DataFrame, names: pl.Series, taken: pl.Series, corrected: Collection[str]
) -> pl.DataFrame:
    """Each `node` with its `event`. `grouped` are nodes with their `group` and their old `event`.

    A new id is a hash of the member that arrived first, so that it holds no cell of a file that
    may be purged. `names` are the members' datasets, and `taken` the ids of all other events.
    """
    nodes = grouped.select("node", "group", "member", "id", "file_id", "event", "is_written")
    keys = (names.gather(nodes["member"]) + " " + nodes["id"]).to_list()
    nodes = nodes.with_columns(own=pl.Series(list(map(_hash, keys)), dtype=pl.String))
    nodes = nodes.sort("file_id", "member", "id")
    is_founder = pl.col("event") == pl.col("own")
    # Where an event falls apart, its id stays with what has not changed, or else with its origin.
    claims = nodes.drop_nulls("event").sort("is_written", ~is_founder, "member", "id")
    claims = claims.unique("event", keep="first")
    # Where two become one, a person's corrections must go on holding.
    claims = claims.sort(~pl.col("event").is_in(list(corrected)), "file_id", "member", "id")
    kept = claims.unique("group", keep="first").select("group", "event")
    new = nodes.join(kept, "group", how="anti", maintain_order="left")
    new = new.unique("group", keep="first", maintain_order=True).select("group", event="own")
    in_use = pl.concat([taken, kept["event"]])
    for attempt in count(1):
        used = in_use.filter(in_use.is_in(new["event"].implode()))
        clashes = new["event"].is_in(used.implode()) | ~new["event"].is_first_distinct()
        if not clashes.any():
            break
        others = [_hash(f"{each} {attempt}") for each in new["event"].filter(clashes)]
        new = new.with_columns(new["event"].scatter(clashes.arg_true(), others))
    return (
        nodes.select("node", "group").unique().join(pl.concat([kept, new]), "group").drop("group")
    )


def _hash(text: str) -> str:
    # The letter keeps a spreadsheet from taking any of them for a number.
    return "c" + xxhash.xxh3_64_hexdigest(text.encode())
