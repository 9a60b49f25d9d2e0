"""The project, for what only reads a dataset and so must make neither a home nor tables."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from timetiles_dagster.domain.errors import UsageError
from timetiles_dagster.project import Project
from timetiles_dagster.settings.home import Home
from timetiles_dagster.store.connection.database import existing_database
from timetiles_dagster.store.connection.url import database_url, describe


@contextmanager
def project_with(dataset: str, home: Home | None = None) -> Iterator[Project]:
    home = home or Home.from_environment()
    with existing_database(home) as db:
        has_tables = db is not None
    if not has_tables:
        where = describe(database_url(home))
        raise UsageError(f'There is no dataset "{dataset}": nothing was ingested into {where}.')
    with ExitStack() as stack:
        if not home.root.exists():
            # PostgreSQL holds the events, so a home is needed for scratch files alone.
            home = replace(home, root=Path(stack.enter_context(TemporaryDirectory())))
        yield stack.enter_context(Project(home))
