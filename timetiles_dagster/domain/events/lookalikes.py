"""Pair new rows with stored events that they equal but for columns which tell of the export.

Such columns are found by their values: they came, went or were filled, or hold a stamp or a row
counter. Any other difference makes another event.
"""

from collections.abc import Collection, Iterator
from enum import Enum, auto
from typing import NamedTuple

import msgspec
import polars as pl

from timetiles_dagster.domain.arrivals.receipts import RECEIPT_ID
from timetiles_dagster.domain.columns.column_type import ColumnType
from timetiles_dagster.domain.events.on_change import OnChange
from timetiles_dagster.domain.files.json_cells import decode_floats_as_text
from timetiles_dagster.domain.files.table import ROW
from timetiles_dagster.domain.reading import Reading
from timetiles_dagster.domain.values.cells import blank
from timetiles_dagster.domain.values.plain_text import plain_text

MOST_ALIKE = 30
"""More rows than this that agree in all their fixed columns are not worth pairing."""
_STAMP = r"^(?:1[5-9]\d{8}(?:\d{3})*(?:\.\d+)?|20\d\d-?[01]\d-?[0-3]\d(?:[T _-]?\d\d[\d:.+Z-]*)?)$"
_NUMBER = r"^(-?\d+(?:\.\d*[1-9])?)\.?0*$"
_FILLED_GAP = 0.1
_ENOUGH_NAMES = 10


class Kind(Enum):
    """How a column may differ between two exports of one event."""

    FIXED = auto()
    FILLED = auto()
    """Only in being empty on one side."""
    STAMP = auto()
    COUNTER = auto()
    LABEL = auto()
    """One value for the whole file, such as the name of a batch."""
    EXCUSED = auto()
    """In any way, and that is no news."""


class Sample:
    """Some rows or events, with the cells of their `data` as text that no format changes."""

    def __init__(self, rows: pl.DataFrame) -> None:
        self.rows = rows
        records = list(map(decode_floats_as_text, rows["data"]))
        self.names = list(dict.fromkeys(name for record in records for name in record))
        self._cells = {
            name: _comparable([record.get(name) for record in records]) for name in self.names
        }

    def __getitem__(self, name: str) -> pl.Series:
        return self._cells[name] if name in self._cells else blank(self.rows.height)


class Difference(NamedTuple):
    column: str
    kind: Kind
    in_words: str
    on_change: OnChange


class Lookalikes(NamedTuple):
    rows: list[int]
    """The numbers of the new rows that have one."""
    differences: list[Difference]
    stable: list[str]
    """The columns that are filled and equal in every pair."""


