"""The names of ISO 3166, without the marks that the standard writes into them."""

import re

import pycountry

_BRACKETED = re.compile(r"(.+) [\[(](.+)[\])]")
_REMARKS = {"", "EH", "EH-partial", "city", "Région"}


def country_names(code: str) -> list[str]:
    country = pycountry.countries.get(alpha_2=code)
    names = (getattr(country, kind, None) for kind in ("name", "official_name", "common_name"))
    return [name for name in names if name]


def region_names(code: str) -> list[str]:
    """Its name, then any other, as in "Wales [Cymru GB-CYM]". Empty for a withdrawn code."""
    region = pycountry.subdivisions.get(code=code)  # type: ignore[no-untyped-call]
    if region is None:
        return []
    both = _BRACKETED.fullmatch(region.name)
    if not both:
        return [region.name]
    other = re.sub(rf" ?{code[:3]}\w+$", "", both[2])
    return [both[1]] if other in _REMARKS else [both[1], other]
