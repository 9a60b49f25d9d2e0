"""Judge pairs of events by time, place and title. Each may agree, leave a doubt, or part them."""

from collections.abc import Callable, Mapping
from datetime import timedelta
from enum import StrEnum
from functools import lru_cache
from typing import Any

import polars as pl

from timetiles_dagster.domain.combining.candidates import last_day
from timetiles_dagster.domain.combining.places import Agreement, agreement
from timetiles_dagster.domain.combining.titles import STEM_LENGTH, Likeness, Title, likeness
from timetiles_dagster.domain.combining.tolerance import (
    ACROSS_A_COUNTRY_KM,
    LONGEST_SHIFT,
    WIDEST_OFFSET,
    Tolerance,
)
from timetiles_dagster.domain.combining.traits import AREA, CLOCK, DAY, MONTH, POINT, TOWN
from timetiles_dagster.domain.distance import EARTH_RADIUS_KM
from timetiles_dagster.domain.place import Atlas


class Doubt(StrEnum):
    TIME = "time"
    ZONE = "zone"
    DISTANCE = "distance"
    VENUE = "venue"
    TITLE = "title"
    RIVAL = "rival"


LINKS = pl.Schema(
    {"node": pl.Int64(), "other": pl.Int64(), "score": pl.Float64(), "doubt": pl.String()}
)
"""Two events that may be one, once, in either order. The score ranks a link among its rivals."""

ALIKE = 0.72
ALIKE_IF_COINCIDING = 0.6
"""At the same minute in the same venue."""
ALIKE_UNAIDED = 0.85
"""Where the time or the place says little."""
DOUBTFUL = 0.45
SAME_TIME = timedelta(minutes=1)
WITHIN_A_TOWN_KM = 25
ACROSS_A_VENUE_KM = 2
TWINS_SHARE = ("member", "clock", "end", "latitude", "longitude")
_APART = "apart"
_REMEMBERED = 2**18


class Judge:
    def __init__(self, tolerance: Tolerance, steps: Mapping[str, int], atlas: Atlas) -> None:
        self._tolerance = tolerance

        @lru_cache(_REMEMBERED)
        def of_titles(title: str, asides: str, other: str, other_asides: str) -> Likeness:
            return likeness(Title(title, asides), Title(other, other_asides), steps)

        @lru_cache(_REMEMBERED)
        def of_places(one: str | None, other: str | None) -> Agreement:
            return agreement(one, other, atlas)

        self._of_titles, self._of_places = of_titles, of_places

    def links(self, pairs: pl.DataFrame) -> pl.DataFrame:
        """The LINKS among `pairs`, whose second event's traits have the suffix `_other`."""
        pairs = _by_time(pairs, self._tolerance).with_columns(km=_kilometres())
        is_on_the_map = pl.max_horizontal(*_both("extent")) < AREA
        farthest = pl.when(is_on_the_map).then(self._tolerance.doubtful_km)
        pairs = pairs.remove(pl.col("km") > farthest.otherwise(ACROSS_A_COUNTRY_KM))
        judged = self._by_place_and_title(pairs) if self._tolerance.by_title else self._by_km(pairs)
        doubts = pl.col("time_doubt", "place_doubt", "title_doubt")
        judged = judged.filter(pl.sum_horizontal(doubts.is_not_null()) < 2)
        judged = judged.with_columns(doubt=pl.coalesce(doubts)).remove(doubt=_APART)
        return judged.select(*LINKS).cast(LINKS).with_columns(pl.col("score").round(6))

    def are_twins(self, one: Mapping[str, Any], other: Mapping[str, Any]) -> bool:
        """Whether a dataset lists one thing twice, so that a third may join either."""
        return (
            all(one[name] == other[name] for name in TWINS_SHARE)
            and self._of_places(one["place"], other["place"]).venue is not False
            and self._of_titles(
                one["title"], one["asides"], other["title"], other["asides"]
            ).is_contained
        )

    def _by_km(self, pairs: pl.DataFrame) -> pl.DataFrame:
        share = pl.col("km") / max(self._tolerance.km, 0.001)
        return pairs.with_columns(
            score=1 - pl.col("time_cost") - 0.25 * share,
            place_doubt=pl.when(share > 1).then(pl.lit(Doubt.DISTANCE)),
            title_doubt=pl.lit(None, pl.String),
        )

    def _by_place_and_title(self, pairs: pl.DataFrame) -> pl.DataFrame:
        # What a look at the stems can part costs no look-up and no closer look at the titles.
        is_far = pl.col("time_doubt").is_not_null() | (
            (pl.max_horizontal(*_both("extent")) == POINT) & (pl.col("km") > self._tolerance.km)
        )
        pairs = pl.concat([pairs.remove(is_far), pairs.filter(is_far).filter(_has_all_stems())])
        titles = ["title", "asides", "title_other", "asides_other"]
        pairs = _with(pairs, titles, self._of_titles, Likeness)
        pairs = pairs.filter((pl.col("share").round(6) >= DOUBTFUL) | pl.col("is_same_time"))
        pairs = _with(pairs, ["place", "place_other"], self._of_places, Agreement)
        pairs = _by_place(pairs, self._tolerance)
        return pairs.with_columns(
            score=pl.col("share") - pl.col("time_cost") - pl.col("place_cost"),
            title_doubt=_title_doubt(),
        )


