"""The formats that events can be taken out in."""

from enum import StrEnum
from pathlib import PurePath

from timetiles_dagster.domain.errors import UsageError


class ExportFormat(StrEnum):
    JSONL = "jsonl"
    CSV = "csv"
    GEOJSON = "geojson"
    PARQUET = "parquet"
    XLSX = "xlsx"


BINARY = {ExportFormat.PARQUET, ExportFormat.XLSX}
BY_SUFFIX = {f".{each}": each for each in ExportFormat} | {
    ".ndjson": ExportFormat.JSONL,
    "": ExportFormat.JSONL,
}

_FOREIGN = ".xls .xlsb .xlsm .ods .tsv .xml .kml .gpkg .shp .pdf .png .db .sqlite .gz .zip .zst"
_PROMISED: dict[str, tuple[str, ...]] = {
    **{suffix: (format,) for suffix, format in BY_SUFFIX.items() if suffix},
    **dict.fromkeys(_FOREIGN.split(), ()),
    **dict.fromkeys((".html", ".htm"), ("html",)),
    ".json": (ExportFormat.JSONL, ExportFormat.GEOJSON),
}
"""What a file with each suffix may hold. Others, such as .txt, promise nothing."""


def check_suffix(path: PurePath, format: str) -> None:
    if format not in _PROMISED.get(path.suffix.lower(), (format,)):
        raise UsageError(
            f'{path.name} would hold {format}, but "{path.suffix}" names another format. '
            f"Call it {path.stem}.{format}."
        )
