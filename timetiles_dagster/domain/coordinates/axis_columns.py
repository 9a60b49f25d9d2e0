"""The columns that together give one axis: degrees, minutes, seconds and hemisphere."""

from timetiles_dagster.domain.columns.profile import ColumnProfile
from timetiles_dagster.domain.coordinates.degrees import LETTERS
from timetiles_dagster.domain.coordinates.hemispheres import hemisphere_words
from timetiles_dagster.domain.roles.context import Columns
from timetiles_dagster.domain.roles.names import read_name
from timetiles_dagster.domain.roles.words import Meaning

NORTH = (Meaning.LATITUDE, Meaning.NORTHING)
EAST = (Meaning.LONGITUDE, Meaning.EASTING)
NEUTRAL = (*NORTH, *EAST, Meaning.DEGREES, Meaning.POINT, Meaning.LOCATION)
PARTS = (Meaning.MINUTE, Meaning.SECOND, Meaning.HEMISPHERE)
_HEMISPHERES: dict[tuple[Meaning, ...], tuple[set[str], set[str]]] = {
    NORTH: ({"ns", "sn", "nz", "hemisphere"}, set("NSZ")),
    EAST: ({"ew", "we", "ow", "eo", "hemisphere"}, set("EWOL")),
}
"""The names that need no word for their axis, such as N/S, and the letters under them."""


def with_parts(degrees: ColumnProfile, axis: tuple[Meaning, ...], columns: Columns) -> Columns:
    """The column, and those of its minutes, seconds and hemisphere."""
    rest = read_name(degrees.name).besides(*NEUTRAL)
    bare = rest - hemisphere_words("latitude" if axis == NORTH else "longitude")
    found = [degrees]
    for part in PARTS:
        for column in columns:
            name = read_name(column.name)
            if not (
                name.has(*axis) and name.has(part) and name.besides(*NEUTRAL, part) in (rest, bare)
            ):
                continue
            if part is Meaning.HEMISPHERE:
                fits = {sample.upper() for sample in column.samples} <= set(LETTERS)
            else:
                # Beside decimal degrees, lat_min is the edge of a box.
                fits = degrees.numbers.whole == degrees.numbers.numbers
            if fits:
                found.append(column)
                break
    if not rest and not read_name(found[-1].name).has(Meaning.HEMISPHERE):
        found += [column for column in columns if _is_hemisphere(column, axis)][:1]
    return found


def _is_hemisphere(column: ColumnProfile, axis: tuple[Meaning, ...]) -> bool:
    names, letters = _HEMISPHERES[axis]
    written = {sample.upper() for sample in column.samples}
    return "".join(read_name(column.name).words) in names and bool(written) and written <= letters