def _title_doubt() -> pl.Expr:
    """The doubt that the titles leave. The vaguer time and place are, the more must they agree."""
    share, coincide = pl.col("share").round(6), pl.col("is_same_time") & pl.col("is_same_place")
    is_vague = pl.col("is_time_vague") | pl.col("is_place_vague")
    is_unlike = pl.any_horizontal(
        "is_contradicted",
        share < pl.when(coincide).then(ALIKE_IF_COINCIDING).otherwise(ALIKE),
        is_vague & ((share < ALIKE_UNAIDED) | ~pl.col("is_contained")),
        pl.col("is_within_a_run") & ~pl.col("is_whole"),
        # For what recurs each year, a number is rather the edition.
        pl.col("is_sequel") & pl.any_horizontal(each == CLOCK for each in _both("level")),
        pl.col("is_only_begun") & ~coincide & ~pl.col("is_same_run"),
    )
    is_apart = (share < DOUBTFUL) & ~coincide
    return pl.when(is_apart).then(pl.lit(_APART)).when(is_unlike).then(pl.lit(Doubt.TITLE))


def _by_time(pairs: pl.DataFrame, tolerance: Tolerance) -> pl.DataFrame:
    (clock, other), ends, levels = _both("clock"), _both("end"), _both("level")
    level, day = pl.max_horizontal(levels), pl.duration(days=1)
    instants = pl.when(level == CLOCK).then(pl.col("instant") - pl.col("instant_other"))
    lacks_zone = instants.is_null() & ~pl.all_horizontal(_both("is_local"))
    gap = pl.coalesce(instants, clock - other).abs()
    is_after = pl.any_horizontal(
        (end > own) & (gap >= end - own) & (own < later)
        for own, end, later in ((clock, ends[0], other), (other, ends[1], clock))
    ).fill_null(False) & pl.all_horizontal(_both("is_local"))
    of_clocks = (
        pl.when((gap <= tolerance.time) & ~is_after)
        .then(None)
        .when(lacks_zone & tolerance.by_title & (gap <= WIDEST_OFFSET + tolerance.time))
        .then(pl.lit(Doubt.ZONE))
        .when(gap <= tolerance.doubtful_time)
        .then(pl.lit(Doubt.TIME))
        .otherwise(pl.lit(_APART))
    )
    firsts = clock.dt.date(), other.dt.date()
    lasts = list(map(last_day, levels, (clock, other), ends))
    shift = (firsts[0] - firsts[1]).abs()
    overlaps = (pl.max_horizontal(firsts) <= pl.min_horizontal(lasts)) & (shift <= LONGEST_SHIFT)
    are_runs = [last > first for first, last in zip(firsts, lasts, strict=True)]
    # A feed of what is on from today cuts off the start of a long run.
    end_together = pl.all_horizontal(are_runs) & (lasts[0] == lasts[1])
    meet_at_midnight = pl.all_horizontal(_both("has_time")) & (gap <= tolerance.time)
    of_days = (
        pl.when(overlaps | end_together | (meet_at_midnight & ~pl.any_horizontal(are_runs)))
        .then(None)
        .when(lacks_zone & (shift <= day))
        .then(pl.lit(Doubt.ZONE))
        .otherwise(pl.lit(_APART))
    )
    is_shifted = (level > DAY) | ((level == DAY) & (shift >= day))
    ends_otherwise = (level == DAY) & pl.all_horizontal(each.is_not_null() for each in ends)
    ends_otherwise &= lasts[0] != lasts[1]
    late = gap.dt.total_microseconds() / max(tolerance.time.total_seconds() * 1e6, 1)
    return pairs.with_columns(
        time_doubt=pl.when(level == CLOCK)
        .then(of_clocks)
        .when(level == DAY)
        .then(of_days)
        .when(
            (clock.dt.year() != other.dt.year())
            | ((level == MONTH) & (clock.dt.month() != other.dt.month()))
        )
        .then(pl.lit(_APART)),
        is_same_time=(level == CLOCK) & (gap <= SAME_TIME),
        is_same_run=end_together & (shift < day),
        is_within_a_run=(level == DAY)
        & (
            (pl.any_horizontal(are_runs) & (pl.min_horizontal(levels) == CLOCK))
            | (ends_otherwise & ((lasts[0] - lasts[1]).abs() > LONGEST_SHIFT))
        ),
        is_time_vague=is_shifted | ends_otherwise,
        time_cost=pl.when(level == CLOCK)
        .then(0.25 * late)
        .otherwise(0.05 * (levels[0] != levels[1]) + 0.1 * is_shifted + 0.1 * ends_otherwise),
    ).remove(time_doubt=_APART)


