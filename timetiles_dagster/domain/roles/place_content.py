"""A column of towns or countries whose name does not say so."""

import re

from timetiles_dagster.domain.columns.profile import ColumnProfile
from timetiles_dagster.domain.place import Locate, Location, Place
from timetiles_dagster.domain.roles.divisions import is_country_name
from timetiles_dagster.domain.roles.names import read_name
from timetiles_dagster.domain.roles.words import Meaning

_FEWEST = 3
_MOST_ASKED = 10
_SHARE = 0.8
_PROPER_NAME = re.compile(r"[^\W\d_]{2,}(?:[ ,.'’-]+[^\W\d_]+){0,4}")
_OTHER_THINGS = (
    Meaning.NAME,
    Meaning.TITLE,
    Meaning.DESCRIPTION,
    Meaning.EVENT,
    Meaning.END,
    Meaning.NAMESAKE,
    Meaning.STREET,
    Meaning.VENUE,
    Meaning.LOCATION,
    Meaning.DIVISION,
)
"""Under these names, a town's name is something else, or was already judged by the name."""


def holds_countries(column: ColumnProfile) -> bool:
    names = _proper_names(column)
    return bool(names) and sum(map(is_country_name, names)) >= _SHARE * len(names)


def holds_towns(column: ColumnProfile, locate: Locate) -> bool:
    """Surnames and words are often towns too, but seldom nearly all, each without a rival."""
    names = _proper_names(column)
    misses = 0
    for name in names:
        found = locate(Place(text=name))
        misses += not (isinstance(found, Location) and found.precision == "city")
        if len(names) - misses < _SHARE * len(names):
            return False
    return bool(names)


def _proper_names(column: ColumnProfile) -> list[str]:
    """Empty unless the column could pass, which spares most tables the gazetteer."""
    samples = [sample.strip() for sample in column.samples[:_MOST_ASKED]]
    if len(samples) < _FEWEST or read_name(column.name).has(*_OTHER_THINGS):
        return []
    proper = sum(
        len(sample) > 3 and sample[0].isupper() and bool(_PROPER_NAME.fullmatch(sample))
        for sample in samples
    )
    return samples if proper >= _SHARE * len(samples) else []
