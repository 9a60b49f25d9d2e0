"""What every search for a role starts from, and where it leaves its notes and questions."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cached_property
from itertools import takewhile

import polars as pl

from timetiles_dagster.domain.columns.profile import ColumnProfile
from timetiles_dagster.domain.files.reading_options import ReadingOptions
from timetiles_dagster.domain.files.table import Table, column_named, sound_rows
from timetiles_dagster.domain.place import Atlas
from timetiles_dagster.domain.question import Question

Columns = list[ColumnProfile]

_SAMPLE_ROWS = 200
_OF_MOMENTS = ("occurred_at", "ended_at")
_OF_LOOSE_PARTS = ("title", "place")


@dataclass
class Context:
    columns: Columns
    options: ReadingOptions
    known_roles: Mapping[str, list[str]]
    atlas: Atlas
    keys_are_optional: bool = False
    table: Table | None = None
    expects_absences: bool = False
    roles: dict[str, list[str]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    sampled_days: dict[Hashable, pl.Series] = field(default_factory=dict)

    @cached_property
    def sample(self) -> pl.DataFrame:
        """Some whole rows, for what shows only from cell to cell."""
        rows = next(map(sound_rows, self.table.batches()), None) if self.table else None
        if rows is None:
            return pl.DataFrame(schema=dict.fromkeys(fields(self.columns), pl.String))
        return rows.gather_every(rows.height // _SAMPLE_ROWS + 1)

    def distance(self, left: ColumnProfile, right: ColumnProfile) -> int:
        """1 if `right` is the next column."""
        order = fields(self.columns)
        return order.index(right.field) - order.index(left.field)

    def set_by_user(self, role: str) -> Columns | None:
        """None if the role is left to be found. Empty if it is off, or its column is missing."""
        names: list[str] | None = getattr(self.options.roles, role)
        if names is None:
            return None
        found = [column_named(self.columns, name) for name in names]
        lacking = [name for name, column in zip(names, found, strict=True) if column is None]
        if not lacking:
            return [column for column in found if column]
        if unknown := [name for name in lacking if not self.is_absent_key(name, role)]:
            self.questions.append(self._missing(role, unknown[0]))
            return []
        self.note_absent(lacking[0], role)
        if role in _OF_LOOSE_PARTS:
            return [column for column in found if column]
        # A day stands without its time, but no degrees without their hemisphere.
        in_order = (column_named(self.columns, name) for name in self.known_roles[role])
        whole = takewhile(bool, in_order) if role in _OF_MOMENTS else ()
        return [column for column in whole if column and column in found]

    def is_absent_key(self, name: str, role: str) -> bool:
        """In JSON, a key that had a role in earlier files may be absent, like an empty column."""
        had_role = name.casefold() in map(str.casefold, self.known_roles.get(role, []))
        return self.keys_are_optional and had_role and not column_named(self.columns, name)

    def note_absent(self, name: str, role: str) -> None:
        if not self.expects_absences:
            self.notes.append(f'No record has the key "{name}", which had the role {role} so far.')

    def known(self, role: str) -> Columns:
        """The columns that had the role in earlier files, as far as this one has them."""
        return [
            column
            for name in self.known_roles.get(role, [])
            if (column := column_named(self.columns, name))
        ]

    def assign(self, role: str, columns: Columns) -> None:
        if columns:
            self.roles[role] = [column.name for column in columns]

    def free(self) -> Columns:
        """The columns that have no role so far."""
        taken = {name for names in self.roles.values() for name in names}
        return [column for column in self.columns if column.name not in taken]

    def _missing(self, role: str, name: str) -> Question:
        names = [column.name for column in self.columns]
        nearest = get_close_matches(name, names, cutoff=0.5)
        return Question(
            reason="missing_column",
            text=f'The setting roles.{role} names the column "{name}", which this table lacks. '
            f"Its columns are {listed(self.columns)}.",
            answers=[f"roles.{role}={other}" for other in [*nearest, "none"]],
        )


def listed(columns: Iterable[ColumnProfile], most: int = 12) -> str:
    names = [f'"{column.name}"' for column in columns]
    more = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more


def fields(columns: Iterable[ColumnProfile]) -> list[str]:
    return [column.field for column in columns]
