"""Deciding which columns are the coordinates, and which way round they are."""

from dataclasses import replace

from timetiles_dagster.domain.coordinates.candidates import Candidate, find_candidates
from timetiles_dagster.domain.coordinates.degrees import LetterO
from timetiles_dagster.domain.coordinates.landmarks import Landmark, find_landmark
from timetiles_dagster.domain.coordinates.points import PointReading
from timetiles_dagster.domain.coordinates.survey import Survey, survey_points
from timetiles_dagster.domain.question import Question
from timetiles_dagster.domain.roles.context import Context, fields, listed
from timetiles_dagster.domain.roles.names import Name, read_name
from timetiles_dagster.domain.roles.words import O_IS_EAST, O_IS_WEST, Meaning
from timetiles_dagster.domain.table import Table
from timetiles_dagster.domain.values.cells import quote

_STRAY = 0.05
"""Up to this share of the points, those that speak for another reading are taken for typos."""


def choose_points(table: Table, context: Context) -> PointReading | None:
    lat, lon, pair = (context.set_by_user(r) for r in ("latitude", "longitude", "coordinates"))
    if pair or (lat and lon):
        candidate = Candidate([], [], pair[0]) if pair else Candidate(lat or [], lon or [])
        survey = survey_points(table, _reading(candidate))
        return _settle(table, candidate, survey, context, may_turn=False)
    if lat == [] or lon == [] or (pair == [] and not lat and not lon):
        return None
    candidates = _known(context) + find_candidates(context.free())
    if lat or lon:
        return _complete(table, Candidate(lat or [], lon or []), candidates, context)
    refused: list[str] = []
    for candidate in candidates:
        survey = survey_points(table, _reading(candidate))
        unfit = survey.out_of_range
        if candidate.by_content and not candidate.pair:
            unfit += survey.only_turned
        if unfit <= survey.points * (_STRAY if candidate.by_content else 0.5):
            if candidate.by_content and not survey.points:
                continue
            if candidate.by_content:
                context.notes.append(f"Took {listed(candidate.columns)} for coordinates.")
            return _settle(table, candidate, survey, context, may_turn=True)
        refused.append(listed(candidate.columns))
    context.notes += [
        f"The values of {names} are not degrees (perhaps metres), so they place no event."
        for names in dict.fromkeys(refused)
    ]
    return None


def _known(context: Context) -> list[Candidate]:
    lat, lon, pair = (context.known(role) for role in ("latitude", "longitude", "coordinates"))
    if lat and lon:
        return [Candidate(lat, lon)]
    return [Candidate([], [], pair[0])] if pair else []


def _complete(
    table: Table, half: Candidate, candidates: list[Candidate], context: Context
) -> PointReading | None:
    """One axis is set, and the other is to be found."""
    role, meaning = (
        ("longitude", Meaning.LONGITUDE) if half.latitude else ("latitude", Meaning.LATITUDE)
    )
    others = [column for column in context.free() if column not in half.columns]
    partners = [
        [column for column in candidate.columns if column in others]
        for candidate in candidates
        if half.columns in (candidate.latitude, candidate.longitude)
    ] + [[column] for column in others if read_name(column.name).has(meaning)]
    if not partners:
        context.questions.append(
            Question(
                reason="missing_column",
                text=f"No column looks like the {role} that goes with {listed(half.columns)}. "
                f"The others are {listed(others)}.",
                answers=[f"roles.{role}=COLUMN", f"roles.{role}=none"],
            )
        )
        return None
    whole = Candidate(half.latitude or partners[0], half.longitude or partners[0])
    return _settle(table, whole, survey_points(table, _reading(whole)), context, may_turn=False)


def _reading(candidate: Candidate) -> PointReading:
    return PointReading(
        latitude=fields(candidate.latitude),
        longitude=fields(candidate.longitude),
        pair=candidate.pair.field if candidate.pair else None,
    )


def _settle(
    table: Table, candidate: Candidate, survey: Survey, context: Context, may_turn: bool
) -> PointReading:
    turned = False
    if candidate.pair:
        turned = _pair_is_turned(table, candidate, survey, context)
        context.assign("coordinates", [candidate.pair])
    elif may_turn and _axes_are_turned(table, candidate, survey, context):
        turned = True
        candidate = Candidate(candidate.longitude, candidate.latitude)
    context.assign("latitude", candidate.latitude)
    context.assign("longitude", candidate.longitude)
    to_360 = survey.beyond_180 > 0 and not (survey.west_turned if turned else survey.west_straight)
    if to_360:
        context.notes.append(f"Read the longitudes of {listed(candidate.columns)} as 0 to 360.")
    return _reading(candidate).model_copy(
        update={
            "longitude_first": turned and candidate.pair is not None,
            "to_360": to_360,
            "letter_o": _letter_o(candidate, survey, context),
        }
    )


def _pair_is_turned(table: Table, candidate: Candidate, survey: Survey, context: Context) -> bool:
    if context.options.coordinate_order:
        return context.options.coordinate_order == "lon-lat"
    most, fewest = sorted((survey.only_straight, survey.only_turned), reverse=True)
    if most > survey.points * _STRAY and fewest <= most * _STRAY:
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
            context,
        )
    elif survey.unordered or survey.only_turned:
        _ask(
            f'Column "{column.name}": {quote(column.samples)} can have the latitude or the '
            "longitude first, and the column's values do not settle it.",
            context,
        )
    return False


def _axes_are_turned(table: Table, candidate: Candidate, survey: Survey, context: Context) -> bool:
    """The names are believed unless many values contradict them."""
    lat, lon = candidate.latitude[0], candidate.longitude[0]
    if survey.only_turned <= max(survey.only_straight, survey.points * _STRAY):
        landmark = _landmark(table, candidate, survey, context)
        if not (landmark and landmark.turned):
            return False
        if not context.options.coordinate_order:
            _ask(
                f'The points lie at their places, such as "{landmark.place}", only if '
                f'"{lat.name}" ({quote(lat.samples)}) is the longitude and "{lon.name}" the '
                "latitude. lat-lon keeps them as named, and lon-lat exchanges them.",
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
            context,
        )
    return False


def _landmark(
    table: Table, candidate: Candidate, survey: Survey, context: Context
) -> Landmark | None:
    """The gazetteer is asked only where the range of the values leaves the order open."""
    if not survey.unordered or survey.only_straight > survey.points * _STRAY:
        return None
    taken = {**context.roles, "coordinates": [column.name for column in candidate.columns]}
    return find_landmark(table, _reading(candidate), replace(context, roles=taken))


def _ask(text: str, context: Context) -> None:
    answers = ["coordinate_order=lat-lon", "coordinate_order=lon-lat"]
    question = Question(reason="ambiguous_coordinate_order", text=text, answers=answers)
    context.questions.append(question)


def _letter_o(candidate: Candidate, survey: Survey, context: Context) -> LetterO | None:
    if not survey.letter_o:
        return None
    words = {word for column in context.columns for word in read_name(column.name).words}
    for east, west in ((survey.letter_w, survey.letter_e), (words & O_IS_EAST, words & O_IS_WEST)):
        if bool(east) != bool(west):
            return "east" if east else "west"
    context.notes.append(
        f"In {listed(candidate.columns)}, O can mean east (Ost) or west (Oeste), "
        "so those longitudes place no event."
    )
    return None
