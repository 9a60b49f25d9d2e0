"""What a column is to the place, going by what the gazetteer makes of some whole rows."""

import re
from collections import Counter

from timetiles_dagster.domain.columns.profile import ColumnProfile
from timetiles_dagster.domain.folding import LETTER, UNSPACED, fold
from timetiles_dagster.domain.place import Location, Place, Unresolved
from timetiles_dagster.domain.roles.context import Context
from timetiles_dagster.domain.roles.divisions import is_country_name
from timetiles_dagster.domain.roles.names import read_name
from timetiles_dagster.domain.roles.place_parts import AREAS, Part, Parts, as_reading
from timetiles_dagster.domain.roles.place_text import read_places
from timetiles_dagster.domain.roles.words import Meaning

_FEWEST = 3
_MOST_ASKED = 40
_GIVE_UP_AFTER = 10
_NEARLY_ALL = 0.8
_IN_THEIR_REGION = 0.5
_SOME = 0.1
_TOO_SMALL = 0.6
"""What a town counts for that is too small or too common to be placed by its name alone."""
_LONGEST_AREA = 60
_PROPER_NAME = re.compile(
    rf"{UNSPACED}{{2,12}}|(?=.{{4}}){LETTER}{{2,}}(?:[ ,.'’-]+{LETTER}+){{0,4}}"
)
_ADDRESS = re.compile(rf".*\d.*,.*|.*,.*\d.*|.*\b\d{{4,5}} {LETTER}.*|.*{UNSPACED}{{3}}.*\d.*")
_OTHER_THINGS = (
    Meaning.NAME,
    Meaning.TITLE,
    Meaning.DESCRIPTION,
    Meaning.END,
    Meaning.NAMESAKE,
    Meaning.STREET,
    Meaning.VENUE,
    Meaning.DIVISION,
)
"""Under these names, a town's name is something else, or was already judged by the name."""


def holds_countries(column: ColumnProfile) -> bool:
    names = _names(column, _FEWEST)
    return bool(names) and sum(map(is_country_name, names)) >= _NEARLY_ALL * len(names)


def holds_towns(column: ColumnProfile, areas: Parts, context: Context) -> bool:
    """Whether nearly all are towns, or half are in their area. Some surnames are towns too."""
    # Beside its country, even one town over and over is no chance.
    if not _names(column, fewest=1 if areas else _FEWEST):
        return False
    places = sample_places([("location", column), *areas], context)
    places = [place for place in dict.fromkeys(places) if place.text][:_MOST_ASKED]
    is_bounded = any(part == "region" or len(area.samples) >= _FEWEST for part, area in areas)
    towns = 0.0
    for asked, found in enumerate(map(context.atlas.locate, places), 1):
        is_open = isinstance(found, Unresolved) and bool(found.candidates)
        towns += _TOO_SMALL if is_open else _is_town(found)
        if asked == _GIVE_UP_AFTER and not towns:
            return False
    return bool(places) and towns >= (_IN_THEIR_REGION if is_bounded else _NEARLY_ALL) * len(places)


def locates_more(parts: Parts, before: Parts, context: Context) -> bool:
    """Whether `parts` give a town to some more rows, and take it from next to none."""
    gained, lost, rows = _compared(parts, before, context)
    return gained > 0 and gained >= _SOME * rows and lost <= _SOME * gained


def locates_most(parts: Parts, context: Context) -> bool:
    if all(part in AREAS for part, _ in parts):
        return False
    gained, _, rows = _compared(parts, [], context)
    return 2 * gained > rows


def contradicts(parts: Parts, before: Parts, context: Context) -> bool:
    """Whether `parts` take the town from most rows, as a customer's postal code would."""
    gained, lost, rows = _compared(parts, before, context)
    return 2 * (lost - gained) > rows


def area_part(
    column: ColumnProfile, places: list[Place], share: float, context: Context
) -> Part | None:
    """What the column is if, in that share of the rows, it holds an area around the row's town."""
    if not column.samples or max(map(len, column.samples)) > _LONGEST_AREA:
        return None
    if column.field not in context.sample.columns:
        return None
    rows = dict.fromkeys(zip(context.sample[column.field], places, strict=True))
    extents: Counter[str] = Counter()
    for name, place in [row for row in rows if row[0]][: 3 * _MOST_ASKED]:
        # Berlin lies in Berlin, whatever the column means by it.
        if fold(name) not in (fold(cell) for cell in place if cell):
            extents.update(filter(None, [context.atlas.extent(name, place)]))
        if extents.total() == _MOST_ASKED or extents["other"] == extents.total() == _GIVE_UP_AFTER:
            break
    if read_name(column.name).has(Meaning.REGION, Meaning.DIVISION):
        # Counties that are not listed are mostly called after a town.
        extents["region"] += extents.pop("nearby", 0)
    if not extents.total() or extents["region"] + extents["country"] < share * extents.total():
        return None
    return "region" if extents["region"] >= extents["country"] else "country"


def _compared(parts: Parts, before: Parts, context: Context) -> tuple[int, int, int]:
    pairs = dict.fromkeys(
        zip(sample_places(before, context), sample_places(parts, context), strict=True)
    )
    drawn = [*pairs][:: len(pairs) // _MOST_ASKED + 1]
    towns = [[_is_town(context.atlas.locate(place)) for place in pair] for pair in drawn]
    return towns.count([False, True]), towns.count([True, False]), len(drawn)


def sample_places(parts: Parts, context: Context) -> list[Place]:
    at_hand = [(part, column) for part, column in parts if column.field in context.sample.columns]
    return [Place(*row) for row in read_places(context.sample, as_reading(at_hand)).iter_rows()]


def _is_town(found: Location | Unresolved) -> bool:
    return isinstance(found, Location) and found.precision == "city"


def _names(column: ColumnProfile, fewest: int) -> list[str]:
    """Its samples if they look like names of places. Most tables are so spared the gazetteer."""
    samples, name = [each.strip() for each in column.samples], read_name(column.name)
    is_of_event = name.has(Meaning.EVENT) and not name.has(Meaning.LOCATION)
    if len(samples) < fewest or name.has(*_OTHER_THINGS) or is_of_event:
        return []
    likely = sum(
        not each[:1].islower() and bool(_PROPER_NAME.fullmatch(each) or _ADDRESS.fullmatch(each))
        for each in samples
    )
    return samples if likely >= _NEARLY_ALL * len(samples) else []
