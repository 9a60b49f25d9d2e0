"""What a dataset can say about how its files are read. Whatever is left unset is detected."""

from pydantic import Field, PositiveInt, field_validator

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
    unpacked_bytes: PositiveInt = 2_000_000_000
    """The size of a workbook once it is unzipped."""
    rows: PositiveInt = 100_000_000
    """The data rows of one table."""
    columns: PositiveInt = 2_000
    """The columns of one table."""
    cell_characters: PositiveInt = 1_000_000
    """The length of one cell."""
    sheet_cells: PositiveInt = 50_000_000
    """Rows times columns, from A1 to a sheet's furthest value. A sheet is held in memory whole."""


class FileOptions(Model):
    encoding: str | None = None
    """The encoding of a text file, such as `utf-8` or `windows-1252`."""
    separator: str | None = None
    """The character between cells, or `tab`, `comma`, `semicolon`, `pipe` or `space`."""
    header_row: int | None = Field(default=None, ge=0)
    """The row that holds the column names, counted from 1, or 0 if there is none."""
    sheets: list[str] | None = Field(default=None, min_length=1)
    """The sheets of a workbook to read, hidden or not. By default, all that are visible."""
    limits: Limits = Field(default_factory=Limits)
    """How large a file may be."""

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
