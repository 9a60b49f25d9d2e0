"""Whether values name regions or countries, where a column's name ("state", "Land") may not."""

from collections import Counter, defaultdict
from functools import cache

from timetiles_dagster.domain.folding import fold
from timetiles_dagster.domain.roles.place_words import STATUS_CODES

_ENOUGH = 0.6
"""Lists of regions also hold national totals, old names and typos."""


def are_regions(samples: list[str]) -> bool:
    """Whether most are regions. Codes must be of one country, as most pairs of letters are one."""
    names, codes = _regions()
    values = _telling(samples)
    countries = Counter(country for value in values - names for country in codes.get(value, ()))
    known = len(values & names) + max(countries.values(), default=0)
    return known > 0 and known >= _ENOUGH * len(values)


def are_countries(samples: list[str]) -> bool:
    values = _telling(samples)
    return bool(values) and len(values & _countries()) >= _ENOUGH * len(values)


def is_country_name(text: str) -> bool:
    """Whether it names a country. Codes do not count, as so many short words are one."""
    return len(text) > 3 and fold(text) in _countries()


def _telling(samples: list[str]) -> set[str]:
    values = {fold(sample) for sample in samples}
    return set() if values <= STATUS_CODES else values


@cache
def _regions() -> tuple[set[str], dict[str, set[str]]]:
    import pycountry

    names: set[str] = set()
    codes: dict[str, set[str]] = defaultdict(set)
    for region in pycountry.subdivisions:
        # ISO writes "Catalunya [Cataluña]" and "Madrid, Comunidad de".
        spellings = fold(region.name).replace("[", ",").replace("]", "").split(",")
        names.update(spelling.strip() for spelling in spellings)
        code = region.code.casefold()
        for form in (code, code[3:]):
            if len(form) > 1:
                codes[form].add(region.country_code)
    return names, codes


@cache
def _countries() -> set[str]:
    import pycountry
    from babel import Locale

    names = {"uk"}
    for country in pycountry.countries:
        names.update(fold(name) for name in (country.name, country.alpha_2, country.alpha_3))
    for language in ("en", "de", "fr", "es", "it", "nl", "pt"):
        names.update(fold(name) for name in Locale(language).territories.values())
    return names
