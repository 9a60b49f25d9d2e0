"""Typed values become batches of text cells, each flagged if it is not a string."""

from collections.abc import Sequence
from functools import partial
from itertools import chain, repeat

import polars as pl

from timetiles_dagster.domain.files.file_options import Limits
from timetiles_dagster.domain.files.json_cells import Record, decode_record
from timetiles_dagster.domain.files.limits import check_limit, past_limit
from timetiles_dagster.domain.files.table import (
    FAULT,
    ROW,
    BatchSink,
    Column,
    Layout,
    Origin,
    literal_field,
)
from timetiles_dagster.domain.values.cells import blank, flags, map_distinct, patch
from timetiles_dagster.domain.values.nested import is_nested
from timetiles_dagster.readers.typed.geometry import Points, are_geometries
from timetiles_dagster.readers.typed.json_texts import (
    compact,
    decode_list,
    deepest,
    signed_exponents,
    unquoted,
)
from timetiles_dagster.readers.typed.repeated_keys import RepeatedKey

OWN_CRS = "\0crs"
"""The key under which a record says, as a JSON string, which system its geometries are in."""
DEEPEST_PATH = 5
MOST_PATHS = 300
_NESTED_ALLOWANCE = 50
"""Times `cell_characters`, for a nested value such as the outline of a country."""
_LIST_OF_PLACES = r'(?s)^\[\s*\{.*"(?:lat|latitude|coordinates)"\s*:'
_DATED = r'"(?:date|time)"\s*:'
_LONGEST_ESCAPE = len(r"\ud83d\ude00")


