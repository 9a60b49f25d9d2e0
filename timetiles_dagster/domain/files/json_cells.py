"""The columns of events' `data`. Each cell stays JSON text, so that no number loses a digit."""

from collections.abc import Iterable
from itertools import chain, repeat

import msgspec
import polars as pl

from timetiles_dagster.domain.values.cells import only_where, patch
from timetiles_dagster.domain.values.numbers import exact

SAFE_DIGITS = 15
"""A double, and so a spreadsheet, keeps any number of this many digits."""

Record = dict[str, msgspec.Raw]
decode_record = msgspec.json.Decoder(Record).decode
decode_floats_as_text = msgspec.json.Decoder(float_hook=str).decode
_decode_records = msgspec.json.Decoder(Record).decode_lines
_LONG_EXPONENT = r"[eE][-+]?0*[1-9][0-9]{3}"


def split_data(documents: pl.Series, wanted: Iterable[str] | None = None) -> dict[str, pl.Series]:
    """The columns of JSON objects. Polars' reader would round numbers and respell nested values."""
    rows = _decode_records(documents.str.join("\n").item())
    columns = {}
    for name in dict.fromkeys(chain.from_iterable(rows)) if wanted is None else wanted:
        # JSON text holds no NUL.
        joined = b"\0".join(map(dict.get, rows, repeat(name), repeat(b"null")))
        cells = pl.Series([joined.decode()]).str.split("\0").explode()
        columns[name] = only_where(cells != "null", cells)
    return columns


def is_string(cells: pl.Series) -> pl.Series:
    # Comparing is several times quicker than searching.
    return (cells >= '"') & (cells < "#")


def is_truth(cells: pl.Series) -> pl.Series:
    return (cells == "true") | (cells == "false")


def is_number(cells: pl.Series) -> pl.Series:
    return (cells >= "-") & (cells < ":")


def is_whole(numbers: pl.Series) -> pl.Series:
    return ~numbers.str.contains("[.eE]")


def as_text(cells: pl.Series) -> pl.Series:
    """Strings without their quotes and escapes. All else stays JSON."""
    strings = is_string(cells)
    if not strings.any():
        return cells
    text = cells.str.slice(1).str.head(-1)
    if not strings.all():
        text = text.zip_with(strings, cells)
    escaped = strings & cells.str.contains("\\", literal=True)
    return patch(text, escaped, cells, lambda some: some.str.json_decode(pl.String))


def plain_digits(numbers: pl.Series) -> pl.Series:
    """The numbers without exponents or needless zeros. Null where that takes a thousand digits."""
    return exact(only_where(~numbers.str.contains(_LONG_EXPONENT), numbers).str.to_lowercase())


def fits_double(numbers: pl.Series) -> pl.Series:
    """Whether a double, printed, gives each number back."""
    digits = numbers.str.strip_prefix("-").str.len_bytes()
    fits = (digits <= SAFE_DIGITS) & ~numbers.str.contains("[eE]")
    return patch(fits, ~fits & ~is_whole(numbers), numbers, _survives_double)


def _survives_double(numbers: pl.Series) -> pl.Series:
    doubles = numbers.cast(pl.Float64)
    printed = only_where(doubles.is_finite(), doubles).cast(pl.String)
    return (plain_digits(printed) == plain_digits(numbers)).fill_null(False)
