"""What the readers would make of an answer, as far as its start tells."""

from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl

from timetiles_dagster.domain.errors import BadInputError, SourceError
from timetiles_dagster.domain.file_options import FileOptions
from timetiles_dagster.readers import list_sheets, read_sheet
from timetiles_dagster.readers.formats import is_zip, recognise


class _Discarding:
    def add(self, batch: pl.DataFrame) -> None:
        pass


def check_readable(start: bytes, options: FileOptions, *, is_whole: bool) -> None:
    with TemporaryDirectory() as folder:
        path = Path(folder, "answer")
        path.write_bytes(start)
        try:
            if is_whole:
                for sheet in list_sheets(path, options).sheets:
                    read_sheet(path, sheet, options, _Discarding())
            # A zip lists its contents at its end.
            elif not is_zip(path):
                recognise(path, options.limits)
        except BadInputError as error:
            raise SourceError(
                f"Its answer would become a dead letter ({error.reason}). {error} "
                "Check the source's URL and credentials."
            ) from None