class Writer:
    """Columns are added to the open batch, which `flush` hands on."""

    def __init__(self, limits: Limits, sink: BatchSink) -> None:
        self.notes: dict[str, None] = {}
        """Each once, in order."""
        self.rows = 0
        """Empty records included, which keep their number but are no rows."""
        self._empty = 0
        self._limits, self._sink = limits, sink
        self._columns: dict[tuple[str, ...], Column] = {}
        self._paths = 0
        self._batch: dict[str, pl.Series] = {}
        self._points = Points(self.note)

    @property
    def has_columns(self) -> bool:
        return bool(self._columns)

    def declare_projection(self, crs: str) -> None:
        """From here on, geometries are in this system: a code, a WKT or a name."""
        self._points.crs = crs

    def note(self, text: str) -> None:
        self.notes[text] = None

    def add_records(self, records: Sequence[Record], parent: tuple[str, ...] = ()) -> None:
        keys = dict.fromkeys(chain.from_iterable(records))
        if OWN_CRS in keys:
            del keys[OWN_CRS]
            own = [bytes(record.get(OWN_CRS, b'""')).decode() for record in records]
            self._points.own_crs = unquoted(pl.Series(own))
        if not parent:
            check_limit(self._limits, "columns", len(keys))
        for key in keys:
            if isinstance(key, RepeatedKey):
                self.note(
                    f'A record has the key "{key.written}" twice. Its last value keeps '
                    f'that name, and the earlier one is in "{key}".'
                )
            if self._has_room((*parent, key)):
                # No JSON text holds a NUL, and one join is far quicker than a string a cell.
                joined = b"\0".join(map(dict.get, records, repeat(key), repeat(b"")))
                self._refuse_long_values(joined)
                texts = pl.Series([joined]).cast(pl.String).str.split("\0").explode()
                self.add_json((*parent, key), texts)

    def add_json(self, path: tuple[str, ...], texts: pl.Series) -> None:
        """Add a column of JSON values. A text is empty where a record lacks the key."""
        is_null = texts == "null"
        texts = texts.set(is_null | (texts == ""), None)
        is_string = texts.str.starts_with('"')
        nested = is_nested(texts)
        self._check_nesting(texts.filter(nested), len(path))
        cells = patch(texts, is_string, texts, unquoted)
        cells = patch(cells, nested & texts.str.contains("\n", literal=True), texts, compact)
        is_number = ~is_string & ~nested
        self.add_cells(path, patch(cells, is_number, texts, signed_exponents), is_null | ~is_string)
        if nested.any() and len(path) < DEEPEST_PATH:
            objects = cells.zip_with(texts.str.starts_with("{"), blank(len(cells)))
            firsts = partial(map_distinct, change=partial(self._first_place, path))
            objects = patch(objects, nested & cells.str.contains(_LIST_OF_PLACES), cells, firsts)
            if objects.count():
                self._add_members(path, objects)

    def add_cells(self, path: tuple[str, ...], cells: pl.Series, literal: pl.Series) -> None:
        if path not in self._columns:
            self._columns[path] = Column(
                name=".".join(path),
                field=f"c{len(self._columns)}",
                origin=Origin.TYPED,
                is_path=len(path) > 1,
                is_repeat=isinstance(path[-1], RepeatedKey),
            )
            self._paths += len(path) > 1
            check_limit(self._limits, "columns", len(self._columns) - self._paths)
        # The outline of a country is one cell, and no runaway text.
        lengths = cells.filter(~literal).str.len_chars()
        check_limit(self._limits, "cell_characters", lengths.cast(pl.Int64).max() or 0)  # type: ignore[arg-type]
        field = self._columns[path].field
        self._batch[field] = cells.set(cells.str.contains(r"^\s*$").fill_null(False), None)
        self._batch[literal_field(field)] = literal

    def flush(
        self, height: int, faults: pl.Series | None = None, empty: Sequence[int] = ()
    ) -> None:
        """Hand the batch on. The records at `empty` have no key, and count only with a fault."""
        check_limit(self._limits, "rows", self.rows + height)
        rows = pl.int_range(self.rows + 1, self.rows + height + 1, eager=True)
        faults = blank(height) if faults is None else faults
        batch = pl.DataFrame({ROW: rows, FAULT: faults, **self._batch})
        if empty:
            batch = batch.remove(pl.int_range(height).is_in(empty), pl.col(FAULT).is_null())
        if batch.height or not empty:
            self._sink.add(batch)
        self._empty += height - batch.height
        self.rows += height
        self._batch, self._points.own_crs = {}, None

    def layout(self, *, keys_are_optional: bool, features: bool = False) -> Layout:
        # A key that is spelt "a.b" goes before the path to b in a.
        named: dict[str, Column] = {}
        for column in sorted(self._columns.values(), key=lambda column: column.is_path):
            named.setdefault(column.name, column)
        return Layout(
            columns=list(named.values()),
            rows=self.rows - self._empty,
            notes=list(self.notes),
            keys_are_optional=keys_are_optional,
            of_features=features,
        )

    def _first_place(self, path: tuple[str, ...], places: str) -> str:
        first, *others = decode_list(places)
        if others:
            self.note(
                f'Where "{".".join(path)}" lists several places, only the first can have a role.'
            )
        return bytes(first).decode()

    def _add_members(self, path: tuple[str, ...], objects: pl.Series) -> None:
        is_geometry = are_geometries(objects)
        if is_geometry.any():
            nothing = blank(len(objects))
            geometries = objects.zip_with(is_geometry, nothing)
            points = self._points.on(geometries)
            self.add_cells((*path, "point"), points, flags(len(points)))
            objects = nothing.zip_with(is_geometry & ~objects.str.contains(_DATED), objects)
        self.add_records(list(map(decode_record, objects.fill_null("{}").to_list())), path)

    def _has_room(self, path: tuple[str, ...]) -> bool:
        if len(path) == 1 or path in self._columns or self._paths < MOST_PATHS:
            return True
        self.note(f"Only the first {MOST_PATHS} nested keys can have a role. All are kept.")
        return False

    def _refuse_long_values(self, joined: bytes) -> None:
        """Refuse values that are far too long, before counting their characters copies them."""
        most = _LONGEST_ESCAPE * self._limits.cell_characters + len('""')
        most_nested = _NESTED_ALLOWANCE * self._limits.cell_characters
        if len(joined) > most or joined.count(b"{") > self._limits.cell_characters:
            for text in joined.split(b"\0"):
                if len(text) > (most if text.startswith(b'"') else most_nested):
                    finding = f"A cell has {len(text):,} bytes"
                    raise past_limit(self._limits, "cell_characters", finding)
                if (objects := text.count(b"{")) > self._limits.cell_characters:
                    finding = f"A cell has {objects:,} objects"
                    raise past_limit(self._limits, "cell_characters", finding)

    def _check_nesting(self, nested: pl.Series, above: int) -> None:
        suspects = nested.filter(nested.str.count_matches(r"[\[{]") + above > self._limits.nesting)
        check_limit(self._limits, "nesting", above + deepest(suspects))
