"""The formats that events can be taken out in."""

from enum import StrEnum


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
