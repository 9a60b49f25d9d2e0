"""Undo imports, and delete every trace of their content."""

from collections.abc import Sequence

from timetiles_dagster.project import Project
from timetiles_dagster.review.decisions import undo
from timetiles_dagster.review.removal import scope
from timetiles_dagster.review.removal.erasing import REMOVAL_LOCK, EraseHistory, empty_file, erase
from timetiles_dagster.state import attempts


def purge(project: Project, keys: Sequence[str], history: EraseHistory) -> list[str]:
    """Returns notes for people. One that was cut off is finished by calling it again."""
    project.check_settings()
    with project.locks.held(REMOVAL_LOCK):
        removal = scope.of_files(project, keys)
        scope.check_reach(project, removal)
        notes = undo(project, [file.key for file in removal.files], "a purge")
        for file in removal.files:
            with attempts.taking_over(project, file.id):
                empty_file(project, file)
        return [*notes, *erase(project, removal, history)]
