"""What a dataset can say about how its files are read. Whatever is left unset is detected."""

from datetime import UTC, date, datetime
from typing import Any, Self

from pydantic import Field, PositiveInt, PrivateAttr, field_validator

from timetiles_dagster.domain.model import Model

_SEPARATOR_NAMES = {
    "tab": "\t",
    "\\t": "\t",
    "comma": ",",
    "semicolon": ";",
    "pipe": "|",
    "space": " ",
}


class Limits(Model):
    """A file or sheet past one of these is refused."""

    file_bytes: PositiveInt = 20_000_000_000
    """The size of a file."""
    unpacked_bytes: PositiveInt = 20_000_000_000
    """All that an archive or workbook unpacks to."""
    unpacked_ratio: PositiveInt = 200
    """How many times its own size a file unpacks to. It applies from 250 MB unpacked."""
    workbook_bytes: PositiveInt = 2_000_000_000
    """The size of one workbook once it is unzipped."""
    archive_members: PositiveInt = 10_000
    """The entries of an archive, with those of the archives inside it."""
    archive_depth: PositiveInt = 3
    """Archives inside one another, the outermost included."""
    rows: PositiveInt = 100_000_000
    """The data rows of one table."""
    columns: PositiveInt = 2_000
    """The columns of one table."""
    cell_characters: PositiveInt = 1_000_000
    """The length of one cell."""
    nesting: int = Field(default=64, gt=0, le=200)
    """The levels of objects and arrays in one JSON record, or of elements in XML."""
    document_bytes: PositiveInt = 1_000_000_000
    """The size of a file that is held in memory whole: JSON (not JSON Lines), XML or a calendar."""
    document_items: PositiveInt = 10_000_000
    """The members of one array or object in JSON, such as a document's records."""
    sheet_cells: PositiveInt = 50_000_000
    """Rows times columns, from A1 to a sheet's furthest value. A sheet is held in memory whole."""
    occurrences: PositiveInt = 250_000
    """The times at which the recurring entries of one calendar take place, all together."""


class FileOptions(Model):
    encoding: str | None = None
    """The encoding of a text file, such as `utf-8` or `windows-1252`."""
    separator: str | None = None
    """The character between cells, or `tab`, `comma`, `semicolon`, `pipe` or `space`."""
    header_row: int | None = Field(default=None, ge=0)
    """The row that holds the column names, counted from 1, or 0 if there is none."""
    swapped_dates: bool | None = None
    """Whether to swap day and month back, where only a workbook's days up to 12 are date cells."""
    sheets: list[str] | None = Field(default=None, min_length=1)
    """The sheets or archive members to read, hidden or not. By default, all that are visible."""
    records_path: str | None = None
    """Where a JSON file's records are, such as `result.items`, or `.` if it is one record."""
    payload_schemas: dict[str, dict[str, Any]] = {}
    """The JSON Schema of each webhook source, which its own `schema` sets."""
    limits: Limits = Field(default_factory=Limits)
    """How large a file may be."""
    _received_on: date | None = PrivateAttr(default=None)

    @property
    def received_on(self) -> date:
        """The day that the file was received, or today if it has no receipt. It is no setting."""
        return self._received_on or datetime.now(UTC).date()

    def for_receipt(self, day: date) -> Self:
        options = self.model_copy()
        options._received_on = day
        return options

    @field_validator("encoding")
    @classmethod
    def _known_encoding(cls, name: str | None) -> str | None:
        if name is not None:
            try:
                "a".encode(name)
            except (LookupError, ValueError):
                raise ValueError(
                    f"{name!r} is not a known encoding; try utf-8 or windows-1252"
                ) from None
        return name

    @field_validator("separator")
    @classmethod
    def _one_character(cls, written: str | None) -> str | None:
        if written is None:
            return None
        separator = _SEPARATOR_NAMES.get(written.lower(), written)
        if len(separator) != 1 or separator in '"\r\n\0' or separator.isalnum():
            raise ValueError(
                "a separator is one character that is not a letter, digit, quote or line break"
            )
        return separator