def _by_place(pairs: pl.DataFrame, tolerance: Tolerance) -> pl.DataFrame:
    vaguer, finer = pl.max_horizontal(*_both("extent")), pl.min_horizontal(*_both("extent"))
    km, venue, area = pl.col("km"), pl.col("venue"), pl.col("area")
    # Many towns have a Town Hall, and a chain has many houses in one city.
    is_one_house = venue & area.fill_null(True) & ((vaguer != POINT) | (km <= ACROSS_A_VENUE_KM))
    is_near = (km <= tolerance.km) | is_one_house
    are_neighbours = pl.col("are_neighbours")
    is_in_town = (finer == POINT) & (km <= WITHIN_A_TOWN_KM) & (area.is_null() | are_neighbours)
    is_near |= (vaguer == TOWN) & (area | is_in_town)
    # Nothing shows that a town which was not found is the other's, or two unknown places one.
    is_astray = pl.any_horizontal(_both("is_astray")) & (finer <= TOWN)
    share_a_word = pl.col("share_a_word")
    is_unproven = (is_astray & ~share_a_word.fill_null(False)) | ((finer > TOWN) & ~share_a_word)
    doubt = (
        pl.when((vaguer > TOWN) & ~area)
        .then(pl.when(are_neighbours).then(pl.lit(Doubt.DISTANCE)).otherwise(pl.lit(_APART)))
        .when((vaguer <= TOWN) & ~is_near.fill_null(False))
        .then(pl.lit(Doubt.DISTANCE))
        .when(~venue | (is_unproven & area.is_null()))
        .then(pl.lit(Doubt.VENUE))
    )
    is_vague = (vaguer > TOWN) & ~venue.fill_null(False)
    closeness = pl.when(vaguer == POINT).then(km / max(tolerance.km, 0.001)).clip(0, 1)
    cost = pl.when(venue).then(0).otherwise(0.1 * closeness.fill_null(1)) + 0.1 * is_vague
    is_same = venue.fill_null((vaguer == POINT) & (km <= tolerance.km))
    return pairs.with_columns(
        place_doubt=doubt, is_place_vague=is_vague, is_same_place=is_same, place_cost=cost
    )


def _kilometres() -> pl.Expr:
    (north, other_north), (east, other_east) = (
        [each.radians() for each in _both(name)] for name in ("latitude", "longitude")
    )
    across = north.cos() * other_north.cos() * ((east - other_east) / 2).sin() ** 2
    haversine = ((north - other_north) / 2).sin() ** 2 + across
    return 2 * EARTH_RADIUS_KM * haversine.clip(0, 1).sqrt().arcsin()


def _has_all_stems() -> pl.Expr:
    """Whether each main word of one title starts like a word of the other."""
    words = [title.str.split(" ") for title in _both("title")]
    stem = pl.element().str.head(STEM_LENGTH)
    return pl.any_horizontal(
        words[at]
        .list.set_difference(asides.str.split(" "))
        .list.eval(stem)
        .list.set_difference(words[1 - at].list.eval(stem))
        .list.len()
        == 0
        for at, asides in enumerate(_both("asides"))
    )


def _with(
    pairs: pl.DataFrame,
    given: list[str],
    find: Callable[..., Any],
    result: type[Likeness | Agreement],
) -> pl.DataFrame:
    """A Python function of some columns, called once for each distinct row of them."""
    distinct = pairs.select(given).unique()
    found = {name: pl.Float64 if name == "share" else pl.Boolean for name in result._fields}
    results = pl.DataFrame([tuple(find(*row)) for row in distinct.iter_rows()], found, orient="row")
    return pairs.join(distinct.hstack(results), given, nulls_equal=True)


def _both(name: str) -> tuple[pl.Expr, pl.Expr]:
    return pl.col(name), pl.col(f"{name}_other")
