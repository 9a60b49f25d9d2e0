"""What a dataset's settings need from outside timetiles.yaml: tables and projections."""

from collections.abc import Iterator
from functools import partial

import sqlalchemy as sa

from timetiles_dagster.doctor.findings import Check
from timetiles_dagster.domain.errors import UsageError
from timetiles_dagster.domain.transforms.enrichment_options import (
    Currency,
    Lookup,
    RatesTable,
    Reproject,
)
from timetiles_dagster.domain.transforms.options import Transform
from timetiles_dagster.domain.wording import combines_combined
from timetiles_dagster.settings.home import Home
from timetiles_dagster.settings.model import Settings
from timetiles_dagster.store.connection.database import existing_database
from timetiles_dagster.store.tables import datasets

ADVICE = "Check what it names in timetiles.yaml."


def dataset_checks(home: Home, settings: Settings) -> Iterator[Check]:
    sections = {"defaults": settings.defaults}
    for name, section in settings.datasets.items():
        if settings.mistake_in("datasets", name):
            continue
        yield Check(f"datasets.{name}", partial(_check_with_defaults, settings, name))
        if section.combine:
            yield Check(f"datasets.{name}.combine", partial(_check_members, home, settings, name))
        sections[f"datasets.{name}"] = section
    for key, section in sections.items():
        for number, transform in enumerate(section.transforms):
            name = f"{key}.transforms.{number}"
            if isinstance(transform, Reproject):
                yield Check(name, partial(_check_projection, transform), advice=ADVICE)
            elif table := _table_of(transform):
                yield Check(name, partial(_check_table, home, transform, *table), advice=ADVICE)


def _check_with_defaults(settings: Settings, name: str) -> str:
    settings.of_dataset(name)
    return "Its settings fit together with `defaults`."


def _check_members(home: Home, settings: Settings, name: str) -> str:
    members = settings.datasets[name].combine
    if nested := next((each for each in members if "combine" in settings.stated(each)), None):
        raise UsageError(combines_combined(name, nested))
    with existing_database(home) as db:
        query = sa.select(datasets.c.name)
        known = {
            *settings.datasets,
            *settings.fed().values(),
            *(db.execute(query).scalars() if db else ()),
        }
    if unknown := next((each for each in members if each not in known), None):
        raise UsageError(
            f'No file, source or setting names "{unknown}". Correct it, or add it to `datasets`.'
        )
    return f"It combines {', '.join(members)}."


def _table_of(transform: Transform) -> tuple[str, str | None] | None:
    if isinstance(transform, Lookup) and transform.file is not None:
        return transform.file, transform.sheet
    if isinstance(transform, Currency) and isinstance(transform.rates, RatesTable):
        return transform.rates.file, transform.rates.sheet
    return None


def _check_table(home: Home, transform: Transform, file: str, sheet: str | None) -> str:
    # These load the readers, which most homes' checks do without.
    from timetiles_dagster.domain.transforms.enrichment.consulted import Consulted
    from timetiles_dagster.domain.transforms.enrichment.rates import read_rates
    from timetiles_dagster.domain.transforms.step import Unplannable
    from timetiles_dagster.stages.read.references import HomeReferences

    references = HomeReferences(home, offline=True)
    try:
        table = Consulted(file, references.file(file, sheet), references)
        if isinstance(transform, Lookup):
            for column in (transform.key or transform.column, *transform.add.values()):
                table.column(column)
        elif isinstance(transform, Currency) and isinstance(transform.rates, RatesTable):
            read_rates(table, transform.rates, transform.to)
    except Unplannable as error:
        raise UsageError(f"{error} Mend the table or the transform.") from None
    return f"{file} has the columns that are needed. Rows: {table.rows.height:,}."


def _check_projection(reproject: Reproject) -> str:
    import pyproj

    try:
        return f"EPSG:{reproject.epsg} is {pyproj.CRS.from_epsg(reproject.epsg).name}."
    except pyproj.exceptions.CRSError:
        raise UsageError(
            f"EPSG:{reproject.epsg} is no known coordinate system. Correct `epsg`."
        ) from None
