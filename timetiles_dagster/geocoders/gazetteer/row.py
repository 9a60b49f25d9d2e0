"""All that a row's place cells say, as clues and postal codes."""

from collections.abc import Hashable
from typing import NamedTuple

from timetiles_dagster.domain.place import Place
from timetiles_dagster.geocoders.gazetteer import vocabulary
from timetiles_dagster.geocoders.gazetteer.clues import Cell, Clue, Clues
from timetiles_dagster.geocoders.gazetteer.parts import (
    is_far_off,
    is_postal_code,
    is_venue,
    sure_postal_codes,
)
from timetiles_dagster.geocoders.gazetteer.spelling import key

LONGEST_PLACE = 500

_Cells = list[tuple[Cell, str | None]]


class Row(NamedTuple):
    clues: list[Clue]
    """From the venue to the country."""
    postal_codes: list[str]
    """Those that can be nothing else."""

    def gist(self) -> Hashable:
        """A key that rows share if they differ only in their street, and so need one scoring."""
        return *map(_gist, self.clues), *self.postal_codes


def read_row(clues: Clues, place: Place) -> Row:
    if any(text and len(text) > LONGEST_PLACE for text in place) or is_far_off(place.text or ""):
        return Row([], [])
    small: _Cells = [("venue", place.venue), ("text", place.text), ("city", place.city)]
    large: _Cells = [("region", place.within), ("region", place.region), ("country", place.country)]
    found = _clues(clues, small)
    # "Online" or a postal code beside a country does not stand for the country's middle.
    if not found and any(text and key(text) for _, text in small):
        return Row([], [])
    if place.postal_code and is_postal_code(place.postal_code):
        codes = [place.postal_code.strip()]
    else:
        codes = [code for _, text in small if text for code in sure_postal_codes(text)]
    return Row(found + _clues(clues, large), codes)


def _gist(clue: Clue) -> Hashable:
    if clue.is_inside_a_town and not (clue.towns or clue.areas):
        return clue.cell, clue.part.follows_number, clue.is_street, is_venue(clue.part.text)
    marks = clue.is_street, clue.is_inside_a_town, clue.kind, clue.is_attached
    return clue.cell, clue.part, *marks, len(clue.towns), len(clue.areas)


def _clues(clues: Clues, cells: _Cells) -> list[Clue]:
    return [clue for cell, text in cells if text and _says(text) for clue in clues.of(cell, text)]


def _says(text: str) -> bool:
    name = key(text)
    # Without its slash, NA is Namibia or Naples.
    return bool(name) and name not in vocabulary.PLACEHOLDERS and not (name == "na" and "/" in text)
