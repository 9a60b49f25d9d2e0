"""The columns that may hold coordinates, the likeliest first."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import polars as pl

from timetiles_dagster.domain.columns.profile import ColumnProfile
from timetiles_dagster.domain.coordinates.axis_columns import (
    EAST,
    NEUTRAL,
    NORTH,
    PARTS,
    with_parts,
)
from timetiles_dagster.domain.coordinates.degrees import Axis, read_degrees
from timetiles_dagster.domain.coordinates.hemispheres import are_edges, hemisphere_words
from timetiles_dagster.domain.coordinates.pairs import split_pairs
from timetiles_dagster.domain.coordinates.points import PointReading
from timetiles_dagster.domain.roles.context import Columns, fields
from timetiles_dagster.domain.roles.names import Name, read_name
from timetiles_dagster.domain.roles.scoring import Scored, points, ranked
from timetiles_dagster.domain.roles.words import Meaning

_PRECISE = r"[.,][0-9]{2}|[°º]"
_STAND_IN = r"^-?(?:9{2,}|0)(?:[.,][09]+)?$"


class Candidate(NamedTuple):
    """Columns that may hold the coordinates: either one `pair`, or those of each axis."""

    latitude: Columns
    longitude: Columns
    pair: ColumnProfile | None = None
    by_content: bool = False
    """Whether the names alone leave it open that these are coordinates."""
    is_unnamed: bool = False
    """Whether they say so little that the points must lie at places to be believed."""

    @property
    def columns(self) -> Columns:
        return [self.pair] if self.pair else [*self.latitude, *self.longitude]

    @property
    def reading(self) -> PointReading:
        """The reading of its columns as they stand, with nothing turned."""
        return PointReading(
            latitude=fields(self.latitude),
            longitude=fields(self.longitude),
            pair=self.pair.field if self.pair else None,
        )


def find_candidates(columns: Columns) -> list[Candidate]:
    columns = [column for column in columns if not _name(column).has(Meaning.NOT_A_POINT)]
    columns = [column for column in columns if not _name(column).of_a_person]
    found = [*_axes(columns), *_pairs(columns), *_unnamed(columns)]
    return [each.candidate for each in ranked(map(_score, found))]


def _score(candidate: Candidate) -> Scored[Candidate]:
    column = candidate.columns[0]
    name = _name(column)
    by_name = points(
        (name.has(Meaning.END, Meaning.ELSEWHERE), -40),
        (candidate.is_unnamed, -20),
        (candidate.by_content, -10),
        (True, -len(name.besides(*NEUTRAL, Meaning.START, Meaning.EVENT))),
    )
    # A pair that says which half is which spares a question.
    is_open = candidate.pair and not _mostly(split_pairs(_samples(column))["lat"].is_not_null())
    by_values = points((column.given, 100), (candidate.pair, -5), (is_open, -2.5))
    return Scored(candidate, candidate.columns, by_name, by_values)


def _unnamed(columns: Columns) -> Iterator[Candidate]:
    """Neighbours whose decimals are as fine as those of degrees."""

    def may_be_degrees(column: ColumnProfile) -> bool:
        name = _name(column)
        is_open = name.says_nothing or name.only(*NEUTRAL, Meaning.EVENT)
        fine = [re.fullmatch(r"-?[0-9]{1,3}[.,][0-9]{4,}", sample) for sample in column.samples]
        return is_open and 2 * sum(map(bool, fine)) > len(fine)

    for first, second in pairwise(columns):
        if may_be_degrees(first) and may_be_degrees(second):
            yield Candidate([first], [second], by_content=True, is_unnamed=True)


def _name(column: ColumnProfile) -> Name:
    return read_name(column.name)


def _axes(columns: Columns) -> Iterator[Candidate]:
    def named(meaning: Meaning, other: tuple[Meaning, ...]) -> Columns:
        names = [(column, _name(column)) for column in columns]
        return [c for c, name in names if name.has(meaning) and not name.has(*other, *PARTS)]

    lats, lons = named(Meaning.LATITUDE, EAST), named(Meaning.LONGITUDE, NORTH)
    matches = _matching(lats, lons)
    if not (are_edges("latitude", lats) or are_edges("longitude", lons)):
        matches += [both for both in _matching(lats, lons, hemispheres=True) if both not in matches]
    if not matches and len(lats) == len(lons) == 1 and _is_precise(lats[0], lons[0]):
        matches = [(lats[0], lons[0])]
    for lat, lon in matches:
        yield Candidate(with_parts(lat, NORTH, columns), with_parts(lon, EAST, columns))
    # x and y, or Breite and Länge, are as often a plot's axes or a thing's size.
    ys, xs = named(Meaning.NORTHING, EAST), named(Meaning.EASTING, NORTH)
    for lat, lon in _matching(ys, xs, hemispheres=True):
        plain = not _name(lat).besides(*NEUTRAL, Meaning.START) - hemisphere_words("latitude")
        if plain and (_is_precise(lat, lon) or _could_be_metres(lat, lon)):
            yield Candidate([lat], [lon], by_content=True)
        elif _is_precise(lat, lon, decimals=2):
            yield Candidate([lat], [lon], by_content=True, is_unnamed=True)
    # Columns of any name, whose hemisphere letters say what they are.
    north, east = _lettered(columns, "NS"), _lettered(columns, "EW")
    if len(north) == len(east) == 1:
        yield Candidate(north, east, by_content=True)
    yield from _stems(columns)


def _matching(
    lats: Columns, lons: Columns, *, hemispheres: bool = False
) -> list[tuple[ColumnProfile, ColumnProfile]]:
    """Each latitude with the longitude whose name is most like its own, but for `hemispheres`."""

    def rest(column: ColumnProfile, axis: Axis) -> frozenset[str]:
        words = _name(column).besides(*NEUTRAL)
        return words - hemisphere_words(axis) if hemispheres else words

    matches = []
    for lat in lats:
        name = _name(lat)
        alike = [lon for lon in lons if rest(lon, "longitude") == rest(lat, "latitude")]
        if alike:
            matches.append(
                (lat, min(alike, key=lambda lon: len({*_name(lon).words} ^ {*name.words})))
            )
    return matches


def _stems(columns: Columns) -> Iterator[Candidate]:
    """Names that differ only in their ending, such as reclat and reclong."""
    by_name = {column.name.casefold(): column for column in columns}
    for name, lat in by_name.items():
        if name.endswith("lat") and not _name(lat).has(Meaning.LATITUDE):
            for ending in ("lon", "lng", "long"):
                if (lon := by_name.get(name[:-3] + ending)) and _is_precise(lat, lon, 2):
                    yield Candidate([lat], [lon])


def _samples(column: ColumnProfile) -> pl.Series:
    return pl.Series(column.samples, dtype=pl.String)


def _mostly(mask: pl.Series) -> bool:
    return 2 * int(mask.sum()) > len(mask)


def _is_precise(lat: ColumnProfile, lon: ColumnProfile, decimals: int = 3) -> bool:
    """Whether the values have the look of degrees, and not of sizes, shares or counts."""
    cells = pl.concat([_samples(lat), _samples(lon)])
    cells = cells.filter(~cells.str.contains(_STAND_IN))
    angles = pl.concat(
        [
            read_degrees(_samples(lat), "latitude", None),
            read_degrees(_samples(lon), "longitude", "east"),
        ]
    )
    return (
        _mostly(cells.str.contains(_PRECISE))
        and cells.str.contains(rf"[.,][0-9]{{{decimals}}}|[°º]").any()
        and _mostly(angles.abs() > 1)
    )


def _could_be_metres(*axes: ColumnProfile) -> bool:
    """Whether they look like metres. Such a candidate is refused, with a note that says why."""
    return all(_mostly(_samples(c).str.contains(r"^-?[0-9]{5,7}(?:[.,][0-9]+)?$")) for c in axes)


def _lettered(columns: Columns, letters: str) -> Columns:
    angle = r"[0-9]{1,3}(?:(?:[.,][0-9]+)?\s*°[^A-Z]*|[.,][0-9]{3,}\s*)"
    pattern = re.compile(rf"{angle}[{letters}]|[{letters}]\s*{angle}")
    return [
        column
        for column in columns
        if 2 * sum(map(bool, map(pattern.fullmatch, column.samples))) > len(column.samples)
        and not split_pairs(_samples(column))["lat"].count()
    ]


def _pairs(columns: Columns) -> Iterator[Candidate]:
    for column in columns:
        name = _name(column)
        named = name.has(Meaning.POINT) or (name.has(*NORTH) and name.has(*EAST))
        if name.has(*NORTH, *EAST) and not named:
            continue
        # 48,13 is one number.
        if 2 * column.numbers.numbers >= column.given or column.dates.readable:
            continue
        if not _mostly(_samples(column).str.contains(r"[0-9][^0-9]+[0-9]")):
            continue
        halves = split_pairs(_samples(column))
        decimals = r"[.,][0-9]|[°º]" if named or name.has(Meaning.LOCATION) else r"[.,][0-9]{3}|°"
        precise = halves["first"].str.contains(decimals) | halves["second"].str.contains(decimals)
        if _mostly(halves["lat"].is_not_null() | precise):
            says_so = named or name.has(Meaning.LOCATION) or _mostly(halves["lat"].is_not_null())
            yield Candidate([], [], column, by_content=not says_so)
