"""A view for each dataset, with a typed column for each of its own.

Nothing about a view stops an ingest. One that cannot be brought up to date stays marked as stale,
and whoever next opens the database tries again.
"""

from sqlalchemy.exc import DBAPIError

from timetiles_dagster.domain.events.corrected_values import type_of
from timetiles_dagster.domain.events.typed_columns import Kind, column_kinds, column_types
from timetiles_dagster.store.alerts import Alerts
from timetiles_dagster.store.connection.database import Database
from timetiles_dagster.store.connection.outages import cause_of
from timetiles_dagster.store.corrections import Corrections
from timetiles_dagster.store.datasets import Dataset, Datasets
from timetiles_dagster.store.jobs import IngestJobs
from timetiles_dagster.store.schemas import Schemas
from timetiles_dagster.store.tables import datasets
from timetiles_dagster.store.views.dialect import Dialect
from timetiles_dagster.store.views.layout import View, first_free, lay_out
from timetiles_dagster.store.views.postgresql import PostgresqlViews
from timetiles_dagster.store.views.sqlite import SqliteViews


def kinds_of(db: Database, dataset_id: int) -> dict[str, Kind]:
    types = column_types(version.definition for version in Schemas(db).of_dataset(dataset_id))
    combining = Datasets(db).get(dataset_id).combining
    timed = set(combining.timed_columns) if combining else IngestJobs(db).timed_columns(dataset_id)
    for correction in Corrections(db).of_dataset(dataset_id):
        for name, cell in correction.columns.items():
            known = types.setdefault(name, set())
            known.update(filter(None, [type_of(cell, known)]))
            if timed is not None and ":" in cell:
                timed.add(name)
    return column_kinds(types, timed)


def refresh_view(db: Database, dataset_id: int, *, is_patient: bool) -> None:
    dialect = _dialect(db)
    claim = datasets.update().where(datasets.c.id == dataset_id, datasets.c.view_is_stale)
    try:
        with db.transaction():
            dialect.limit_waiting(is_patient=is_patient)
            if db.execute(claim.values(view_is_stale=False)).rowcount:
                _refresh(db, dialect, Datasets(db).get(dataset_id))
    except DBAPIError as error:
        if error.connection_invalidated:
            raise
        if is_patient:
            dataset = Datasets(db).get(dataset_id)
            Alerts(db).raise_once(
                f"stale view {dataset_id} {cause_of(error)}",
                f"The view of {dataset.name} lags behind its columns",
                f"It could not be changed: {cause_of(error)}. A transaction that reads it may be "
                "open. Its events are up to date, and each command tries again.",
            )


def drop_views(db: Database, dataset_id: int) -> list[str]:
    """Gives the names of those that stay, as somebody's own view rests on them."""
    with db.transaction():
        Datasets(db).update(dataset_id, view_is_stale=False)
        view = View(**found) if (found := Datasets(db).get(dataset_id).view) else None
        return _drop_unused(_dialect(db), [view.name, *view.retired]) if view else []


def _refresh(db: Database, dialect: Dialect, dataset: Dataset) -> None:
    known = View(**dataset.view) if dataset.view else None
    old = known if known and dialect.exists(known.name) else None
    retired = _drop_unused(dialect, known.retired if known else [])
    is_used = old is not None and dialect.is_used(old.name)
    name = old.name if old and old.dataset == dataset.name else _free_name(dialect, dataset.name)
    # A column that an undo takes away stays, empty, for as long as a user's view may need it.
    kept = old.columns if old and is_used and old.name == name else []
    columns = lay_out(kinds_of(db, dataset.id), kept, has_geometry=dialect.has_geometry())
    select = dialect.select(dataset.id, columns, has_members=bool(dataset.combining))
    if not old:
        dialect.create(name, select)
    elif old.name != name or old.select != select:
        can_replace = old.name == name and dialect.can_replace(old.columns, columns)
        if can_replace:
            dialect.replace(name, select)
        else:
            aside = old.name if old.name != name else _free_name(dialect, f"{dataset.name}_old")
            dialect.succeed(old.name, aside, name, select)
            if _drop_unused(dialect, [aside]):
                retired.append(aside)
                _tell_of_retirement(db, dataset, name, aside)
    dialect.index_geometry(dataset.id)
    view = View(name=name, dataset=dataset.name, columns=columns, select=select, retired=retired)
    Datasets(db).update(dataset.id, view=view)


def _tell_of_retirement(db: Database, dataset: Dataset, name: str, aside: str) -> None:
    Alerts(db).raise_once(
        f"retired view {dataset.id} {aside} {dataset.revision}",
        f"Create your views on {name} again",
        f"The view of {dataset.name} has a new name, or a column with a new type. Your own views "
        f"now rest on {aside}, which shows all events as before. A value that does not fit its "
        "column's old type is null there. It goes once nothing rests on it.",
    )


def _drop_unused(dialect: Dialect, names: list[str]) -> list[str]:
    there = [name for name in names if dialect.exists(name)]
    used = [name for name in there if dialect.is_used(name)]
    for name in (name for name in there if name not in used):
        dialect.drop(name)
    return used


def _free_name(dialect: Dialect, dataset: str) -> str:
    return first_free(f"events_{dataset.replace('-', '_')}", dialect.exists)


def _dialect(db: Database) -> Dialect:
    return PostgresqlViews(db) if db.is_postgresql else SqliteViews(db)
