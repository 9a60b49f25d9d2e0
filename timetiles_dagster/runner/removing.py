"""Purge, delete and rename with no daemon. They change Dagster's history in this very process."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from timetiles_dagster.defs.removal.history import History
from timetiles_dagster.orchestration.instance import open_instance
from timetiles_dagster.project import Project
from timetiles_dagster.review.removal import deletion, renaming
from timetiles_dagster.review.removal.purge import purge as purge_files
from timetiles_dagster.settings.home import Home


def purge(home: Home, keys: Sequence[str]) -> list[str]:
    with _opened(home) as (project, history):
        return purge_files(project, keys, history.erase)


def delete_dataset(home: Home, name: str) -> list[str]:
    with _opened(home) as (project, history):
        return deletion.delete_dataset(project, name, history.erase)


def rename_dataset(home: Home, old: str, new: str) -> list[str]:
    with _opened(home) as (project, history):
        return renaming.rename_dataset(project, old, new, history.move)


@contextmanager
def _opened(home: Home) -> Iterator[tuple[Project, History]]:
    with Project(home) as project, open_instance(project) as instance:
        yield project, History(project, instance)
