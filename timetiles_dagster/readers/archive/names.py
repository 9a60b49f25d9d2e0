"""What an archive's members are called, and what their names say."""

import re
from pathlib import PurePosixPath

from timetiles_dagster.domain.files.names import printable

_SYSTEM_EXTRA = re.compile(
    r"(?i)(?:^|/)(?:__MACOSX/|\._|~\$|\.~lock\.|(?:\.DS_Store|Thumbs\.db|desktop\.ini)$)"
)
_TABLE_SUFFIXES = {
    *(".csv", ".tsv", ".tab", ".psv", ".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"),
    *(".json", ".jsonl", ".ndjson", ".geojson", ".parquet", ".gz", ".zip"),
}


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


def promises_table(label: str) -> bool:
    """Such a member fails if it holds no table, where any other is skipped."""
    return PurePosixPath(re.sub(r" \(\d+\)$", "", label)).suffix.lower() in _TABLE_SUFFIXES
