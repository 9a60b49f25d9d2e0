"""Which columns are the coordinates, and how they are read."""

from timetiles_dagster.domain.coordinates.candidates import Candidate, find_candidates
from timetiles_dagster.domain.coordinates.degrees import LetterO
from timetiles_dagster.domain.coordinates.hemispheres import (
    letter_o_by_language,
    unclear_o_note,
    with_named_signs,
)
from timetiles_dagster.domain.coordinates.order import (
    STRAY,
    axes_are_turned,
    pair_is_turned,
    turned_by_places,
)
from timetiles_dagster.domain.coordinates.points import PointReading
from timetiles_dagster.domain.coordinates.survey import Survey, survey_points
from timetiles_dagster.domain.files.table import Table
from timetiles_dagster.domain.question import MISSING_COLUMN, Question
from timetiles_dagster.domain.roles.context import MOST_OFFERED, Context, listed, role_choices
from timetiles_dagster.domain.roles.names import read_name
from timetiles_dagster.domain.roles.words import Meaning

_MOST_TRIED = 12


def choose_points(table: Table, context: Context) -> PointReading | None:
    lat, lon, pair = (context.set_by_user(r) for r in ("latitude", "longitude", "coordinates"))
    if pair or (lat and lon):
        candidate = Candidate([], [], pair[0]) if pair else Candidate(lat or [], lon or [])
        survey = survey_points(table, candidate.reading)
        return _settle(table, candidate, survey, context, may_turn=False)
    if lat == [] or lon == [] or (pair == [] and not lat and not lon):
        return None
    candidates = _known(context) + find_candidates(context.free())
    if lat or lon:
        return _complete(table, Candidate(lat or [], lon or []), candidates, context)
    refused: list[str] = []
    unplaced: list[str] = []
    for candidate in candidates[:_MOST_TRIED]:
        if candidate.is_unnamed:
            if (turned := turned_by_places(table, candidate, context)) is None:
                unplaced.append(listed(candidate.columns))
                continue
            if turned:
                candidate = candidate._replace(
                    latitude=candidate.longitude, longitude=candidate.latitude
                )
        survey = survey_points(table, candidate.reading)
        unfit = survey.out_of_range
        if candidate.by_content and not candidate.pair:
            unfit += survey.only_turned
        if unfit <= survey.points * (STRAY if candidate.by_content else 0.5):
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
    context.notes += [
        f"{names} look like coordinates, but nothing shows that they are, or which is which. "
        "To use them, set roles.latitude and roles.longitude."
        for names in ([] if refused else unplaced[:1])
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
        numeric = [each for each in others if 2 * each.numbers.numbers > each.given]
        context.questions.append(
            Question(
                reason=MISSING_COLUMN,
                text=f"No column looks like the {role} that goes with {listed(half.columns)}. "
                f"The others are {listed(others)}.",
                choices=role_choices(role, [*([each] for each in numeric[:MOST_OFFERED]), []]),
            )
        )
        return None
    whole = Candidate(half.latitude or partners[0], half.longitude or partners[0])
    return _settle(table, whole, survey_points(table, whole.reading), context, may_turn=False)


def _settle(
    table: Table, candidate: Candidate, survey: Survey, context: Context, may_turn: bool
) -> PointReading:
    turned = False
    if candidate.pair:
        turned = pair_is_turned(table, candidate, survey, context)
        context.assign("coordinates", [candidate.pair])
    elif may_turn and axes_are_turned(table, candidate, survey, context):
        turned = True
        candidate = Candidate(candidate.longitude, candidate.latitude)
    context.assign("latitude", candidate.latitude)
    context.assign("longitude", candidate.longitude)
    to_360 = survey.beyond_180 > 0 and not (survey.west_turned if turned else survey.west_straight)
    if to_360:
        context.notes.append(f"Read the longitudes of {listed(candidate.columns)} as 0 to 360.")
    reading = candidate.reading.model_copy(
        update={
            "longitude_first": turned and candidate.pair is not None,
            "to_360": to_360,
            "letter_o": _letter_o(candidate, survey, context),
        }
    )
    reading, notes = with_named_signs(table, reading, context.columns)
    context.notes += notes
    return reading


def _letter_o(candidate: Candidate, survey: Survey, context: Context) -> LetterO | None:
    if not survey.letter_o:
        return None
    if bool(survey.letter_w) != bool(survey.letter_e):
        return "east" if survey.letter_w else "west"
    if (side := letter_o_by_language(context.columns)) is None:
        context.notes.append(unclear_o_note(candidate.columns))
    return side