def column_kinds(
    spread: Sample, new: Sample, stored: Sample, reading: Reading, excused: Collection[str]
) -> dict[str, Kind]:
    """How each column may differ. `spread` is drawn from all rows, and `excused` is lower case."""
    types = {column.name: column.type for column in reading.columns}
    start = {*reading.roles.get("occurred_at", []), *reading.roles.get("timezone", [])}
    with_roles = [RECEIPT_ID, *(name for names in reading.roles.values() for name in names)]
    texts = (name for name in types if types[name] is ColumnType.TEXT and name not in start)
    # Two gauges that both read zero all week also differ in one label alone.
    enough = max(2, min(_ENOUGH_NAMES, spread.rows.height // 2))
    has_names = any(spread[name].n_unique() >= enough for name in texts)

    def kind_of(name: str) -> Kind:
        now, before = new[name], stored[name]
        # Only rows of one time are paired, however each file spells it.
        if name in start or name.casefold() in excused:
            return Kind.EXCUSED
        if not any(f"{each}.".startswith(f"{name}.") for each in with_roles):
            if types.get(name) is ColumnType.DATE or _are_stamps(now if now.count() else before):
                return Kind.STAMP
            if types.get(name) is ColumnType.INTEGER and _is_counter(name, spread, stored):
                return Kind.COUNTER
            if has_names and _is_label(name, spread, stored):
                return Kind.LABEL
        gap = abs(now.count() / len(now) - before.count() / len(before))
        return Kind.FILLED if gap >= _FILLED_GAP or not now.count() * before.count() else Kind.FIXED

    return {name: kind_of(name) for name in dict.fromkeys([*types, *stored.names])}


def find_lookalikes(new: Sample, stored: Sample, kinds: dict[str, Kind]) -> Lookalikes:
    fixed = [name for name, kind in kinds.items() if kind is Kind.FIXED]
    pairs = _keyed(new, fixed, "new").join(_keyed(stored, fixed, "old"), "key")
    pairs = pairs.with_columns(stored.rows["job_id"].gather(pairs["old"]))

    def cells(name: str) -> tuple[pl.Series, pl.Series]:
        return new[name].gather(pairs["new"]), stored[name].gather(pairs["old"])

    pairs = pairs.with_columns(agrees=False, differs=False)
    for name in (name for name, kind in kinds.items() if kind is not Kind.EXCUSED):
        now, before = cells(name)
        is_equal, is_telling = now == before, kinds[name] in (Kind.FIXED, Kind.FILLED)
        pairs = pairs.with_columns(
            agrees=pairs["agrees"] | is_equal.fill_null(False),
            differs=pairs["differs"] | now.ne_missing(before),
        ).filter(is_equal.fill_null(True) | (not is_telling))
    pairs = pairs.filter("agrees", "differs")
    pairs = pairs.filter(pl.col("job_id") == pl.col("job_id").max().over("new"))
    # An export repeats each row as often as before. Three sales of tea are not one of them again.
    pairs = pairs.filter(pl.len().over("new") == pl.len().over("old"))
    compared = {name: cells(name) for name, kind in kinds.items() if kind is not Kind.EXCUSED}
    return Lookalikes(
        rows=new.rows[ROW].gather(pairs["new"].unique()).sort().to_list(),
        differences=list(_differences(compared, kinds)),
        stable=[name for name, (a, b) in compared.items() if (a == b).fill_null(False).all()],
    )


def _differences(
    compared: dict[str, tuple[pl.Series, pl.Series]], kinds: dict[str, Kind]
) -> Iterator[Difference]:
    """The columns that differ in the pairs. Only what is plainly about the export is ignored."""
    for name, (now, before) in compared.items():
        kind, changed = kinds[name], (now != before).sum()
        # Rows that are alike are paired each with each, which mixes up cells that stayed.
        if now.equals(before) or (kind is not Kind.COUNTER and now.sort().equals(before.sort())):
            continue
        if not changed:
            words = "new or newly filled" if now.count() >= before.count() else "gone or emptied"
            values = (now if now.count() else before).drop_nulls()
            is_noise = kind is Kind.COUNTER or (kind is Kind.STAMP and _are_of_one_day(values))
        elif kind is Kind.COUNTER:
            words, is_noise = "a row counter", True
        else:
            value = now.drop_nulls()[0]
            words = f"now {value[:40]}" if now.n_unique() == 1 else f"now such as {value[:40]}"
            is_coded = any(map(str.isdigit, value)) and not now.str.contains(_NUMBER).all()
            is_noise = changed == len(now) and (kind is Kind.STAMP or is_coded)
        yield Difference(name, kind, words, "ignore" if is_noise else "update")


def _keyed(sample: Sample, fixed: list[str], index: str) -> pl.DataFrame:
    cells = {str(place): sample[name] for place, name in enumerate(fixed)}
    keys = pl.DataFrame({"at": sample.rows["occurred_at"], **cells}).hash_rows()
    return keys.to_frame("key").with_row_index(index).filter(pl.len().over("key") <= MOST_ALIKE)


def _are_stamps(cells: pl.Series) -> bool:
    return bool(cells.count()) and cells.str.contains(_STAMP).all()


def _are_of_one_day(stamps: pl.Series) -> bool:
    """Whether they begin alike. The first five digits of a count of seconds last 28 hours."""
    return stamps.str.extract(r"^(1\d{4}|.{10}|.+)").n_unique() == 1


def _is_counter(name: str, spread: Sample, stored: Sample) -> bool:
    """Whether the column numbers rows. One that goes on where the stored events stop does not."""
    now, before = (each[name].cast(pl.Float64, strict=False) for each in (spread, stored))
    if now.has_nulls() or (before.count() and (before < now.min()).all()):
        return False
    return any(
        (now + step * spread.rows[ROW]).n_unique() == 1
        and _is_one_a_sheet(before + step * stored.rows[ROW], stored)
        for step in (-1, 1)
    )


def _is_label(name: str, spread: Sample, stored: Sample) -> bool:
    now = spread[name]
    return now.n_unique() == 1 and not now.has_nulls() and _is_one_a_sheet(stored[name], stored)


def _is_one_a_sheet(cells: pl.Series, stored: Sample) -> bool:
    sheets = stored.rows["job_id"]
    return pl.DataFrame({"sheet": sheets, "cell": cells}).n_unique() == sheets.n_unique()


def _comparable(values: list[object]) -> pl.Series:
    texts = [
        value
        if value is None or isinstance(value, str)
        else msgspec.json.encode(value, order="sorted").decode()
        for value in values
    ]
    cells = plain_text(pl.Series(texts, dtype=pl.String).str.strip_chars())
    return cells.str.replace(_NUMBER, "$1").replace("", None)
