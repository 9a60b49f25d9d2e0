"""A pandas or polars DataFrame as a Parquet file, which is then received like any other."""

import json
import sys
import warnings
from pathlib import Path
from typing import Any
from zoneinfo import available_timezones

import polars as pl

from timetiles_dagster.domain.errors import UsageError

WITH_OFFSET = "%Y-%m-%dT%H:%M:%S%.f%:z"


def write_frame(frame: object, path: Path) -> None:
    # Whoever has a frame of pandas has imported it, and nobody else should wait for that.
    pandas = sys.modules.get("pandas")
    is_pandas = pandas is not None and isinstance(frame, pandas.DataFrame)
    if not (is_pandas or isinstance(frame, pl.DataFrame | pl.LazyFrame)):
        raise UsageError(
            f"ingest takes a path, or a DataFrame of pandas or polars, not {type(frame).__name__}."
        )
    try:
        with warnings.catch_warnings(action="ignore"):
            table = frame.lazy() if isinstance(frame, pl.DataFrame | pl.LazyFrame) else _of(frame)
            columns = table.collect_schema()
            if not columns:
                raise UsageError("The DataFrame has no columns.")
            plain = (_storable(pl.nth(at), n, kind) for at, (n, kind) in enumerate(columns.items()))
            table.select(plain).collect().write_parquet(path)
    except (UsageError, OSError, MemoryError):
        raise
    except (Exception, pl.exceptions.PanicException) as error:
        cause = str(error).strip().partition("\n")[0].rstrip(".")
        raise UsageError(f"The DataFrame cannot be stored: {cause}.") from None


def _storable(column: pl.Expr, name: str, kind: pl.DataType) -> pl.Expr:
    if kind == pl.Object:
        raise UsageError(f'The column "{name}" holds Python objects. Make text or numbers of them.')
    if isinstance(kind, pl.Datetime) and kind.time_zone not in (None, "UTC"):
        # A Parquet file's times are read as UTC, which would lose the local time and day.
        return column.dt.to_string(WITH_OFFSET)
    return column.cast(pl.Decimal(38, 0)) if kind in (pl.Int128, pl.UInt128) else column


def _of(frame: Any) -> pl.LazyFrame:
    """An index is kept where it has a name, or is more than the rows' numbers."""
    index, names = frame.index, [_name(label) for label in frame.columns]
    columns = [(name, frame.iloc[:, at]) for at, name in enumerate(names)]
    for level, label in reversed(list(enumerate(index.names))):
        values = index.get_level_values(level).to_series()
        name = _name(label) if label is not None else f"index_{level}" if level else "index"
        is_repeated = any(n == name and values.array.equals(c.array) for n, c in columns)
        if (label is not None or values.dtype.kind not in "iu") and not is_repeated:
            columns.insert(0, (name, values))
    taken = [name for name, _ in columns]
    if twice := next((name for name in taken if taken.count(name) > 1), None):
        raise UsageError(
            f'The DataFrame has two columns, or an index, named "{twice}". Rename one.'
        )
    return pl.LazyFrame({name: _series(name, values) for name, values in columns})


def _name(label: object) -> str:
    """Tiers of headers make one name."""
    return " ".join(filter(None, map(str, label))) if isinstance(label, tuple) else str(label)


def _series(name: str, values: Any) -> pl.Series:
    import pandas
    import pyarrow as pa

    if isinstance(values.dtype, pandas.CategoricalDtype | pandas.SparseDtype):
        values = pandas.Series(list(values))
    if isinstance(values.dtype, pandas.PeriodDtype | pandas.IntervalDtype):
        return _as_text(values)
    zone = getattr(values.dtype, "tz", None)
    is_zoned = values.dtype == object and any(getattr(each, "tzinfo", None) for each in values)
    if is_zoned or (zone and str(zone) not in available_timezones()):
        # Each keeps its own offset, and polars knows no zone that is an offset alone.
        return _as_text(values)
    try:
        array = pa.array(values, from_pandas=True)
    except (pa.ArrowException, OverflowError, TypeError):
        # Cells of several types, as a spreadsheet has them. The whole column then decides.
        if odd := next((type(each) for each in values if _is_opaque(each)), None):
            raise UsageError(
                f'The column "{name}" holds {odd.__name__} objects. Make text or numbers of them.'
            ) from None
        return _as_text(values)
    return _as_text(values) if isinstance(array.type, pa.BaseExtensionType) else pl.Series(array)


def _is_opaque(value: object) -> bool:
    """Its text would be its address in memory."""
    return type(value).__str__ is object.__str__ and " at 0x" in repr(value)


def _as_text(values: Any) -> pl.Series:
    cells = zip(values, values.isna(), strict=True)
    return pl.Series([None if gone else _text(cell) for cell, gone in cells], dtype=pl.String)


def _text(cell: Any) -> str:
    if isinstance(cell, dict | list):
        return json.dumps(cell, default=str, ensure_ascii=False)
    return str(cell.isoformat() if hasattr(cell, "isoformat") else cell)
