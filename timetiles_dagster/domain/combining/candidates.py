"""The pairs that are worth a look: those that share a slot of time, a cell of the map and a word.

Whether two events are a pair here may rest on those two and on how common their words are, and on
nothing else. That is what lets a change be matched by itself.
"""

from collections.abc import Iterator
from datetime import timedelta
from itertools import product
from typing import NamedTuple

import polars as pl

from timetiles_dagster.domain.combining.titles import STEM_LENGTH
from timetiles_dagster.domain.combining.tolerance import LONGEST_SHIFT, WIDEST_OFFSET, Tolerance
from timetiles_dagster.domain.combining.traits import AREA, CLOCK, DAY, MONTH
from timetiles_dagster.domain.distance import EARTH_RADIUS_KM

EVENTS_PER_PASS = 25_000
TELLING_WORDS = 2
REACHES_PER_CELL = 6
_BLOCK = ["meeting", "slot", "x", "y", "z"]


class _Sort(NamedTuple):
    """How exact an event's time and place are. Two sorts meet in the vaguer's slots and cells."""

    level: int
    has_instant: bool
    is_local: bool
    is_on_the_map: bool


def candidates(
    changed: pl.DataFrame, others: pl.DataFrame, common: pl.DataFrame, tolerance: Tolerance
) -> Iterator[pl.DataFrame]:
    """Each `node` of the `changed` events with each `other` that it may be the same as."""
    sorted_others = _by_sort(others)
    for some in changed.sort("clock").iter_slices(EVENTS_PER_PASS) if sorted_others else ():
        sides: tuple[list[pl.LazyFrame], list[pl.LazyFrame]] = [], []
        for meeting, ((own, ours), (their, theirs)) in enumerate(
            product(_by_sort(some), sorted_others)
        ):
            then = _around(theirs, ours, max(own.level, their.level), tolerance)
            for side, events, is_seeking in zip(sides, (ours, then), (True, False), strict=True):
                spans = _spans((own, their), tolerance, is_seeking=is_seeking)
                side.append(
                    events.lazy().select("node", "title", "asides", **spans, meeting=meeting)
                )
        seeking = _blocks(sides[0]).collect()
        found = _blocks(sides[1]).join(seeking.lazy(), _BLOCK, how="semi").collect()
        yield _pairs(seeking.join(found, _BLOCK, how="semi"), found, common, tolerance)


def last_day(level: pl.Expr, clock: pl.Expr, end: pl.Expr) -> pl.Expr:
    """An event's last day. A night that ends in the morning belongs to the day before."""
    return pl.max_horizontal(clock, pl.when(level == DAY).then(end)).dt.date()


def _by_sort(events: pl.DataFrame) -> list[tuple[_Sort, pl.DataFrame]]:
    groups = events.group_by(
        "level",
        pl.col("instant").is_not_null().alias("has_instant"),
        "is_local",
        (pl.col("extent") < AREA).alias("is_on_the_map"),
    )
    return [(_Sort(*key), group) for key, group in groups]


def _around(
    events: pl.DataFrame, others: pl.DataFrame, level: int, tolerance: Tolerance
) -> pl.DataFrame:
    """The events near the others in time, so that a pass need not go over all of them."""
    margin = timedelta(days=366) if level > DAY else LONGEST_SHIFT + 4 * WIDEST_OFFSET
    reach = (margin + tolerance.doubtful_time) // timedelta(microseconds=1)
    first, last = others["clock"].cast(pl.Int64)[[0, -1]]
    is_near = pl.col("clock").cast(pl.Int64).is_between(first - reach, last + reach)
    if level == DAY:
        is_near |= pl.col("end").dt.date().is_in(others["end"].dt.date().implode())
    return events.filter(is_near)


def _spans(
    sorts: tuple[_Sort, _Sort], tolerance: Tolerance, *, is_seeking: bool
) -> dict[str, pl.Expr]:
    """The slots and cells that an event is in or, if it seeks, is within reach of."""
    spans = {"slot": _slots(sorts, tolerance, is_seeking)}
    reach = max(tolerance.doubtful_km, 0.01)
    north, east = pl.col("latitude").radians(), pl.col("longitude").radians()
    # Cubes around the globe have no poles and no date line.
    axes = north.cos() * east.cos(), north.cos() * east.sin(), north.sin()
    for name, axis in zip("xyz", axes, strict=True):
        km = axis * EARTH_RADIUS_KM if all(each.is_on_the_map for each in sorts) else pl.lit(0.0)
        ends = (km + side * reach * is_seeking for side in (-1, 1))
        first, last = ((end / (reach * REACHES_PER_CELL) + 0.5).floor() for end in ends)
        spans[name] = _span(first, last)
    return spans


