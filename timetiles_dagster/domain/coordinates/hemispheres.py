"""A hemisphere in a column's name, as in `Longitude (W)`, gives the sign of its values."""

import re
from collections import Counter

from timetiles_dagster.domain.coordinates.degrees import Axis, LetterO, has_letter, read_degrees
from timetiles_dagster.domain.coordinates.points import PointReading, Signs, axis_cells
from timetiles_dagster.domain.files.table import Table, sound_rows
from timetiles_dagster.domain.roles.context import Columns, listed
from timetiles_dagster.domain.roles.names import read_name
from timetiles_dagster.domain.roles.words import Meaning

_WORDS = {
    "north": "n north northern nord norte noord nordlich nordliche nb",
    "south": "s south southern sud sued sur sul zuid sudlich sudliche z zb",
    "east": "e east eastern ost est este leste oost ostlich ostliche l ol",
    "west": "w west western ouest oeste ovest westlich westliche wl",
    "O": "o",
}
_SIDES = {word: side for side, words in _WORDS.items() for word in words.split()}
_OF_AXIS: dict[Axis, set[str]] = {
    "latitude": {"north", "south"},
    "longitude": {"east", "west", "O"},
}
_SAYS_SIGNED = re.compile(r"(?i)n[eé]g\b|n[eé]gati|minus|[(\[=]\s*[-−]|[-−]\s*(?:[)\]]|$)")
"""`Longitude (negative for west)` explains a sign, and gives none."""

_O_IS_EAST = frozenset(
    {"datum", "langengrad", "lange", "koordinaten", "lengtegraad", "coordinaten"}
)
_O_IS_WEST = frozenset({"fecha", "longitud", "longitudine", "coordenadas", "coordonnees", "lieu"})
"""Words that give away a table's language, and so what the O in 3°42'O stands for."""


def hemisphere_words(axis: Axis) -> frozenset[str]:
    return frozenset(word for word, side in _SIDES.items() if side in _OF_AXIS[axis])


def letter_o_by_language(columns: Columns) -> LetterO | None:
    words = {word for column in columns for word in read_name(column.name).words}
    east, west = bool(words & _O_IS_EAST), bool(words & _O_IS_WEST)
    return None if east == west else "east" if east else "west"


def are_edges(axis: Axis, columns: Columns) -> bool:
    """Whether the table has both sides, as south_lat and north_lat, which then bound a box."""
    meaning = Meaning.LATITUDE if axis == "latitude" else Meaning.LONGITUDE
    names = [column.name for column in columns if read_name(column.name).has(meaning)]
    sides = [_sides(name, axis) for name in names]
    return len({side for some in sides if len(some) == 1 for side in some}) > 1


def with_named_signs(
    table: Table, reading: PointReading, columns: Columns
) -> tuple[PointReading, list[str]]:
    """The reading with the signs that its columns' names give, and what there is to note."""
    changes: dict[str, Signs] = {}
    notes: list[str] = []
    firsts = [reading.pair] if reading.pair else [reading.latitude[0], reading.longitude[0]]
    own = [column for column in columns if column.field in firsts]
    for axis in _OF_AXIS:
        naming = [column for column in own if _sides(column.name, axis)]
        side = _named_side(axis, naming, columns, is_pair=bool(reading.pair))
        if side == "O" and (side := letter_o_by_language(columns)) is None:
            changes[f"{axis}_signs"] = (None, None)
            notes.append(unclear_o_note(naming))
        elif side in ("south", "west"):
            changes[f"{axis}_signs"], note = _signs(_count_signs(table, reading, axis))
            notes.append(f"The {axis}s of {listed(naming)} are {side}, as the name says.{note}")
    return reading.model_copy(update=changes), notes


def unclear_o_note(columns: Columns) -> str:
    return (
        f"In {listed(columns)}, O can mean east (Ost) or west (Oeste), "
        "so those longitudes place no event."
    )


def _sides(name: str, axis: Axis) -> set[str]:
    return {_SIDES[word] for word in hemisphere_words(axis) & {*read_name(name).words}}


def _named_side(axis: Axis, naming: Columns, columns: Columns, is_pair: bool) -> str | None:
    # In s_lat and s_lon, or in s_position, the letter stands for something else.
    if len(naming) != 1 or (is_pair and not all(_sides(naming[0].name, a) for a in _OF_AXIS)):
        return None
    sides = _sides(naming[0].name, axis)
    if len(sides) > 1 or _SAYS_SIGNED.search(naming[0].name) or are_edges(axis, columns):
        return None
    return sides.pop()


def _count_signs(table: Table, reading: PointReading, axis: Axis) -> Counter[float]:
    """How often each sign occurs among the angles in range that have no letter of their own."""
    counts: Counter[float] = Counter()
    for batch in map(sound_rows, table.batches(reading.fields)):
        cells = axis_cells(batch, reading)[axis[:3]]
        degrees = read_degrees(cells.filter(~has_letter(cells)), axis, None)
        signs = degrees.filter(degrees.abs() <= (90 if axis == "latitude" else 360)).sign()
        counts.update(dict(signs.value_counts().iter_rows()))
    return counts


def _signs(counts: Counter[float]) -> tuple[Signs, str]:
    """The factors under a name such as `(W)`, and a note. The rarer sign places no event."""
    signs: Signs = (None, 1) if counts[-1] > counts[1] else (-1, None)
    odd = min(counts[-1], counts[1])
    doubt = f" Values with the rarer sign could be on either side, and place no event: {odd:,}."
    return signs, doubt if odd else ""
