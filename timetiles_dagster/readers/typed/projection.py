"""From the coordinate system that a file declares to degrees of WGS 84, without the network."""

import re
from functools import lru_cache
from typing import TYPE_CHECKING

import polars as pl

if TYPE_CHECKING:
    from pyproj import CRS, Transformer

# WGS 84, and the national systems in degrees that lie within about two metres of it.
_IN_DEGREES = re.compile(
    r"CRS:?8[34]|\b(?:4326|4979|4258|4937|4269|6318|4617|4283|7844|4167|4674|4171|4612|6668|4490)\b",
    re.IGNORECASE,
)
_CODE = re.compile(r'(?i)(?:EPSG\D{0,20}?(?:[\d.]{1,8}[:/])?|ESRI:+|"code":\s*"?)(\d{4,6})(?!\d)')
_WKT = re.compile(r"\s*(?:PROJ|GEO[GD]|COMPD_|COMPOUND|BOUND)CR?S\[")
_NAMES_A_FILE = re.compile("PARAMETERFILE|EXTENSION|PROJ4|PROJ-based|grids|init=", re.IGNORECASE)
_PLAIN_NAME = re.compile(r"\w[\w ()/.-]{3,80}")
_OTHER_CODES = {"900913": "3857", "102100": "3857", "102113": "3857"}
_DECIMALS = 7


def in_degrees(crs: str) -> bool:
    """Whether it declares longitudes and latitudes, or nothing."""
    return crs == "null" or (not _WKT.match(crs) and bool(_IN_DEGREES.search(crs)))


def name_of(crs: str) -> str | None:
    """The name of a system, or None if it cannot be converted."""
    return found[0].name if (found := _system(crs)) else None


def is_north_first(crs: str) -> bool:
    found = _system(crs)
    return found is not None and found[0].axis_info[0].direction == "north"


def reprojected(points: pl.Series, crs: str) -> pl.Series:
    """WKT points in degrees, east first. Null where one has no place on the globe."""
    if in_degrees(crs):
        return points
    if not (found := _system(crs)):
        return points.clear(len(points))
    system, transformer = found
    both = points.str.extract_groups(r"\((\S+) (\S+)\)").struct.unnest()
    x, y = (column.cast(pl.Float64, strict=False) for column in both)
    longitudes, latitudes = transformer.transform(x.to_numpy(), y.to_numpy())
    east, north = pl.Series(longitudes).round(_DECIMALS), pl.Series(latitudes).round(_DECIMALS)
    is_sound = (east.abs() <= 180) & (north.abs() <= 90)
    if system.is_projected:
        # Such small numbers are degrees under a wrong label, or 0, 0 for no place.
        is_sound &= (x.abs() > 180) | (y.abs() > 180)
    written = "POINT (" + east.cast(pl.String) + " " + north.cast(pl.String) + ")"
    return written.set(~is_sound.fill_null(False), None)


@lru_cache(maxsize=256)
def _system(crs: str) -> "tuple[CRS, Transformer] | None":
    import pyproj

    pyproj.network.set_network_enabled(False)  # type: ignore[attr-defined]
    try:
        system = _declared(crs)
        if system is None or not (system.is_projected or system.is_geographic):
            return None
        return system, pyproj.Transformer.from_crs(system, 4326, always_xy=True)
    except pyproj.exceptions.ProjError:
        return None


def _declared(crs: str) -> "CRS | None":
    """The system of this code, WKT or exact name. PROJ would also take a path or a near name."""
    from pyproj import CRS

    if _WKT.match(crs):
        return None if _NAMES_A_FILE.search(crs) else CRS.from_wkt(crs)
    if found := _CODE.search(crs):
        code = _OTHER_CODES.get(found[1], found[1])
        return CRS.from_authority("EPSG" if int(code) < 32_768 else "ESRI", code)
    named = CRS.from_string(crs) if _PLAIN_NAME.fullmatch(crs) else None
    return named if named is not None and named.name == crs else None
