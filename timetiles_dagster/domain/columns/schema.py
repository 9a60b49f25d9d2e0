"""What a dataset's columns are."""

from timetiles_dagster.domain.columns.column_type import ColumnType
from timetiles_dagster.domain.model import Model


class SchemaColumn(Model):
    name: str
    type: ColumnType | None
    """None until a file gives the column a value."""
    other_names: list[str] = []
    """Names that files use for it after an accepted rename."""


class Schema(Model):
    columns: list[SchemaColumn]
    roles: dict[str, list[str]]

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    def differences(self, newer: "Schema") -> list[str]:
        before = {column.name: column for column in self.columns}
        found = [f'- "{name}"' for name in before if name not in newer.names]
        for column in newer.columns:
            old, kind = before.get(column.name), column.type or "empty"
            if old is None:
                found.append(f'+ "{column.name}" ({kind})')
                continue
            if old.type != column.type:
                found.append(f'~ "{column.name}": {old.type or "empty"} to {kind}')
            for name in sorted(set(column.other_names) ^ set(old.other_names)):
                state = "now also" if name in column.other_names else "no longer"
                found.append(f'~ "{column.name}": {state} arrives as "{name}"')
        for role in sorted(self.roles.keys() | newer.roles.keys()):
            was, now = (", ".join(schema.roles.get(role, [])) or "none" for schema in (self, newer))
            if was != now:
                found.append(f"~ role {role}: {was} to {now}")
        return found


NO_SCHEMA = Schema(columns=[], roles={})
