"""A text file of one line: a header alone is a quiet day, but a server's error is not."""

from textwrap import shorten

from timetiles_dagster.domain.columns.schema import Schema
from timetiles_dagster.domain.errors import BadInputError
from timetiles_dagster.domain.files.table import Layout, Origin
from timetiles_dagster.domain.reading import Reading


def refuse_unless_header(
    layout: Layout, reading: Reading, known: Schema | None, *, has_transforms: bool
) -> None:
    """Refuse a table with no rows, unless its one line is the dataset's header."""
    names = [column.name for column in layout.columns]
    if not names or any(column.origin is not Origin.TEXT for column in layout.columns):
        return
    if known:
        is_header = bool({*map(str.casefold, names)} & {*map(str.casefold, known.names)})
        # Where the transforms cannot be planned without rows, the names are still the file's.
        is_header |= has_transforms and len(names) > 1
    else:
        is_header = len(names) > 1 or "occurred_at" in reading.roles
    if not is_header:
        line = shorten(", ".join(names)[:200], 80)
        raise BadInputError(
            "not_a_table",
            f'It holds only the line "{line}", which is not the dataset\'s header. '
            "Its download may have failed: fetch it again.",
        )
