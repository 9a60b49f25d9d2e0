"""Cells that hold both coordinates: a pair, a WKT point or a GeoJSON point."""

import polars as pl

from timetiles_dagster.domain.values.cells import blank

_POINTED = r"[-+−]?[0-9]+(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?"
_EITHER = r"[-+−]?[0-9]+(?:[.,][0-9]+)?°?"
_WITH_COMMA = r"[-+−]?[0-9]+,[0-9]+"
_DECIMALS = r"[-+−]?[0-9]+\.[0-9]+"
_ANGLE = r"""[0-9][0-9.,°º˚:'′’´"″”\s-]*?"""
_GAP = r"[\s,;/]*"

_NORTH_SOUTH, _EAST_WEST = "[NSZ]", "[EWOL]"

_SELF_ORDERED = [
    rf"(?i)^(?:SRID=4326;\s*)?POINT\s*(?:ZM|Z|M)?\s*\(\s*(?<lon>{_POINTED})\s+(?<lat>{_POINTED})"
    rf"(?:\s+{_POINTED}){{0,2}}\s*\)$",
    rf"""(?s)^\{{.*["']coordinates["']\s*:\s*\[\s*(?<lon>{_POINTED})\s*,\s*(?<lat>{_POINTED})""",
    rf"(?i)^(?<lat>{_ANGLE}{_NORTH_SOUTH}){_GAP}(?<lon>{_ANGLE}{_EAST_WEST})$",
    rf"(?i)^(?<lon>{_ANGLE}{_EAST_WEST}){_GAP}(?<lat>{_ANGLE}{_NORTH_SOUTH})$",
    rf"(?i)^(?<lat>{_NORTH_SOUTH}\s*{_ANGLE}){_GAP}(?<lon>{_EAST_WEST}\s*{_ANGLE})$",
    rf"(?i)^(?<lon>{_EAST_WEST}\s*{_ANGLE}){_GAP}(?<lat>{_NORTH_SOUTH}\s*{_ANGLE})$",
    rf"(?i)^\W*lat[a-z]*\W+?(?<lat>{_POINTED})\W+(?:lon|lng)[a-z]*\W+?(?<lon>{_POINTED})\W*$",
]
_UNORDERED = [
    rf"^[(\[]?\s*(?<first>{_EITHER})(?:\s*[;|/]\s*|\s*,\s+|\s+)(?<second>{_EITHER})\s*[)\]]?$",
    rf"^[(\[]?\s*(?<first>{_POINTED})\s*,\s*(?<second>{_POINTED})\s*[)\]]?$",
    # A height follows.
    rf"^[(\[]?\s*(?<first>{_DECIMALS})[,\s]+(?<second>{_DECIMALS})[,\s]+{_POINTED}\s*[)\]]?$",
    rf"^(?<first>{_WITH_COMMA}),(?<second>{_WITH_COMMA})$",
    r"^(?<first>[-+−]?[0-9]+[°º]\S*?)[,;]?\s+(?<second>[-+−]?[0-9]+[°º]\S*)$",
    # Open-data portals put the pair below the address.
    rf"\(\s*(?<first>{_DECIMALS})\s*,\s*(?<second>{_DECIMALS})\s*\)$",
]


def split_pairs(cells: pl.Series) -> pl.DataFrame:
    """The halves as text: `lat` and `lon` where a cell says which is which, and else `first` and
    `second`. All four are null where it is no pair."""
    cells = cells.str.strip_chars()
    halves = dict.fromkeys(("lat", "lon", "first", "second"), blank(len(cells)))
    left = cells.is_not_null()
    for pattern in _SELF_ORDERED + _UNORDERED:
        found = left & cells.str.contains(pattern)
        if found.any():
            groups = cells.filter(found).str.extract_groups(pattern).struct.unnest()
            for half in groups:
                halves[half.name] = halves[half.name].clone().scatter(found.arg_true(), half)
            left &= ~found
        if not left.any():
            break
    return pl.DataFrame(halves)
