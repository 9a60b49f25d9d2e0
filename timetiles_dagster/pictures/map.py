"""Where the events are."""

from math import floor, inf, log10

import polars as pl

from timetiles_dagster.domain.provider_terms import credits_for, off_the_map
from timetiles_dagster.pictures.basemap import CREDIT
from timetiles_dagster.pictures.svg import ACCENT, FAINT, INK, PAPER, Element, picture, tag
from timetiles_dagster.pictures.tally import PlaceTally, in_the_bulk, span
from timetiles_dagster.pictures.view import LAND, Box, View

WIDTH, HEIGHT = 720, 360
CELL = 10
DOT_SIZES = {150: (7, 18), 1200: (3, 13), inf: (2, 7)}
"""The smallest and the largest, in a map of fewer dots than this."""
LONE_PLACE_DEGREES = 6
LEAST_DEGREES = 0.08
COAST_DEGREES = 0.5
"""Closer than this, the outline is so coarse that it would put a harbour town into the sea."""
LOCATOR_BELOW_DEGREES = 5
LOCATOR_SIZE, LOCATOR_GAP = (130, 95), 8
KM_PER_DEGREE = 111.2


def draw_map(tally: PlaceTally) -> str | None:
    """SVG, or None if no event has a location that it may show."""
    places = tally.places
    if places.is_empty():
        return None
    bulk = in_the_bulk(_in_one_piece(places), "longitude", "latitude")
    least = LEAST_DEGREES if bulk.height > 1 else LONE_PLACE_DEGREES
    view = View.around(bulk, WIDTH, HEIGHT, least)
    shown = view.inside(places)
    plain = [tag("rect", width=WIDTH, height=HEIGHT, fill=LAND)]
    layers = [*(view.ground() if view.degrees_tall > COAST_DEGREES else plain), _dots(shown)]
    locator = _locator_place(shown) if view.degrees_tall < LOCATOR_BELOW_DEGREES else None
    if view.degrees_tall < 90:
        # A name must not hide one of a few dots, nor be lost under many.
        depth = -1 if shown.height < min(DOT_SIZES) else len(layers)
        layers.insert(depth, view.town_names(shown, locator or (0, 0, -inf)))
        layers.append(_scale_bar(view))
    if locator:
        layers.append(_locator(view, left=locator[0]))
    layers.append(
        tag("text", CREDIT, x=WIDTH - 4, y=HEIGHT - 4, text_anchor="end", font_size=8, fill=FAINT)
    )
    if credits := credits_for(tally.sources):
        layers.append(_credit_line(" · ".join(credit.text for credit in credits)))
    count = int(shown["events"].sum())
    left_out = {
        "outside this view": int(places["events"].sum()) - count,
        "without a location": tally.unlocated,
        **off_the_map(tally.sources),
    }
    caption = [f"{count:,} on the map", *(f"{n:,} {why}" for why, n in left_out.items() if n)]
    return picture(
        WIDTH, HEIGHT, " · ".join(caption), tag("svg", *layers, width=WIDTH, height=HEIGHT)
    )


def _in_one_piece(places: pl.DataFrame) -> pl.DataFrame:
    """Fiji is 3 degrees wide, and not 357."""
    turned = places.with_columns(pl.col("longitude") % 360)
    return turned if span(turned["longitude"]) < span(places["longitude"]) - 1 else places


def _dots(places: pl.DataFrame) -> Element:
    """One for each cell of a grid, where its events are on average. Its area shows how many."""
    events = pl.col("events")
    middle = ((pl.col("x", "y") * events).sum() / events.sum()).round().cast(pl.Int32)
    cells = places.group_by(across=pl.col("x") // CELL, down=pl.col("y") // CELL).agg(
        middle, events.sum()
    )
    least, most = next(sizes for limit, sizes in DOT_SIZES.items() if cells.height < limit)
    size = ((events / events.max().clip(6)).sqrt() * most).round().clip(least).cast(pl.Int32)
    sized = cells.with_columns(size=size).sort("size", "down", "across")
    offsets = pl.col("x", "y") - pl.col("x", "y").shift(fill_value=0)
    paths = (
        tag(
            "path",
            d="".join(f"m{x} {y}h0" for x, y in dots.select(offsets).iter_rows()),
            stroke_width=width,
        )
        for (width,), dots in sized.group_by("size", maintain_order=True)
    )
    return tag("g", *paths, stroke=ACCENT, stroke_linecap="round", stroke_opacity=0.7)


def _credit_line(text: str) -> Element:
    """Above the base map's credit, with a halo that keeps it legible over dots."""
    halo = {"stroke": PAPER, "stroke_width": 3, "paint_order": "stroke"}
    return tag("text", text, x=WIDTH - 4, y=HEIGHT - 16, text_anchor="end", fill=INK, **halo)


def _scale_bar(view: View) -> Element:
    per_km = view.y_per_degree / KM_PER_DEGREE
    longest = 100 / per_km
    km = max(n for n in (m * 10 ** floor(log10(longest)) for m in (1, 2, 5)) if n <= longest)
    return tag(
        "g",
        tag("path", d=f"M10 {HEIGHT - 14}v4h{km * per_km:.0f}v-4", fill="none", stroke=INK),
        tag("text", f"{km:,g} km", x=14, y=HEIGHT - 15, fill=INK, font_size=10),
    )


def _locator_place(shown: pl.DataFrame) -> Box:
    """The top corner that has fewer events."""
    (width, height), gap = LOCATOR_SIZE, LOCATOR_GAP
    on_top = shown.filter(pl.col("y") < height + gap)["x"]
    is_left = (on_top < width + gap).sum() < (on_top > WIDTH - width - gap).sum()
    left = gap if is_left else WIDTH - width - gap
    return left, left + width, gap + height


def _locator(view: View, left: float) -> Element:
    """The region around a close view."""
    width, height = LOCATOR_SIZE
    middle = pl.DataFrame({"longitude": [view.longitude], "latitude": [view.latitude]})
    region = View.around(middle, width, height, least_degrees=24)
    [(x, y)] = region.inside(middle).select("x", "y").rows()
    size = {"width": width, "height": height}
    return tag(
        "svg",
        *region.ground(),
        tag("circle", cx=x, cy=y, r=4, fill=ACCENT, stroke=PAPER),
        tag("rect", fill="none", stroke=FAINT, **size),
        x=left,
        y=LOCATOR_GAP,
        **size,
    )
