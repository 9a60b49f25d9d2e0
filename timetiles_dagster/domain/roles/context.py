"""What every search for a role starts from, and where it leaves its notes and questions."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cached_property
from itertools import takewhile

import polars as pl

from timetiles_dagster.domain.assignment import assignment
from timetiles_dagster.domain.columns.profile import ColumnProfile
from timetiles_dagster.domain.files.reading_options import ReadingOptions
from timetiles_dagster.domain.files.table import Table, column_named, sound_rows
from timetiles_dagster.domain.place import Atlas
from timetiles_dagster.domain.question import MISSING_COLUMN, Question
from timetiles_dagster.domain.values.cells import quote

Columns = list[ColumnProfile]

MOST_OFFERED = 4
"""Columns that a question offers for one purpose."""
_IN_A_WORD = {"occurred_at": "date", "ended_at": "end", "timezone": "time zone"}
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

    def date_choices(self, *unfit: ColumnProfile) -> dict[str, str]:
        """Each other column that could date the events, and then none."""
        dated = [each for each in self.columns if each.dates.readable_if_named]
        dated.sort(key=lambda each: -each.dates.readable_if_named)
        others = [[each] for each in dated if each not in unfit]
        return role_choices("occurred_at", [*others[:MOST_OFFERED], []])

    def _missing(self, role: str, name: str) -> Question:
        named = getattr(self.options.roles, role)
        others = {each.name: each for each in self.columns if each.name not in named}
        nearest = [others[each] for each in get_close_matches(name, others, MOST_OFFERED, 0.5)]
        if not nearest and role in _OF_MOMENTS:
            nearest = [each for each in others.values() if each.dates.readable][:MOST_OFFERED]
        in_its_place = [
            list(
                filter(None, (near if n == name else column_named(self.columns, n) for n in named))
            )
            for near in nearest
        ]
        choices = role_choices(role, [*in_its_place, []])
        if name in self.known_roles.get(role, []):
            choices = rename_choices(name, [each.name for each in nearest]) | choices
        return Question(
            reason=MISSING_COLUMN,
            text=f'The setting roles.{role} names the column "{name}", which this table lacks. '
            f"Its columns are {listed(self.columns)}.",
            choices=choices,
        )


def role_choices(role: str, candidates: Iterable[Columns]) -> dict[str, str]:
    """Answers that give the role to each candidate. One with no columns switches it off."""
    return {
        assignment(["roles", role], [each.name for each in columns]): (
            f"Take {listed(columns)} ({quote(columns[0].samples[:1]) or 'empty'})"
            if columns
            else f"Load it with no {_IN_A_WORD.get(role, role)}"
        )
        for columns in candidates
    }


def rename_choices(old: str, names: Iterable[str]) -> dict[str, str]:
    return {assignment(["renames", new], old): f'"{old}" is now called "{new}"' for new in names}


def listed(columns: Iterable[ColumnProfile], most: int = 12) -> str:
    names = [f'"{column.name}"' for column in columns]
    more = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more


def fields(columns: Iterable[ColumnProfile]) -> list[str]:
    return [column.field for column in columns]
