"""Look-ups by name. The file is built when it is missing or damaged."""

import json
import re
import sqlite3
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any

from timetiles_dagster.geocoders.gazetteer import index_file
from timetiles_dagster.geocoders.gazetteer.records import Area, Naming, Town, lineage
from timetiles_dagster.geocoders.gazetteer.spelling import key

_TOWNS = """
SELECT naming, name, path, population, latitude, longitude, fame
FROM town_names JOIN towns ON id = town WHERE key = ?
"""
_AREAS = """
SELECT naming, name, path, population, latitude, longitude, country, level, is_well_known,
radius_km, is_gathered
FROM area_names JOIN areas USING (path) WHERE key = ?
"""
_KNOWN = """
SELECT value FROM json_each(?) WHERE EXISTS (SELECT 1 FROM town_names WHERE key = value)
OR EXISTS (SELECT 1 FROM area_names WHERE key = value)
"""
_COUNTRY_KEYS = "SELECT key FROM area_names JOIN areas USING (path) WHERE level = 0"
_NEARBY = """
SELECT total(population) FROM towns
WHERE latitude BETWEEN ?1 - ?3 AND ?1 + ?3 AND longitude BETWEEN ?2 - ?3 AND ?2 + ?3
"""
_NEAR_DEGREES = 0.25
_REMEMBERED = 2048


class Index:
    def __init__(self, cache_dir: Path | None) -> None:
        self._cache_dir = cache_dir
        self._db: sqlite3.Connection | None = None
        self._written_at: int | None = None
        self.towns = lru_cache(_REMEMBERED)(self._towns)
        self.areas = lru_cache(_REMEMBERED)(self._areas)
        self.postal_patterns = lru_cache(_REMEMBERED * 8)(self._postal_patterns)
        self.people_in = cache(self._people_in)
        self._area_name = cache(self._read_area_name)

    def known(self, keys: set[str]) -> set[str]:
        """The keys under which a town or an area is filed."""
        return {row[0] for row in self._rows(_KNOWN, json.dumps(list(keys)))} if keys else set()

    def label(self, place: Town | Area) -> str:
        """Its full name, such as "Springfield, Sangamon County, Illinois, United States"."""
        path = place.path if isinstance(place, Town) else place.path.rpartition("/")[0]
        areas = dict.fromkeys(map(self._area_name, reversed(lineage(path))))
        return ", ".join(filter(None, [place.name, *areas]))

    @cached_property
    def country_keys(self) -> set[str]:
        return {row[0] for row in self._rows(_COUNTRY_KEYS)}

    def people_near(self, latitude: float, longitude: float) -> int:
        return int(self._rows(_NEARBY, latitude, longitude, _NEAR_DEGREES)[0][0])

    def close(self) -> None:
        if self._db:
            self._db.close()
            self._db = None

    def _towns(self, name: str) -> list[Town]:
        return [Town(Naming(row[0]), *row[1:]) for row in self._rows(_TOWNS, key(name))]

    def _areas(self, name: str) -> list[Area]:
        by_iso_code = self._rows(_AREAS, name.strip().lower()) if "-" in name else []
        rows = by_iso_code or self._rows(_AREAS, key(name))
        return [Area(Naming(row[0]), *row[1:]) for row in rows]

    def _postal_patterns(self, path: str) -> list[re.Pattern[str]]:
        """The pattern of the country's codes, then how those of the regions on this path begin."""
        above = path.rpartition("/")[0]
        rows = self._rows("SELECT pattern FROM postal_codes WHERE path = ?", path)
        return [*(self.postal_patterns(above) if above else []), *(re.compile(r[0]) for r in rows)]

    def _people_in(self, path: str) -> float:
        """The population of an area. The empty path is the world's."""
        which = "path = ?" if path else "length(path) = 2 AND path > ?"
        return float(self._rows(f"SELECT total(population) FROM areas WHERE {which}", path)[0][0])

    def _read_area_name(self, path: str) -> str:
        rows = self._rows("SELECT name FROM areas WHERE path = ?", path)
        return str(rows[0][0]) if rows else ""

    @cached_property
    def _path(self) -> Path:
        return index_file.index_path(self._cache_dir)

    def _rows(self, query: str, *values: object) -> list[Any]:
        try:
            return self._connection().execute(query, values).fetchall()
        except sqlite3.DatabaseError:
            self.close()
            index_file.build(self._path, replacing=self._written_at)
            return self._connection().execute(query, values).fetchall()

    def _connection(self) -> sqlite3.Connection:
        if self._db is None:
            self._written_at = index_file.written_at(self._path)
            # The file is only ever replaced whole, so SQLite need not lock it.
            uri = f"{self._path.as_uri()}?mode=ro&immutable=1"
            self._db = sqlite3.connect(uri, uri=True, check_same_thread=False)
        return self._db
