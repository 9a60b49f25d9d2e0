"""Why a sheet's rows cannot be identified as the settings say."""

from collections.abc import Collection
from difflib import get_close_matches

from timetiles_dagster.domain.assignment import assignment
from timetiles_dagster.domain.columns.column_type import ColumnType
from timetiles_dagster.domain.columns.profile import ColumnProfile, Profile
from timetiles_dagster.domain.events.rows import RANKED_TYPES, Identity
from timetiles_dagster.domain.files.table import column_named
from timetiles_dagster.domain.question import MISSING_COLUMN, UNORDERED_COLUMN, Question
from timetiles_dagster.domain.reading import Reading
from timetiles_dagster.domain.roles.context import MOST_OFFERED, listed, rename_choices


def identity_question(
    reading: Reading, identity: Identity, profile: Profile, known: Collection[str]
) -> Question | None:
    """`known` are the names of the dataset's columns so far."""
    if not profile.rows:
        return None
    wanted = [("id", name) for name in identity.id_columns]
    wanted += [("newest_by", identity.newest_by)] if identity.newest_by else []
    for setting, name in wanted:
        column = column_named(reading.columns_and_paths, name)
        if column is None:
            return _missing(setting, name, profile, known)
        values = column_named(profile.columns_and_paths, name)
        if setting == "newest_by" and column.type not in RANKED_TYPES and values and values.type:
            return _unordered(values)
    return None


def _missing(setting: str, name: str, profile: Profile, known: Collection[str]) -> Question:
    new = [column.name for column in profile.columns if column.name not in known]
    # Only a column that the dataset has can be given another's values.
    was_there = name.casefold() in map(str.casefold, known)
    nearest = get_close_matches(name, new, MOST_OFFERED, 0) if was_there else []
    return Question(
        reason=MISSING_COLUMN,
        text=f'`{setting}` names the column "{name}", but the columns are '
        f"{listed(profile.columns_and_paths, 30)}. If the setting is wrong, correct it in "
        "timetiles.yaml.",
        choices=rename_choices(name, nearest),
    )


def _unordered(column: ColumnProfile) -> Question:
    return Question(
        reason=UNORDERED_COLUMN,
        text=f'`newest_by` names "{column.name}", which holds neither dates nor numbers alone.',
        choices={
            assignment(["columns", column.name, "type"], kind.value): (
                f"Read it as {kind}s, and reject the other rows"
            )
            for kind in (ColumnType.DATE, ColumnType.NUMBER)
            if column.misfits[kind] < column.given
        },
    )
