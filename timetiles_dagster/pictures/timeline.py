"""When the events are."""

from math import ceil
from typing import NamedTuple

import polars as pl

from timetiles_dagster.pictures.svg import ACCENT, FAINT, Element, picture, tag
from timetiles_dagster.pictures.tally import TimeTally, in_the_bulk, span

WIDTH, HEIGHT = 720, 140
LEFT, RIGHT, TOP, BOTTOM = 56, 24, 14, 20
MOST_BARS = 160
WIDEST_BAR = 40
DAY, MONTH, YEAR = 86_400, 2_629_746, 31_556_952
PRECISION_SECONDS = {"year": YEAR, "month": MONTH, "day": DAY}


class Unit(NamedTuple):
    name: str
    every: str
    seconds: int
    label: str


UNITS = [
    Unit("second", "1s", 1, "%H:%M:%S"),
    Unit("minute", "1m", 60, "%m-%d %H:%M"),
    Unit("10 minutes", "10m", 600, "%m-%d %H:%M"),
    Unit("hour", "1h", 3600, "%m-%d %H:%M"),
    Unit("6 hours", "6h", 21_600, "%m-%d %H:%M"),
    Unit("day", "1d", DAY, "%Y-%m-%d"),
    Unit("week", "1w", 7 * DAY, "%Y-%m-%d"),
    Unit("month", "1mo", MONTH, "%Y-%m"),
    Unit("year", "1y", YEAR, "%Y"),
    Unit("10 years", "10y", 10 * YEAR, "%Y"),
    Unit("100 years", "100y", 100 * YEAR, "%Y"),
]
_EVENTS = pl.col("events").sum()
_MOMENT = pl.from_epoch("second", "s").alias("at")


def draw_timeline(tally: TimeTally) -> str | None:
    """SVG, or None if no event has a date."""
    if tally.moments.is_empty():
        return None
    exactness = pl.col("precision").replace_strict(PRECISION_SECONDS, default=tally.step)
    moments = tally.moments.with_columns(_MOMENT, exactness=exactness)
    bulk = in_the_bulk(moments, "second")
    unit = _unit(bulk)
    # An event of "1898" did not happen on 1 January.
    shown = bulk.filter(pl.col("exactness") <= unit.seconds)
    days = "%Y-%m-%d" if unit.seconds < MONTH else unit.label
    first, last = shown.select(pl.col("at").sort().dt.strftime(days)).to_series().gather([0, -1])
    period = first if first == last else f"{first} to {last}"
    beyond = moments.join(bulk, "second", how="anti")
    left_out = {
        "earlier": beyond.filter(pl.col("second") < bulk["second"][0]),
        "later": beyond.filter(pl.col("second") > bulk["second"][0]),
        "dated less exactly": bulk.filter(pl.col("exactness") > unit.seconds),
    }
    counts = {why: some["events"].sum() for why, some in left_out.items()}
    counts["without a date"] = tally.undated
    caption = [f"{shown['events'].sum():,} by {unit.name}, {period}"]
    caption += [f"{count:,} {why}" for why, count in counts.items() if count]
    return picture(WIDTH, HEIGHT, " · ".join(caption), *_bars(shown, unit))


def _unit(moments: pl.DataFrame) -> Unit:
    """No finer than most of the dates are."""
    by_exactness = moments.group_by("exactness").agg(_EVENTS).sort("events", "exactness")
    least = max(by_exactness["exactness"][-1], span(moments["second"]) / MOST_BARS)
    return next((unit for unit in UNITS if unit.seconds >= least), UNITS[-1])


def _bars(moments: pl.DataFrame, unit: Unit) -> list[Element]:
    counted = moments.group_by(pl.col("at").dt.truncate(unit.every)).agg(_EVENTS)
    every_start = pl.datetime_range(pl.col("at").min(), pl.col("at").max(), unit.every)
    bars = counted.select(at=every_start).join(counted, "at", "left", maintain_order="left")
    counts, labels = bars["events"].fill_null(0).to_list(), bars["at"].dt.strftime(unit.label)
    room, floor, most = WIDTH - LEFT - RIGHT, HEIGHT - BOTTOM, max(counts)
    pitch = min(room / len(counts), WIDEST_BAR)
    middles = [LEFT + room / 2 + (n - (len(counts) - 1) / 2) * pitch for n in range(len(counts))]
    strokes = (
        f"M{x:.1f} {floor}v-{max(count / most * (floor - TOP), 1.5):.1f}"
        for x, count in zip(middles, counts, strict=True)
        if count
    )
    stride = ceil((len(labels[0]) * 7 + 24) / pitch)
    ticks = list(zip(middles, labels, strict=True))[::stride]
    marks = "".join(f"M{x:.1f} {floor}v4" for x, _ in ticks)
    return [
        tag("path", d=f"M{LEFT} {TOP}h{room}M{LEFT} {floor}h{room}{marks}", stroke="#d5d9de"),
        tag("path", d="".join(strokes), stroke=ACCENT, stroke_width=pitch * 0.8),
        tag(
            "g",
            *(tag("text", label, x=x, y=floor + 15) for x, label in ticks),
            tag("text", f"{most:,}", x=LEFT - 5, y=TOP + 4, text_anchor="end"),
            tag("text", "0", x=LEFT - 5, y=floor + 2, text_anchor="end"),
            fill=FAINT,
            text_anchor="middle",
            font_size=10,
        ),
    ]
