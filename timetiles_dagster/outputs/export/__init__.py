"""Events out of the database, in flat memory. Each format has a module with a `write` function."""

from importlib import import_module
from typing import BinaryIO

from timetiles_dagster.domain.events.export_format import ExportFormat
from timetiles_dagster.outputs.export.selection import Selection


def export_events(selection: Selection, format: ExportFormat, output: BinaryIO) -> None:
    # Imported by name, so that no format waits for another's library.
    import_module(f"{__name__}.{format}").write(selection, output)
