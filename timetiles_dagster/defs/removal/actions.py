"""The forms that purge, delete and rename."""

import dagster as dg
from pydantic import Field

from timetiles_dagster.defs.action import action
from timetiles_dagster.defs.removal.history import History
from timetiles_dagster.defs.review import forms
from timetiles_dagster.domain.errors import UsageError
from timetiles_dagster.project import Project
from timetiles_dagster.review.removal import deletion, renaming, scope
from timetiles_dagster.review.removal.purge import purge as purge_files


class Confirmed(dg.Config):
    confirm: bool = Field(
        default=False,
        description="It cannot be taken back. With false, it only says what would go.",
    )


class Purging(Confirmed, forms.OfFiles):
    pass


class Deleting(Confirmed, forms.OfDataset):
    pass


class Renaming(forms.OfDataset):
    new_name: str = Field(default="", description="The name that it is to have.")


@action(Purging)
def purge(project: Project, form: Purging) -> list[str]:
    """Undoes an import, and deletes every trace of the file's content."""
    keys = form.file_key.split()
    _ask(project, scope.of_files(project, keys), form)
    return [*purge_files(project, keys, _history(project).erase), f"Purged {form.file_key}."]


@action(Deleting)
def delete_dataset(project: Project, form: Deleting) -> list[str]:
    """Deletes a dataset, and purges the files that feed no other."""
    dataset = project.datasets.by_name(form.dataset)
    _ask(project, scope.of_dataset(project, dataset), form)
    notes = deletion.delete_dataset(project, dataset.name, _history(project).erase)
    return [*notes, f"Deleted {dataset.name}."]


@action(Renaming)
def rename_dataset(project: Project, form: Renaming) -> list[str]:
    """Gives a dataset another name, in timetiles.yaml too. Its events and its history stay."""
    return renaming.rename_dataset(project, form.dataset, form.new_name, _history(project).move)


def _ask(project: Project, removal: scope.Removal, form: Confirmed) -> None:
    if not form.confirm:
        lines = [*scope.what_goes(project, removal), *scope.what_stays(project, removal)]
        raise UsageError(
            "\n".join(["Nothing was changed. With `confirm: true`, this goes:", *lines])
        )


def _history(project: Project) -> History:
    return History(project, dg.OpExecutionContext.get().instance)


REMOVALS = [purge, delete_dataset, rename_dataset]
