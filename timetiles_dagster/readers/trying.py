"""What the readers make of a file, without keeping its rows."""

from pathlib import Path

import polars as pl

from timetiles_dagster.domain.files.file_options import FileOptions
from timetiles_dagster.domain.files.table import Layout
from timetiles_dagster.readers import list_sheets, read_sheet


class _Discarding:
    def add(self, batch: pl.DataFrame) -> None:
        pass


def layouts_of(path: Path, options: FileOptions) -> list[Layout]:
    sheets = list_sheets(path, options).sheets
    return list(filter(None, (read_sheet(path, each, options, _Discarding()) for each in sheets)))
