"""A window on the world, and the base map within it."""

from dataclasses import dataclass
from itertools import pairwise
from math import cos, radians
from typing import Any, Self

import polars as pl
import shapely

from timetiles_dagster.pictures import basemap
from timetiles_dagster.pictures.svg import FAINT, Element, tag
from timetiles_dagster.pictures.tally import ends

SEA, LAND, COAST, BORDER = "#dbe8f1", "#f7f5f0", "#a9bccb", "#cfc8bb"
MARGIN = 1.2
MOST_TOWNS = 14
TOWNS_TRIED = 600
LETTER_WIDTH = 6
SAME_SPOT = 2
SMALLEST_ISLAND = 6
"""In square pixels."""

Box = tuple[float, float, float]
"""Left, right and bottom of something at the top edge."""


@dataclass(frozen=True)
class View:
    """Equirectangular, and true to scale at its middle. Longitudes may run past 180."""

    width: int
    height: int
    longitude: float
    latitude: float
    x_per_degree: float
    y_per_degree: float

    @classmethod
    def around(cls, places: pl.DataFrame, width: int, height: int, least_degrees: float) -> Self:
        (west, east), (south, north) = ends(places["longitude"]), ends(places["latitude"])
        latitude = (south + north) / 2
        narrowing = max(cos(radians(latitude)), 0.2)
        tall = max(north - south, (east - west) * narrowing * height / width) * MARGIN
        scale = height / max(tall, least_degrees)
        if width / (scale * narrowing) > 300 or height / scale > 150:
            longitude = 0 if east <= 180 or east - west > 250 else 180
            return cls(width, height, longitude, 0, width / 360, height / 180)
        reach = 90 - height / scale / 2
        latitude = min(max(latitude, -reach), reach)
        return cls(width, height, (west + east) / 2, latitude, scale * narrowing, scale)

    @property
    def degrees_tall(self) -> float:
        return self.height / self.y_per_degree

    def inside(self, places: pl.DataFrame) -> pl.DataFrame:
        """Those that it shows, with their `x` and `y`."""
        x, y = self._pixels((pl.col("longitude") - self.longitude + 180) % 360 - 180)
        shown = pl.col("x").is_between(0, self.width), pl.col("y").is_between(-1, self.height + 1)
        return places.with_columns(x=x, y=y).filter(shown)

    def ground(self) -> list[Element]:
        coasts, borders = self._lines(is_coast=True), self._lines(is_coast=False)
        return [
            tag("rect", width=self.width, height=self.height, fill=SEA),
            tag("path", d=coasts, fill=LAND, fill_rule="evenodd", stroke=COAST, stroke_width=0.7),
            tag("path", d=borders, fill="none", stroke=BORDER, stroke_width=0.8),
        ]

    def town_names(self, events: pl.DataFrame, hidden: Box) -> Element:
        """The largest towns whose names have room. Those with `events` go first."""
        taken: list[tuple[float, float]] = []
        names = []
        towns = self.inside(basemap.towns()).head(TOWNS_TRIED)
        dots = events.top_k(TOWNS_TRIED, by="events").select(at="x", on="y")
        distance = (pl.col("x") - pl.col("at")) ** 2 + (pl.col("y") - pl.col("on")) ** 2
        marked = towns.join(dots, how="cross").filter(distance < SAME_SPOT**2)["name"]
        towns = towns.sort(~pl.col("name").is_in(marked.implode()), maintain_order=True)
        for name, x, y in towns.select("name", "x", "y").iter_rows():
            half = len(name) * LETTER_WIDTH / 2
            fits = half < x < self.width - half and 24 < y < self.height - 20
            is_hidden = hidden[0] - half < x < hidden[1] + half and y < hidden[2] + 24
            has_room = all(abs(x - at) > 110 or abs(y - on) > 45 for at, on in taken)
            if fits and has_room and not is_hidden:
                taken.append((x, y))
                names.append(tag("text", name, x=round(x), y=round(y) - 10))
        halo = {"stroke": LAND, "stroke_width": 2.5, "paint_order": "stroke"}
        return tag("g", *names[:MOST_TOWNS], fill=FAINT, text_anchor="middle", **halo)

    def _pixels(self, degrees_east: pl.Expr) -> tuple[pl.Expr, pl.Expr]:
        degrees_south = self.latitude - pl.col("latitude")
        return (
            degrees_east * self.x_per_degree + self.width / 2,
            degrees_south * self.y_per_degree + self.height / 2,
        )

    def _lines(self, *, is_coast: bool) -> str:
        paths = []
        for turn in (-360, 0, 360):
            x, y = self._pixels(pl.col("longitude") + turn - self.longitude)
            corners = basemap.extents().select("line", "is_coast", x=x, y=y)
            across, down = pl.col("x").arr, pl.col("y").arr
            near = corners.filter(
                pl.col("is_coast") == is_coast,
                (across.max() > 0) & (across.min() < self.width),
                (down.max() > 0) & (down.min() < self.height),
            )
            if near.height:
                lines = basemap.outlines().filter(pl.col("line").is_in(near["line"].implode()))
                paths += self._clipped(lines.select(pl.col("line").rle_id(), x=x, y=y), is_coast)
        return "".join(paths)

    def _clipped(self, lines: pl.DataFrame, is_coast: bool) -> list[str]:
        points, owners = lines.select("x", "y").to_numpy(), lines["line"].to_numpy()
        shapes: Any = shapely.linestrings(points, indices=owners)
        if is_coast:
            shapes = shapely.polygons(shapely.linearrings(points, indices=owners))
            shapes = shapes[shapely.area(shapes) > SMALLEST_ISLAND]
        parts = shapely.get_parts(
            shapely.clip_by_rect(shapes, -2, -2, self.width + 2, self.height + 2)
        )
        edges = shapely.get_exterior_ring(parts) if is_coast else parts
        simple = shapely.simplify(edges, 0.8, preserve_topology=False)
        return [_steps(shapely.get_coordinates(part).tolist()) for part in simple if part.length]


def _steps(points: list[list[float]]) -> str:
    """A line in whole pixels, each point relative to the last, which takes the fewest letters."""
    whole = [(round(x), round(y)) for x, y in points]
    moves = (f"{x - a} {y - b}" for (a, b), (x, y) in pairwise(whole))
    return f"M{whole[0][0]} {whole[0][1]}l{' '.join(moves)}".replace(" -", "-")
