"""Which way round a table's coordinates lie at the places that its rows name."""

from dataclasses import replace
from typing import NamedTuple

import polars as pl

from timetiles_dagster.domain.coordinates.degrees import read_degrees
from timetiles_dagster.domain.coordinates.points import PointReading, axis_cells, read_points
from timetiles_dagster.domain.distance import kilometres
from timetiles_dagster.domain.files.table import Table, sound_rows
from timetiles_dagster.domain.place import Location, Place
from timetiles_dagster.domain.roles.context import Context
from timetiles_dagster.domain.roles.place import choose_place
from timetiles_dagster.domain.roles.place_text import PlaceReading, read_places

_MOST_PLACES = 8
_FEWEST_POINTS = 3
_FAR_MORE = 5
_REACH_KM = {"region": 1000, "country": 2500}
_TOWN_REACH_KM = 100
"""How far from a place's centre a point may lie and still be at it."""


class Landmark(NamedTuple):
    place: Place
    turned: bool
    """Whether the points are at their places only with the two halves exchanged."""


def find_landmark(table: Table, reading: PointReading, context: Context) -> Landmark | None:
    """One of the places that agree on an order. None if too few tell, or they disagree."""
    # On a copy, as the place is chosen for good, and noted, only after the coordinates.
    place = choose_place(replace(context, roles=dict(context.roles), notes=[], questions=[]))
    if not (place.text or place.city or place.region or place.country or place.venue):
        return None
    votes: dict[bool, list[Place]] = {False: [], True: []}
    known = 0
    for first, second, named in _samples(table, reading, place):
        found = context.atlas.locate(named)
        if not isinstance(found, Location):
            continue
        known += 1
        straight, turned = _distance(first, second, found), _distance(second, first, found)
        near, far = sorted((straight, turned))
        reach = _REACH_KM.get(found.precision, _TOWN_REACH_KM)
        if near <= reach and far > 2 * near + reach / 2:
            votes[turned < straight].append(named)
    for is_turned, places in votes.items():
        if 2 * len(places) > known and 4 * len(votes[not is_turned]) <= len(places):
            return Landmark(places[0], is_turned)
    return None


def turned_by_towns(reading: PointReading, context: Context) -> bool | None:
    """Whether the points lie near towns only when turned. None unless just one order fits."""
    cells = axis_cells(context.sample, reading)
    halves = pl.DataFrame([read_degrees(cells[half], "longitude", None) for half in ("lat", "lon")])
    points = halves.drop_nulls().unique(maintain_order=True).head(_MOST_PLACES).rows()
    if len(points) < _FEWEST_POINTS:
        return None
    near = context.atlas.people_near
    people = [(near(*point), near(*point[::-1])) for point in points]
    # The latitude usually comes first, so the other order needs the plainer sign.
    votes = {
        False: sum(straight > _FAR_MORE * turned for straight, turned in people),
        True: sum(turned > 0 and not straight for straight, turned in people),
    }
    return next((order for order, count in votes.items() if 4 * count >= 3 * len(points)), None)


def _samples(
    table: Table, reading: PointReading, place: PlaceReading
) -> list[tuple[float, float, Place]]:
    """A point for each of a few places, from the first batch that has any."""
    for batch in map(sound_rows, table.batches()):
        places = read_places(batch, place)
        rows = read_points(batch, reading).drop("bad_coordinates").hstack(places)
        rows = rows.drop_nulls("latitude").unique(places.columns, keep="first", maintain_order=True)
        found = [
            (first, second, Place(*parts))
            for first, second, *parts in rows.head(_MOST_PLACES).iter_rows()
            if any(parts)
        ]
        if found:
            return found
    return []


def _distance(latitude: float, longitude: float, to: Location) -> float:
    return kilometres(Location(latitude, longitude, "point", ""), to)
