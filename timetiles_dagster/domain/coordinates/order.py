"""Which way round a table's coordinates are."""

import re
from dataclasses import replace

from timetiles_dagster.domain.coordinates.candidates import Candidate
from timetiles_dagster.domain.coordinates.hemispheres import with_named_signs
from timetiles_dagster.domain.coordinates.landmarks import Landmark, find_landmark, turned_by_towns
from timetiles_dagster.domain.coordinates.survey import Survey
from timetiles_dagster.domain.files.table import Table
from timetiles_dagster.domain.question import Question
from timetiles_dagster.domain.roles.context import Context
from timetiles_dagster.domain.roles.names import Name, read_name
from timetiles_dagster.domain.roles.words import Meaning
from timetiles_dagster.domain.values.cells import quote

STRAY = 0.05
"""Up to this share of the points, those that speak for another reading are taken for typos."""


def pair_is_turned(table: Table, candidate: Candidate, survey: Survey, context: Context) -> bool:
    if context.options.coordinate_order:
        return context.options.coordinate_order == "lon-lat"
    most, fewest = sorted((survey.only_straight, survey.only_turned), reverse=True)
    if most > survey.points * STRAY and fewest <= most * STRAY:
        return survey.only_turned > survey.only_straight
    words = [Name((word,)) for word in read_name(candidate.columns[0].name).words]
    north = [i for i, word in enumerate(words) if word.has(Meaning.LATITUDE, Meaning.NORTHING)]
    east = [i for i, word in enumerate(words) if word.has(Meaning.LONGITUDE, Meaning.EASTING)]
    column = candidate.columns[0]
    landmark = _landmark(table, candidate, survey, context)
    by_name = east[0] < north[0] if north and east else None
    if by_name is not None and (landmark is None or landmark.turned == by_name):
        return by_name
    if landmark and by_name is None:
        context.notes.append(
            f'Read "{column.name}" with the {"longitude" if landmark.turned else "latitude"} '
            f'first, as only then do its points lie at their places, such as "{landmark.place}".'
        )
        return landmark.turned
    if landmark:
        _ask(
            f'Column "{column.name}": the points lie at their places, such as "{landmark.place}", '
            "only in the opposite order to the column's name.",
            candidate,
            context,
        )
    elif survey.unordered and (turned := turned_by_towns(candidate.reading, context)) is not None:
        context.notes.append(
            f'Read "{column.name}" with the {"longitude" if turned else "latitude"} first, '
            "as only then do its points lie near towns."
        )
        return turned
    elif survey.unordered or survey.only_turned:
        _ask(
            f'Column "{column.name}": {quote(column.samples)} can have the latitude or the '
            "longitude first, and the column's values do not settle it.",
            candidate,
            context,
        )
    return False


def axes_are_turned(table: Table, candidate: Candidate, survey: Survey, context: Context) -> bool:
    """The names are believed unless many values contradict them."""
    lat, lon = candidate.latitude[0], candidate.longitude[0]
    if survey.only_turned <= max(survey.only_straight, survey.points * STRAY):
        landmark = _landmark(table, candidate, survey, context)
        if not (landmark and landmark.turned):
            return False
        if not context.options.coordinate_order:
            _ask(
                f'The points lie at their places, such as "{landmark.place}", only if '
                f'"{lat.name}" ({quote(lat.samples)}) is the longitude and "{lon.name}" the '
                "latitude. lat-lon keeps them as named, and lon-lat exchanges them.",
                candidate,
                context,
            )
        return context.options.coordinate_order == "lon-lat"
    if 2 * survey.only_turned > survey.points > 1 and not survey.only_straight:
        context.notes.append(
            f'Took "{lon.name}" for the latitude and "{lat.name}" for the longitude, '
            "as their values only fit that way."
        )
        return True
    if context.options.coordinate_order:
        return context.options.coordinate_order == "lon-lat"
    if survey.only_turned > 1 or survey.points == 1:
        _ask(
            f'Column "{lat.name}" ({quote(lat.samples)}) should be the latitude, but '
            f"{survey.only_turned} of {survey.points} points fit only if it is the longitude and "
            f'"{lon.name}" the latitude. lat-lon keeps them as named, and lon-lat exchanges them.',
            candidate,
            context,
        )
    return False


def turned_by_places(table: Table, candidate: Candidate, context: Context) -> bool | None:
    """For two columns with no names to go by. None if they lie at no places either way round."""
    landmark = find_landmark(table, candidate.reading, context)
    return landmark.turned if landmark else turned_by_towns(candidate.reading, context)


def _landmark(
    table: Table, candidate: Candidate, survey: Survey, context: Context
) -> Landmark | None:
    """The gazetteer is asked only where the range of the values leaves the order open."""
    if not survey.unordered or survey.only_straight > survey.points * STRAY:
        return None
    taken = {**context.roles, "coordinates": [column.name for column in candidate.columns]}
    reading, _ = with_named_signs(table, candidate.reading, context.columns)
    return find_landmark(table, reading, replace(context, roles=taken))


def _ask(text: str, candidate: Candidate, context: Context) -> None:
    first, second = _both_axes(candidate)
    choices = {
        "coordinate_order=lat-lon": f"{first} is the latitude",
        "coordinate_order=lon-lat": f"{second} is the latitude",
    }
    question = Question(reason="ambiguous_coordinate_order", text=text, choices=choices)
    context.questions.append(question)


def _both_axes(candidate: Candidate) -> list[str]:
    """The two columns' names, or the numbers of a pair in which they differ."""
    if not candidate.pair:
        return [f'"{axis[0].name}"' for axis in (candidate.latitude, candidate.longitude)]
    pairs = (re.findall(r"-?\d+(?:\.\d+)?", sample) for sample in candidate.pair.samples)
    unlike = (pair for pair in pairs if len(pair) == len(set(pair)) == 2)
    return next(unlike, ["The first number", "The second number"])
