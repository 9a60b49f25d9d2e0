"""Which columns name the event's place. A wrong dot on a map is worse than none."""

from typing import get_args

from timetiles_dagster.domain.columns.column_type import ColumnType
from timetiles_dagster.domain.columns.profile import ColumnProfile
from timetiles_dagster.domain.roles.context import Columns, Context, listed
from timetiles_dagster.domain.roles.divisions import are_regions
from timetiles_dagster.domain.roles.names import read_name
from timetiles_dagster.domain.roles.place_content import (
    area_part,
    contradicts,
    holds_countries,
    holds_towns,
    locates_more,
    locates_most,
    sample_places,
)
from timetiles_dagster.domain.roles.place_names import could_name_a_place
from timetiles_dagster.domain.roles.place_parts import (
    ABOUT_PLACES,
    AREAS,
    Part,
    Parts,
    as_reading,
    part_by_name,
    speaks_of_place,
)
from timetiles_dagster.domain.roles.place_text import PlaceReading
from timetiles_dagster.domain.roles.place_words import LESSER_DIVISIONS, MAILING_ADDRESSES
from timetiles_dagster.domain.roles.scoring import Scored, points, ranked, took
from timetiles_dagster.domain.roles.words import PLACES, Meaning
from timetiles_dagster.domain.values.cells import quote

_NOT_HERE = (
    Meaning.ELSEWHERE,
    Meaning.LATITUDE,
    Meaning.LONGITUDE,
    Meaning.DATE,
    Meaning.TIME,
    Meaning.ZONE,
    Meaning.PHONE,
)
_NEVER = (*_NOT_HERE, Meaning.ATTRIBUTE)
_FAIR_SHARE = 0.25
"""Of the filled rows of a column whose name plainly means a place. The rest stay unresolved."""
_MOST = 0.6
_NEARLY_ALL = 0.95
_LONGEST_CODE = 3


def choose_place(context: Context) -> PlaceReading:
    if (columns := context.set_by_user("place")) is not None:
        parts = _parts_of(columns, context)
    else:
        has_points = bool(context.roles.keys() & {"latitude", "coordinates"})
        parts = named = _parts_of(_find_by_name(context, has_points), context)
        if not has_points:
            for widen in (_with_addresses, _with_towns, _with_evidence):
                parts = widen(parts, context)
        taken = [c for _, c in parts if c not in _columns(named) and not speaks_of_place(c)]
        context.notes += [took(taken, "place")] if taken else []
        if not (parts or has_points):
            parts = _mailing_address(context)
        _note_passed_over(context, _columns(parts))
    context.assign("place", _columns(parts))
    return as_reading(parts)


def _find_by_name(context: Context, has_points: bool) -> Columns:
    best: dict[Part, ColumnProfile] = {}
    known = context.known("place")
    scored = map(_score, filter(_may_be_place, context.free()))
    for column in known + [each.candidate for each in ranked(scored)]:
        part = part_by_name(column, certain=column in known)
        if part and (column in known or part != "postal_code"):
            best.setdefault(part, column)
    for part in ("street", "venue"):
        if part in best and best[part] not in known and not _is_of_use(part, best, has_points):
            del best[part]
    # Junk for a region or country would cost the town beside it its location.
    if best.keys() - {*AREAS}:
        for part in AREAS:
            if part in best and best[part] not in known and not _is_mostly_names(best[part]):
                del best[part]
    found = [best[part] for part in get_args(Part) if part in best]
    return known if all(column in known for column in found) else found


def _is_of_use(part: Part, best: dict[Part, ColumnProfile], has_points: bool) -> bool:
    """Whether a street or venue helps: with its town, or to keep a row from a country's middle."""
    samples = best[part].samples
    with_town = 2 * sum("," in sample for sample in samples) > len(samples)
    towns = best["city"].given if "city" in best else 0
    fall_back = any(towns < _NEARLY_ALL * best[area].given for area in AREAS if area in best)
    return with_town or (part == "street" and "city" in best) or (fall_back and not has_points)


def _parts_of(columns: Columns, context: Context) -> Parts:
    """The part that each column of the place holds. Where a name says nothing, the values do."""
    parts: Parts = [(part_by_name(each, certain=True) or "location", each) for each in columns]
    for position, column in enumerate(columns):
        others = [each for each in parts if each[1] != column]
        if not speaks_of_place(column) and _names_towns(others):
            part = area_part(column, sample_places(others, context), _FAIR_SHARE, context)
            # A small file may have no known town to show it.
            is_region = _are_short(column) and are_regions(column.samples)
            parts[position] = (part or ("region" if is_region else "location"), column)
    return parts


def _with_addresses(parts: Parts, context: Context) -> Parts:
    """With the columns that their names alone did not get taken, if they give more rows a town."""
    for column in _free(context, parts):
        part = part_by_name(column, certain=True)
        if part not in ("venue", "street", "location") or not speaks_of_place(column):
            continue
        is_wanted = _is_plainly_named(column) or not _names_towns(parts)
        if is_wanted and (_may_be_place(column) or _describes_place(column)):
            more = _ordered([*parts, (part, column)])
            parts = more if locates_more(more, parts, context) else parts
    return parts


def _with_towns(parts: Parts, context: Context) -> Parts:
    """With columns of towns, or of countries, whose names say nothing."""
    if any(part in ("location", "city") for part, _ in parts) or locates_most(parts, context):
        return parts
    free = [column for column in _free(context, parts) if _may_be_place(column)]
    countries = [column for column in free if holds_countries(column)]
    if len(countries) == 1 and not parts:
        parts = [("country", countries[0])]
    areas: Parts = [(part, column) for part, column in parts if part in AREAS]
    towns = [c for c in free if c not in countries and holds_towns(c, areas, context)]
    found: Parts = [("location", column) for column in towns]
    together = _ordered(parts + found)
    # Two such columns may be a village and its town, or where a journey starts and ends.
    if len(towns) > 1 and contradicts(together, _ordered(parts + found[1:]), context):
        context.notes.append(f"{listed(towns)} hold towns. Name the events' own in roles.place.")
        return []
    return together


