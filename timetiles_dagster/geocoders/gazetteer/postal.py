"""What a postal code says for or against a place."""

import re

from timetiles_dagster.geocoders.gazetteer import vocabulary
from timetiles_dagster.geocoders.gazetteer.clues import Clue
from timetiles_dagster.geocoders.gazetteer.index import Index
from timetiles_dagster.geocoders.gazetteer.parts import is_venue

FITS_NUMBER = 1.0
"""Many countries have codes of that many digits."""
FITS_LETTERS = 3.0
FITS_REGION = 0.5
MISFITS = -5.0

_COUNTRY_MARK = re.compile(r"^[A-Z]{1,2}-")


def postal_evidence(index: Index, written: str, path: str) -> float:
    written = written.upper()
    code = _COUNTRY_MARK.sub("", written)
    has_letters = any(map(str.isalpha, code))
    patterns = index.postal_patterns(path)
    if not patterns:
        return MISFITS * has_letters
    if _fits(code, patterns) or _fits(written, patterns):
        return (FITS_LETTERS if has_letters else FITS_NUMBER) + FITS_REGION * (len(patterns) > 1)
    # Spreadsheets drop a leading zero, and people the second half.
    wholes = f"0{code}", f"{code}-000", f"{code} AA"
    return 0 if any(_fits(whole, patterns) for whole in wholes) else MISFITS


def codes_of_row(row: list[Clue], path: str) -> list[str]:
    """Numbers that lead a name. Where houses' numbers do too, only those after the street."""
    anywhere = path[:2] not in vocabulary.HOUSE_NUMBER_FIRST
    return [
        clue.part.postal_code
        for n, clue in enumerate(row)
        if clue.part.follows_number and not clue.is_inside_a_town
        if anywhere or (n and row[n - 1].is_street and not is_venue(row[n - 1].part.text))
    ]


def _fits(code: str, patterns: list[re.Pattern[str]]) -> bool:
    # A territory's whole pattern stands where a region's prefix would.
    return bool(patterns[-1].match(code)) and any(each.fullmatch(code) for each in patterns)
