"""Match a file's column names to those that the dataset knows."""

from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher

from timetiles_dagster.domain.columns.column_type import ColumnType
from timetiles_dagster.domain.columns.profile import ColumnProfile
from timetiles_dagster.domain.columns.schema import Schema, SchemaColumn

LEAST_SIMILARITY = 0.7


def known_spellings(
    names: Sequence[str], known: Schema, renames: Mapping[str, str]
) -> dict[str, str]:
    """The dataset's name for each column that has another letter case or an accepted new name."""
    by_folded = {name.casefold(): name for name in known.names}
    others = {name.casefold(): col.name for col in known.columns for name in col.other_names}
    stated = {new.casefold(): by_folded.get(old.casefold()) for new, old in renames.items()}
    free = set(known.names) - set(names)
    spellings: dict[str, str] = {}
    for source in (by_folded, others | stated):
        for name in names:
            target = source.get(name.casefold())
            if target in free and name not in known.names and name not in spellings:
                free.remove(target)
                spellings[name] = target
    return spellings


def likely_renames(
    columns: Sequence[ColumnProfile], known: Schema, *, by_place: bool
) -> dict[str, str]:
    """New columns that are named much like a lost one of their type, or stand where it stood."""
    names = [column.name for column in columns]
    lost = [(at, column) for at, column in enumerate(known.columns) if column.name not in names]
    new = [(at, column) for at, column in enumerate(columns) if column.name not in known.names]
    if len(lost) * len(new) > 10_000:
        return {}
    scored = [
        (_similarity(old.name, column.name), was_at == at, column.name, old.name)
        for was_at, old in lost
        for at, column in new
        if _could_hold(old, column)
    ]
    only_change = by_place and len(lost) == len(new) == 1
    found: dict[str, str] = {}
    for similarity, same_place, name, old_name in sorted(scored, reverse=True):
        likely = similarity >= LEAST_SIMILARITY or (same_place and only_change)
        if likely and name not in found and old_name not in found.values():
            found[name] = old_name
    return found


def _could_hold(old: SchemaColumn, column: ColumnProfile) -> bool:
    kinds = {old.type, column.type}
    return None in kinds or len(kinds) == 1 or kinds == {ColumnType.INTEGER, ColumnType.NUMBER}


def _similarity(one: str, other: str) -> float:
    one, other = one.casefold(), other.casefold()
    contained = min(len(one), len(other)) > 2 and (one in other or other in one)
    return max(SequenceMatcher(None, one, other).ratio(), LEAST_SIMILARITY * contained)