def _with_evidence(parts: Parts, context: Context) -> Parts:
    """With the columns that tell namesakes apart: ST, adm_2, a département, a postal code."""
    if not _names_towns(parts):
        return parts
    places = sample_places(parts, context)
    found: Parts = []
    for column in _free(context, parts):
        name = read_name(column.name)
        if name.has(*_NOT_HERE, Meaning.NAMESAKE) or name.of_a_person or not column.given:
            continue
        if part_by_name(column, certain=False) == "postal_code":
            is_first = all(part != "postal_code" for part, _ in parts + found)
            if is_first and not contradicts([*parts, ("postal_code", column)], parts, context):
                found.append(("postal_code", column))
        elif _may_be_area(column):
            share = _FAIR_SHARE if speaks_of_place(column) else _MOST
            if part := area_part(column, places, share, context):
                found.append((part, column))
            elif _names_counties(column):
                found.append(("region", column))
    return _ordered(parts + found)


def _mailing_address(context: Context) -> Parts:
    """A mailing address as the place. This is the last resort, as it is often an organiser's."""
    for column in context.free():
        parts: Parts = [("street", column)]
        if read_name(column.name).words in MAILING_ADDRESSES and locates_more(parts, [], context):
            context.notes.append(took([column], "place"))
            return parts
    return []


def _describes_place(column: ColumnProfile) -> bool:
    name = read_name(column.name)
    return name.has(Meaning.DESCRIPTION) and name.only(Meaning.LOCATION, Meaning.DESCRIPTION)


def _may_be_area(column: ColumnProfile) -> bool:
    """Whether it may hold areas. A status of OK is not Oklahoma, and few numbers fit by chance."""
    name, is_named = read_name(column.name), speaks_of_place(column)
    is_open = name.knows_only(*ABOUT_PLACES, Meaning.ATTRIBUTE) and not name.only(Meaning.ATTRIBUTE)
    if column.type is ColumnType.INTEGER:
        return _are_short(column) and (is_named or (is_open and len(column.samples) > 2))
    return column.type is ColumnType.TEXT and (is_named or is_open)


def _names_counties(column: ColumnProfile) -> bool:
    """Whether it holds counties. Even an unknown county casts doubt on a famous namesake."""
    return read_name(column.name).words == ("county",) and _is_mostly_names(column)


def _are_short(column: ColumnProfile) -> bool:
    return all(len(sample) <= _LONGEST_CODE for sample in column.samples)


def _free(context: Context, parts: Parts) -> Columns:
    return [column for column in context.free() if column not in _columns(parts)]


def _columns(parts: Parts) -> Columns:
    return [column for _, column in parts]


def _ordered(parts: Parts) -> Parts:
    return sorted(parts, key=lambda each: get_args(Part).index(each[0]))


def _names_towns(parts: Parts) -> bool:
    return any(part in ("street", "location", "city") for part, _ in parts)


def _note_passed_over(context: Context, chosen: Columns) -> None:
    parts = {part_by_name(column, certain=True) for column in chosen}
    if context.roles.keys() & {"latitude", "coordinates"}:
        # Beside coordinates, a "location" is mostly the same point once more.
        parts.add("location")
    for column in filter(_is_plainly_named, context.free()):
        part = part_by_name(column, certain=True)
        if not column.given or part in parts:
            continue
        if not _may_be_place(column) or not _is_mostly_names(column):
            cause = "too few of its rows hold a place's name"
        elif part in ("street", "venue") and not parts:
            cause = f"a {part} needs its town"
        else:
            continue
        context.notes.append(
            f'"{column.name}" ({quote(column.samples)}) is not read as the place, as {cause}. '
            "The setting roles.place overrides that."
        )


def _is_plainly_named(column: ColumnProfile) -> bool:
    name = read_name(column.name)
    says_no_more = name.only(*PLACES, Meaning.NAME, Meaning.EVENT, Meaning.START)
    return name.has(*PLACES) and says_no_more and not name.has(Meaning.CODE)


def _may_be_place(column: ColumnProfile) -> bool:
    name = read_name(column.name)
    if column.type not in (ColumnType.TEXT, None) or name.has(*_NEVER) or name.of_a_person:
        return False
    if name.has(Meaning.CODE) and not name.has(Meaning.COUNTRY, Meaning.REGION, Meaning.DIVISION):
        return False
    if not column.samples:
        return not name.besides(*ABOUT_PLACES)
    is_fair = _is_plainly_named(column) and column.place_names >= _FAIR_SHARE * column.given
    return is_fair or _is_mostly_names(column)


def _is_mostly_names(column: ColumnProfile) -> bool:
    """Whether half its rows or half its distinct values could name a place."""
    named = sum(map(could_name_a_place, column.samples))
    return 2 * named >= len(column.samples) or 2 * column.place_names >= column.given


def _score(column: ColumnProfile) -> Scored[ColumnProfile]:
    name = read_name(column.name)
    by_name = points(
        (True, -len(name.besides(*ABOUT_PLACES))),
        (LESSER_DIVISIONS & {*name.words}, -0.5),
        (name.has(Meaning.CODE), -0.25),
    )
    by_values = points((column.values, 20), (_is_mostly_names(column), 10))
    return Scored(column, [column], by_name, by_values)
