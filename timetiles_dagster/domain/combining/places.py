"""What the texts of two places say about each other."""

import re
from functools import lru_cache
from typing import NamedTuple

from timetiles_dagster.domain.combining.title_words import spelt_plainly
from timetiles_dagster.domain.combining.titles import has_all
from timetiles_dagster.domain.place import Atlas, Extent, Location, Place
from timetiles_dagster.domain.roles.place_names import could_name_a_place


class Agreement(NamedTuple):
    """In what the texts of two places agree. A part is None unless both texts tell it."""

    venue: bool | None = None
    area: bool | None = None
    are_neighbours: bool = False
    share_a_word: bool | None = None


def agreement(one: str | None, other: str | None, atlas: Atlas) -> Agreement:
    if not (one and other):
        return Agreement()
    texts = one, other
    areas = [[part for part in _parts(text) if _is_area(part, texts, atlas)] for text in texts]
    venues = [
        [part for part in _parts(text) if part not in own]
        for text, own in zip(texts, areas, strict=True)
    ]
    venue = None
    # A later part may be an area that the gazetteer does not know, which many venues share.
    if any(has_all(_words(own[0]), _words(texts[1 - at])) for at, own in enumerate(venues) if own):
        venue = True if all(venues) else None
    # A name and a street address may well be of one venue.
    elif set(map(_has_number, venues[0])) & set(map(_has_number, venues[1])):
        venue = False
    ours, theirs = ({word for part in _parts(each) for word in _words(part)} for each in texts)
    share_a_word = not ours.isdisjoint(theirs) if ours and theirs else None
    if not all(areas):
        return Agreement(venue, share_a_word=share_a_word)
    extents = {_extent(areas[at][0], texts[1 - at], atlas) for at in (0, 1)}
    return Agreement(
        venue, bool(extents & {"country", "region"}), "nearby" in extents, share_a_word
    )


@lru_cache(maxsize=2**16)
def _parts(text: str) -> list[str]:
    parts = map(str.strip, re.split(r"(?i)[,;|\n]| [-–] |\bpoint ?\(.*?\)", text))
    return [part for part in parts if could_name_a_place(part) and _words(part)]


@lru_cache(maxsize=2**16)
def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", spelt_plainly(text))


def _has_number(part: str) -> bool:
    return any(map(str.isdecimal, part))


def _is_area(part: str, texts: tuple[str, str], atlas: Atlas) -> bool:
    """Whether a part names an area. A hall may be named like a town, so its text is asked first."""
    if extents := {atlas.extent(part, Place(text)) for text in texts if part in text} - {None}:
        return extents != {"other"}
    found = atlas.locate(Place(part))
    return isinstance(found, Location) or bool(found.candidates)


def _extent(area: str, text: str, atlas: Atlas) -> Extent | None:
    """What the area is to the place. One that the place's text names holds it."""
    return "region" if has_all(_words(area), _words(text)) else atlas.extent(area, Place(text))
