"""The project, for what only reads a dataset and so must make neither a home nor tables."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import sqlalchemy as sa

from timetiles_dagster.domain.errors import UsageError
from timetiles_dagster.pipeline.project import Project
from timetiles_dagster.settings.home import Home
from timetiles_dagster.store.database import Database
from timetiles_dagster.store.tables import datasets
from timetiles_dagster.store.url import database_url, describe


@contextmanager
def project_with(dataset: str, home: Home | None = None) -> Iterator[Project]:
    home = home or Home.from_environment()
    if not _has_tables(home):
        where = describe(database_url(home))
        raise UsageError(f'There is no dataset "{dataset}": nothing was ingested into {where}.')
    with ExitStack() as stack:
        if not home.root.exists():
            # PostgreSQL holds the events, so a home is needed for scratch files alone.
            home = replace(home, root=Path(stack.enter_context(TemporaryDirectory())))
        yield stack.enter_context(Project(home))


def _has_tables(home: Home) -> bool:
    if home.database_url is None:
        return home.sqlite_file.exists()
    with closing(Database(home)) as db:
        return sa.inspect(db.connection).has_table(datasets.name)
