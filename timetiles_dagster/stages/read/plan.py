"""Decide how to read each column, from all its values and the dataset's schema."""

import re

from timetiles_dagster.domain.columns.profile import Profile, profile_table
from timetiles_dagster.domain.columns.schema import Schema
from timetiles_dagster.domain.columns.schema_changes import fit_schema, next_schema
from timetiles_dagster.domain.events.identity_doubts import identity_question
from timetiles_dagster.domain.events.rows import Identity
from timetiles_dagster.domain.files.lone_line import refuse_unless_header
from timetiles_dagster.domain.files.table import Layout
from timetiles_dagster.domain.reading.plan import plan_reading
from timetiles_dagster.geocoders.gazetteer import Gazetteer
from timetiles_dagster.settings.dataset import DatasetSettings
from timetiles_dagster.stages.read.transforming import SheetTable
from timetiles_dagster.stages.results import ReadResult

GEOMETRY_POINT = "geometry.point"
"""A feature's geometry goes before any coordinates among its properties."""
FEATURE_PREFIX = re.compile(r"^(?:properties|attributes)\.")
_LOOKS_LIKE_ID = re.compile(r"(?:.*[\W_])?(?:id|uuid|guid)", re.IGNORECASE)


def plan_sheet(
    table: SheetTable,
    settings: DatasetSettings,
    known: Schema | None,
    gazetteer: Gazetteer,
    *,
    suggest_renames: bool,
) -> ReadResult:
    cells, layout = table.cells, table.cells.layout
    settings = as_columns(settings, layout)
    if layout.entries:
        settings = settings.model_copy(update={"calendar": "gregorian"})
    merges, profile = settings.on_existing == "merge", profile_table(cells, settings)
    if merges and known:
        # Columns that partial rows lack are not lost, so only a whole table can rename one.
        own = {column.name.casefold() for column in profile.columns}
        suggest_renames &= sum(name.casefold() not in own for name in known.names) == 1
    fit = fit_schema(
        profile.model_copy(update={"keys_are_optional": profile.keys_are_optional or merges}),
        known,
        settings.schema_policy,
        settings.renames,
        [name for name, column in settings.columns.items() if column.type],
        suggest_renames=suggest_renames,
    )
    roles = layout.roles | (known.roles if known else {})
    if any(path.name == GEOMETRY_POINT and path.given for path in fit.profile.paths):
        roles = {"coordinates": [GEOMETRY_POINT]} | roles
    atlas = gazetteer.atlas(settings.default_country)
    partial = _partial_roles(known, fit.profile, settings) if merges and known else {}
    options = settings.model_copy(update={"roles": settings.roles.model_copy(update=partial)})
    reading = plan_reading(cells, fit.profile, options, fit.types, roles, atlas, merges=merges)
    if not layout.rows:
        refuse_unless_header(layout, reading, known, has_transforms=bool(settings.transforms))
    id_columns = settings.id_columns if settings.id else layout.id_columns
    identity = Identity(id_columns, settings.newest_by, list(settings.not_in_id.items()))
    doubts = (
        layout.question,
        table.question,
        *reading.questions,
        identity_question(reading, identity, fit.profile, known.names if known else []),
    )
    renamed = [f'The column "{new}" is taken for "{old}".' for new, old in fit.renames.items()]
    id_hint = [] if settings.id or id_columns or known else _id_hint(fit.profile)
    cancelled = len(layout.entries.cancelled) if layout.entries else 0
    return ReadResult(
        rows=layout.rows + cancelled,
        filtered=table.filtered + cancelled,
        reading=reading,
        identity=identity,
        questions=list(filter(None, doubts)),
        has_only_refused_payloads=layout.of_deliveries and not fit.profile.rows,
        entries=None if settings.id else layout.entries,
        renames=fit.renames,
        suggested_renames=list(fit.suggested),
        changes=fit.changes,
        schema_before=known,
        schema_after=next_schema(known, fit, reading, partial),
        notes=list(dict.fromkeys([*layout.notes, *renamed, *reading.notes, *id_hint])),
    )


def as_columns(settings: DatasetSettings, layout: Layout) -> DatasetSettings:
    """A feature's `properties.time` is the column `time`, and a setting may say either."""
    if not layout.of_features:
        return settings
    present = {column.name for column in layout.columns if not column.is_path}

    def column(name: str) -> str:
        return name if name in present else FEATURE_PREFIX.sub("", name)

    roles = {role: list(map(column, names)) for role, names in settings.roles if names}
    changes = {
        "roles": settings.roles.model_copy(update=roles),
        "columns": {column(name): own for name, own in settings.columns.items()},
        "id": list(map(column, settings.id_columns)) or settings.id,
        "newest_by": settings.newest_by and column(settings.newest_by),
    }
    return settings.model_copy(update=changes)


def _partial_roles(
    known: Schema, profile: Profile, settings: DatasetSettings
) -> dict[str, list[str]]:
    """The roles whose columns a merged sheet lacks. They stay, as stored events have those."""
    filled = {column.name for column in profile.columns_and_paths if column.type}
    return {
        role: names
        for role, names in known.roles.items()
        if not filled.issuperset(names) and getattr(settings.roles, role) in (None, names)
    }


def _id_hint(profile: Profile) -> list[str]:
    named_id = [column for column in profile.columns if column.name.casefold() == "id"]
    leading = [column for column in profile.columns[:1] if _LOOKS_LIKE_ID.fullmatch(column.name)]
    return [
        f'Rows count as the same when all their values are. If "{column.name}" names one event for '
        "good, set it as the dataset's `id`, and a changed row will update its event."
        for column in named_id + leading
        if column.type
    ][:1]
