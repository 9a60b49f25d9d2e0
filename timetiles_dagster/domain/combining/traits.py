"""What matching needs to know of an event: its title's words, its time and its place."""

from datetime import time

import polars as pl

from timetiles_dagster.domain.combining.title_words import FILLERS, ROMAN_NUMBERS, UMLAUT
from timetiles_dagster.domain.folding import fold
from timetiles_dagster.domain.values.cells import map_distinct, patch

CLOCK, DAY, MONTH, YEAR = range(4)
LEVELS = {"second": CLOCK, "minute": CLOCK, "day": DAY, "month": MONTH, "year": YEAR}
"""How exact a start is."""
POINT, TOWN, AREA, NOWHERE = range(4)
EXTENTS = {"point": POINT, "address": POINT, "city": TOWN, "region": AREA, "country": AREA}
"""How exact a place is."""

TRAITS = pl.Schema(
    {
        "id": pl.String(),
        "file_id": pl.Int64(),
        "title": pl.String(),
        "asides": pl.String(),
        "level": pl.Int8(),
        "clock": pl.Datetime("us"),
        "end": pl.Datetime("us"),
        "has_time": pl.Boolean(),
        "is_local": pl.Boolean(),
        "instant": pl.Datetime("us"),
        "extent": pl.Int8(),
        "latitude": pl.Float64(),
        "longitude": pl.Float64(),
        "place": pl.String(),
        "is_astray": pl.Boolean(),
    }
)
"""`title` and `asides` are folded words with spaces between. `clock` and `end` are local times,
or else UTC. `instant` is the start in UTC, where the zone is known. An event `is_astray` if it
names a town that was not found."""

WORD = r"\p{Han}|[[\p{L}\p{M}]--\p{Han}]+|\p{N}+"
MOST_WORDS = 30
LONGEST_TEXT = 300
_BRACKETS = r"\([^()]*\)|\[[^\[\]]*\]"


def traits_of(events: pl.DataFrame, *, by_title: bool) -> pl.DataFrame:
    """The TRAITS of events, which must also have the columns `place` and `names_town`."""
    start, end = (pl.coalesce(f"{each}_local", f"{each}_at") for each in ("occurred", "ended"))
    level = pl.col("occurred_precision").replace_strict(LEVELS, default=None)
    is_local = ~pl.col("occurred_utc") | pl.col("occurred_zone").is_not_null()
    if by_title:
        # Midnight stands for no time at all, and an event of several days is known by its days.
        is_vague = (is_local & (start.dt.time() == time())) | (end - start >= pl.duration(days=1))
        level = pl.when(is_vague & (level == CLOCK)).then(DAY).otherwise(level)
    traits = events.select(
        *("id", "file_id", "title", "latitude", "longitude"),
        pl.col("place").str.head(LONGEST_TEXT),
        level=level,
        has_time=pl.col("occurred_precision").is_in(["minute", "second"]),
        is_astray=pl.col("latitude").is_null() & pl.col("names_town"),
        clock=start,
        end=end,
        is_local=is_local,
        instant=pl.when("occurred_utc").then("occurred_at"),
        extent=pl.col("location_precision").replace_strict(EXTENTS, default=NOWHERE),
    )
    return traits.with_columns(_words(traits)).select(*TRAITS).cast(TRAITS)


def _words(traits: pl.DataFrame) -> pl.DataFrame:
    """Each title's words, and its asides: the year, fillers, the place and what is in brackets."""
    texts = traits.select(_folded(traits["title"]), _folded(traits["place"]), "clock")
    title = pl.col("title").str.replace_all("['’]", "")
    lists = texts.select(
        whole=_split(title),
        outside=_split(title.str.replace_all(_BRACKETS, " ")),
        place=pl.col("place").str.extract_all(WORD),
        year=pl.concat_list(pl.col("clock").dt.year().cast(pl.String)),
    )
    outside = pl.col("outside").list.set_intersection("whole").list.set_difference("year")
    telling = outside.list.eval(pl.element().filter(~pl.element().is_in(FILLERS)))
    choices = telling.list.set_difference("place"), telling, outside, pl.col("whole")
    main = pl.coalesce(pl.when(each.list.len() > 0).then(each) for each in choices)
    asides = pl.col("whole").list.set_difference(main).list.sort().list.join(" ")
    return lists.select(title=pl.col("whole").list.join(" "), asides=asides.fill_null(""))


def _split(title: pl.Expr) -> pl.Expr:
    words = title.str.extract_all(WORD).list.head(MOST_WORDS)
    return words.list.eval(pl.element().replace(ROMAN_NUMBERS))


def _folded(texts: pl.Series) -> pl.Series:
    texts = texts.fill_null("").str.head(LONGEST_TEXT)
    is_plain = texts.str.len_bytes() == texts.str.len_chars()
    texts = patch(texts.str.to_lowercase(), ~is_plain, texts, lambda some: map_distinct(some, fold))
    return texts.str.replace_all(UMLAUT, "$1")
