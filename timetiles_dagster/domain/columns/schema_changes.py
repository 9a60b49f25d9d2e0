"""How a file's columns differ from the dataset's, and what each policy makes of that."""

from collections.abc import Collection, Iterator, Mapping
from typing import Literal, NamedTuple

from timetiles_dagster.domain.columns.column_type import NUMERIC, ColumnType
from timetiles_dagster.domain.columns.profile import ColumnProfile, Profile
from timetiles_dagster.domain.columns.schema import Schema, SchemaColumn
from timetiles_dagster.domain.columns.schema_renames import known_spellings, likely_renames
from timetiles_dagster.domain.reading import Reading

Kind = Literal["addition", "stray_values", "breaking"]
Action = Literal["accept", "reject_rows", "ask"]

POLICIES: dict[str, dict[Kind, Action]] = {
    "flexible": {"addition": "accept", "stray_values": "accept", "breaking": "accept"},
    "additive": {"addition": "accept", "stray_values": "reject_rows", "breaking": "ask"},
    "locked": {"addition": "ask", "stray_values": "reject_rows", "breaking": "ask"},
    "strict": {"addition": "ask", "stray_values": "ask", "breaking": "ask"},
}
_UNQUOTED = (ColumnType.INTEGER, ColumnType.NUMBER, ColumnType.BOOLEAN)
FEW_VALUES = 5
FEW_SHARE = 0.1
SUCH_AS = " (such as "


class Change(NamedTuple):
    kind: Kind
    text: str


class SchemaFit(NamedTuple):
    profile: Profile
    """The file's columns under the dataset's names."""
    types: dict[str, ColumnType]
    """The types that the dataset imposes on them, once the changes are accepted."""
    renames: dict[str, str]
    """The file's name and the dataset's, where they differ in more than letter case."""
    suggested: dict[str, str]
    """The renames among those that nobody has accepted yet."""
    changes: list[Change]


def fit_schema(
    profile: Profile,
    known: Schema | None,
    policy: str,
    renames: Mapping[str, str],
    set_by_user: Collection[str],
    *,
    suggest_renames: bool,
) -> SchemaFit:
    if known is None or not profile.rows:
        return SchemaFit(profile, {}, {}, {}, [])
    spellings = known_spellings([column.name for column in profile.columns], known, renames)
    profile = _renamed(profile, spellings)
    by_place = not profile.keys_are_optional
    likely = likely_renames(profile.columns, known, by_place=by_place) if suggest_renames else {}
    decided = {name.casefold() for name in renames}
    suggested = {new: old for new, old in likely.items() if new.casefold() not in decided}
    profile = _renamed(profile, suggested)

    changes = [
        Change("breaking", f'"{new}" looks like a new name for "{old}"')
        for new, old in suggested.items()
    ]
    changes += _lost_and_new(profile, known)
    known_types = {column.name: column.type for column in known.columns}
    exempt = {name.casefold() for name in set_by_user}
    exempt |= {column.name.casefold() for column in profile.columns if column.cast_to}
    types = {}
    for column in profile.columns:
        if (was := known_types.get(column.name)) and column.name.casefold() not in exempt:
            is_event_date = column.name in known.roles.get("occurred_at", [])
            types[column.name], found = _fit_type(column, was, POLICIES[policy], is_event_date)
            changes += found
    mapped = {new: old for new, old in spellings.items() if new.casefold() != old.casefold()}
    return SchemaFit(profile, types, mapped | suggested, suggested, changes)


def next_schema(
    known: Schema | None, fit: SchemaFit, reading: Reading, kept_roles: Mapping[str, list[str]]
) -> Schema | None:
    """The dataset's schema once this table has landed."""
    if not fit.profile.rows:
        return known
    before = {column.name: column for column in known.columns} if known else {}
    empty = {column.name for column in fit.profile.columns if column.type is None}
    columns = dict(before) if fit.profile.keys_are_optional else {}
    if fit.profile.keys_are_optional:
        filled = {c.name for c in fit.profile.columns_and_paths if c.type}
        with_roles = {name for names in (known.roles if known else {}).values() for name in names}
        empty |= with_roles - filled
    for column in reading.columns:
        old = before.get(column.name) or SchemaColumn(name=column.name, type=None)
        new_names = {new for new, name in fit.renames.items() if name == column.name}
        columns[column.name] = SchemaColumn(
            name=column.name,
            type=old.type if column.name in empty else column.type,
            other_names=sorted({*old.other_names, *new_names}),
        )
    # A role outlives a day on which its column is empty, and the order of columns is no change.
    dormant = {
        role: names
        for role, names in (known.roles if known else {}).items()
        if empty.issuperset(names)
    }
    in_order = [columns[name] for name in {**before, **columns} if name in columns]
    return Schema(columns=in_order, roles={**dormant, **reading.roles, **kept_roles})


def _renamed(profile: Profile, names: Mapping[str, str]) -> Profile:
    columns = [
        column.model_copy(update={"name": names.get(column.name, column.name)})
        for column in profile.columns
    ]
    return profile.model_copy(update={"columns": columns})


def _lost_and_new(profile: Profile, known: Schema) -> Iterator[Change]:
    present, expected = {column.name for column in profile.columns}, set(known.names)
    for name in known.names:
        if name not in present and not profile.keys_are_optional:
            yield Change("breaking", f'"{name}" is gone')
    for column in profile.columns:
        if column.name not in expected:
            yield Change("addition", f'"{column.name}" is new{_such_as(column)}')


def _fit_type(
    column: ColumnProfile, was: ColumnType, policy: Mapping[Kind, Action], is_event_date: bool
) -> tuple[ColumnType, list[Change]]:
    if column.type in (None, was) or was in (ColumnType.TEXT, ColumnType.MIXED):
        return was, []
    assert column.type is not None
    name, examples = f'"{column.name}"', _such_as(column)
    if was is ColumnType.JSON:
        if column.has_nested:
            return ColumnType.MIXED, [Change("addition", f"{name} is not always nested{examples}")]
        return column.type, [Change("breaking", f"{name} was {was}, now {column.type}{examples}")]
    if not column.misfits[was]:
        if was in _UNQUOTED and column.literals and column.literals.total < column.given:
            return ColumnType.MIXED, [Change("addition", f"{name} has values in quotes{examples}")]
        return was, []
    if is_event_date and was is ColumnType.DATE:
        # An unreadable date rejects its row under every policy.
        return was, []
    if column.digit_codes and was in NUMERIC:
        return ColumnType.TEXT, [Change("addition", f"{name} holds codes, not numbers{examples}")]
    changes = []
    if was is ColumnType.INTEGER and column.misfits[ColumnType.NUMBER] < column.misfits[was]:
        was = ColumnType.NUMBER
        changes.append(Change("addition", f"{name} now has decimals{examples}"))
    if not (strays := column.misfits[was]):
        return was, changes
    if strays > max(FEW_VALUES, FEW_SHARE * column.values) or 2 * strays > column.values:
        return column.type, [Change("breaking", f"{name} was {was}, now {column.type}{examples}")]
    changes.append(Change("stray_values", f"{name} has {strays} that are no {was}{examples}"))
    if policy["stray_values"] == "reject_rows":
        return was, changes
    return (ColumnType.MIXED if column.type is ColumnType.MIXED else ColumnType.TEXT), changes


def _such_as(column: ColumnProfile) -> str:
    return f"{SUCH_AS}{', '.join(column.samples[:3])})" if column.samples else ""