def _span(first: pl.Expr, last: pl.Expr) -> pl.Expr:
    return pl.int_ranges(first.cast(pl.Int64), last.cast(pl.Int64) + 1)


def _blocks(spanning: list[pl.LazyFrame]) -> pl.LazyFrame:
    blocks = pl.concat(spanning)
    for name in _BLOCK[1:]:
        blocks = blocks.explode(name, empty_as_null=False)
    return blocks


def _pairs(
    seeking: pl.DataFrame, found: pl.DataFrame, common: pl.DataFrame, tolerance: Tolerance
) -> pl.DataFrame:
    keys, sides = _BLOCK, [(seeking, found)]
    if tolerance.by_title:
        keys, (left, right) = [*_BLOCK, "stem"], (_with_stems(each, common) for each in sides[0])
        sides = [(left.filter("is_telling"), right), (left, right.filter("is_telling"))]
    pairs = (
        left.select("node", *keys).join(right.select(*keys, other="node"), keys).drop(keys)
        for left, right in sides
    )
    return pl.concat(pairs).unique()


def _slots(sorts: tuple[_Sort, _Sort], tolerance: Tolerance, is_seeking: bool) -> pl.Expr:
    level, clock = max(each.level for each in sorts), pl.col("clock")
    if level > DAY:
        period = clock.dt.year().cast(pl.Int64) * 12 + (clock.dt.month() if level == MONTH else 0)
        return _span(period, period)
    has_instants = level == CLOCK and all(each.has_instant for each in sorts)
    is_sure_of_zones = has_instants or all(each.is_local for each in sorts)
    if level == DAY:
        first = clock.dt.date().cast(pl.Int64)
        last = last_day(pl.col("level"), clock, pl.col("end")).cast(pl.Int64)
        slack = int(is_seeking and not is_sure_of_zones)
        # Midnight is also the end of the day before.
        eve = (pl.col("has_time") & (pl.col("level") == DAY)).cast(pl.Int64)
        days = _span(
            first - slack - eve, pl.min_horizontal(last, first + LONGEST_SHIFT.days) + slack
        )
        return pl.concat_list(days, last).list.unique()
    reach = tolerance.doubtful_time
    reach += WIDEST_OFFSET * (tolerance.by_title and not is_sure_of_zones)
    seconds, start = int(reach.total_seconds()) + 1, pl.col("instant") if has_instants else clock
    slot = start.dt.epoch("s") // seconds
    return _span(slot - is_seeking, slot + is_seeking)


def _with_stems(blocks: pl.DataFrame, common: pl.DataFrame) -> pl.DataFrame:
    """A row for the start of each word, of the initials and of all run together.

    The rarest words are telling.
    """
    word, steps = pl.col("word"), pl.col("steps")
    titles = blocks.select("title", "asides").unique().with_row_index("number")
    words = titles.with_columns(word=pl.col("title").str.split(" "))
    initials = word.list.eval(pl.element().str.head(1)).list.join("").str.head(STEM_LENGTH)
    shortened = words.filter(word.list.len() > 2).select("number", stem=initials, is_telling=False)
    squeezed = words.select(
        "number", stem=word.list.join("").str.head(STEM_LENGTH), is_telling=False
    )
    words = words.explode("word", empty_as_null=False).join(common, "word", how="left")
    is_main = ~pl.col("asides").str.split(" ").list.contains(word)
    words = words.with_columns(steps=pl.when(is_main).then(steps.fill_null(0)))
    ranked = words.unique(["number", "word"]).sort("number", "steps", "word", nulls_last=True)
    is_among_rarest = pl.int_range(pl.len()).over("number") < TELLING_WORDS
    stems = ranked.select(
        "number",
        stem=pl.when(word.str.contains(r"^\d")).then(word).otherwise(word.str.head(STEM_LENGTH)),
        is_telling=(is_among_rarest & (steps <= steps.min().over("number") + 2)).fill_null(False),
    )
    stems = pl.concat([stems, shortened, squeezed]).with_columns(pl.col("stem").hash())
    return blocks.join(titles, ["title", "asides"]).drop("title", "asides").join(stems, "number")
