"""What an archive's members are called, and what their names say."""

import re
from pathlib import PurePosixPath

from timetiles_dagster.domain.files.names import printable
from timetiles_dagster.readers.gis.shapefile import PARTS

_SYSTEM_EXTRA = re.compile(
    r"(?i)(?:^|/)(?:__MACOSX/|\._|~\$|\.~lock\.|(?:\.DS_Store|Thumbs\.db|desktop\.ini)$)"
)
_TABLE_SUFFIXES = {
    *(".csv", ".tsv", ".tab", ".psv", ".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"),
    *(".json", ".jsonl", ".ndjson", ".geojson", ".parquet", ".gz", ".zip"),
    *(".ics", ".kml", ".kmz", ".gpx", ".gpkg", ".shp"),
}
_MAP_EXTRA = re.compile(
    r"(?i)\.(?:sb[nx]|qix|qpj|qmd|qml|sld|lyrx?|atx|cst|dae|xslt?|(?:shp|aux|iso)\.xml)$"
)


def unique_labels(paths: list[str]) -> list[str]:
    """Each member's path, numbered where an earlier member or a folder has the same."""
    paths = [printable(path.replace("\\", "/")) or "unnamed" for path in paths]
    given = {path[: slash.start()] for path in paths for slash in re.finditer("/", path)}
    taken = given | set(paths)
    numbers: dict[str, int] = {}
    labels = []
    for path in paths:
        label = path
        if path in given and not is_folder(path):
            while label in taken:
                numbers[path] = numbers.get(path, 1) + 1
                label = f"{path} ({numbers[path]})"
        given.add(label)
        taken.add(label)
        labels.append(label)
    return labels


def is_folder(label: str) -> bool:
    return label.endswith("/")


def is_system_extra(label: str) -> bool:
    return bool(_SYSTEM_EXTRA.search(label))


def is_map_extra(label: str) -> bool:
    return bool(_MAP_EXTRA.search(label))


def shapefile_parts(labels: list[str]) -> dict[str, dict[str, str]]:
    """For each .shp member, the labels of those that belong to it, by suffix."""
    folded = {label.casefold(): label for label in labels}
    return {
        label: {
            suffix: part for suffix in PARTS if (part := folded.get(label[:-4].casefold() + suffix))
        }
        for label in labels
        if label.casefold().endswith(".shp")
    }


def promises_table(label: str) -> bool:
    """Whether its suffix is a table's. Such a member fails if it has none; others are skipped."""
    return PurePosixPath(re.sub(r" \(\d+\)$", "", label)).suffix.lower() in _TABLE_SUFFIXES
