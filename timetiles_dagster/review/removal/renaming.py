"""Give a dataset another name. All else knows it by its id."""

import re
from collections.abc import Callable

from timetiles_dagster.domain.errors import UsageError
from timetiles_dagster.domain.files.names import printable, slug
from timetiles_dagster.intake.receive import RECEIPTS_LOCK
from timetiles_dagster.project import Project, dataset_lock, reporting_lock
from timetiles_dagster.review.removal.erasing import REMOVAL_LOCK
from timetiles_dagster.review.removal.scope import looking_up
from timetiles_dagster.settings.renaming import renamed_settings, write_settings
from timetiles_dagster.stages.combining.following import follow_members
from timetiles_dagster.stages.combining.standing import recipe_of
from timetiles_dagster.state import attempts
from timetiles_dagster.store.datasets import Dataset
from timetiles_dagster.store.files import File
from timetiles_dagster.store.views import refresh_view


def rename_dataset(
    project: Project, old: str, new: str, move_history: Callable[[str, str], None]
) -> list[str]:
    """Returns what happened, in words. One that was cut off is finished by calling it again."""
    project.check_settings()
    with project.locks.held(REMOVAL_LOCK):
        dataset, new = project.datasets.by_name(old), _as_name(new)
        with project.locks.held(dataset_lock(dataset.id)):
            # A run works by the settings that it read at its start, under the old name.
            while running := [file for file in _files(project, dataset) if file.run_id]:
                with attempts.taking_over_beside(project, running[0].id, dataset.id):
                    pass
            notes = _rename(project, dataset, new, move_history)
    notes += follow_members(project, [dataset.id])
    return [f"Renamed {dataset.name} to {new}.", *notes]


def _rename(
    project: Project, dataset: Dataset, new: str, move_history: Callable[[str, str], None]
) -> list[str]:
    old, path, locks = dataset.name, project.home.settings_file, project.locks
    notes = [
        f"A new file that is named like {old} starts that dataset anew. To send it to {new}, use "
        f"--dataset {new}, the folder uploads/{new}/, or `match` in timetiles.yaml."
    ] * (not dataset.combining)
    for reader in looking_up(project, {old}):
        notes.append(
            f"{reader} looks values up in {old}. Change that in timetiles.yaml, and then run: "
            f"timetiles rebuild {reader}"
        )
    with locks.held(reporting_lock(dataset.id)), locks.held("datasets"):
        if project.datasets.named(new) or (recipe_of(project, new) and not dataset.combining):
            raise UsageError(f'There is a dataset "{new}" already. Choose another name.')
        if text := renamed_settings(path, project.settings, old, new):
            write_settings(path, text)
            project.reread_settings()
            notes.insert(0, f"timetiles.yaml now says {new} where it said {old}.")
        move_history(old, new)
        with locks.held(RECEIPTS_LOCK), project.db.transaction():
            project.files.outdate_pages(file.id for file in _files(project, dataset))
            project.files.redirect(old, new)
            project.datasets.rename_member(old, new)
            project.datasets.update(dataset.id, name=new, view_is_stale=True)
    refresh_view(project.db, dataset.id, is_patient=True)
    return notes


def _files(project: Project, dataset: Dataset) -> list[File]:
    return project.files.of_dataset(dataset.id, dataset.name)


def _as_name(typed: str) -> str:
    if not re.search(r"[^\W_]", typed):
        raise UsageError(f'"{printable(typed)}" cannot name a dataset: it needs a letter or digit.')
    return slug(typed)
