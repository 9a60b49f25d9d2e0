"""What each combined dataset should be made of, and whether it is behind that."""

from collections.abc import Collection
from datetime import timedelta
from typing import NamedTuple

from timetiles_dagster.domain.combining.tolerance import Tolerance
from timetiles_dagster.domain.errors import BadInputError
from timetiles_dagster.domain.wording import combines_combined
from timetiles_dagster.project import Project
from timetiles_dagster.settings.combining import Matching
from timetiles_dagster.stages.digests import digest, stages_version
from timetiles_dagster.store.datasets import Dataset


class Recipe(NamedTuple):
    name: str
    combine: list[str]
    matching: Matching
    members: list[Dataset]
    """Those that exist, the most trusted first."""

    @property
    def ranks(self) -> dict[int, int]:
        """Each member's place in the order of trust, by its id."""
        return {each.id: rank for rank, each in enumerate(self.members)}

    @property
    def tolerance(self) -> Tolerance:
        matching = self.matching
        return Tolerance(timedelta(seconds=matching.time), matching.km, matching.titles)

    @property
    def basis(self) -> str:
        """A digest of what the index rests on. While it holds, the feeds tell all that is new."""
        members = [(each.id, each.name, each.feed_key) for each in self.members]
        return digest(stages_version(), self.combine, self.matching.model_dump(), members)

    @property
    def version(self) -> str:
        return digest(self.basis, [each.revision for each in self.members])


def recipes(project: Project) -> list[Recipe]:
    """Each combined dataset's recipe. One that timetiles.yaml no longer names keeps its last."""
    settings = project.sound_settings
    datasets = {each.name: each for each in project.datasets.where()}
    wanted = {
        name: (each.combining.combine, Matching(**each.combining.matching))
        for name, each in datasets.items()
        if each.combining
    }
    for name, stated in settings.datasets.items():
        if stated.combine:
            wanted[name] = stated.combine, settings.for_intake(name).matching
    return [
        Recipe(name, combine, matching, [datasets[each] for each in combine if each in datasets])
        for name, (combine, matching) in sorted(wanted.items())
    ]


def recipe_of(project: Project, name: str) -> Recipe | None:
    return next((each for each in recipes(project) if each.name == name), None)


def combined_from(project: Project, member_ids: Collection[int | None]) -> list[Dataset]:
    """The combined datasets whose events may come from one of these."""
    found = project.datasets.where()
    return [d for d in found if set(d.members.values()).intersection(member_ids)]


def obstacle(project: Project, recipe: Recipe) -> str | None:
    """Why it cannot be combined, if it cannot."""
    settings, name = project.sound_settings, recipe.name
    if mistake := settings.mistake_in() or settings.mistake_in("datasets", name):
        return mistake
    combined = {each.name for each in recipes(project)}
    if nested := next((each for each in recipe.combine if each in combined), None):
        return combines_combined(name, nested)
    dataset = project.datasets.named(name)
    if dataset and not dataset.combining and project.jobs.first_read(dataset.id):
        return (
            f'"{name}" has files of its own, so it cannot combine others. '
            "Put `combine` under a new name, and list this dataset there."
        )
    return None


def is_busy(project: Project, member: Dataset) -> bool:
    """Half of a change would part events that the rest joins again. Its writer follows up."""
    return member.rework_pending or bool(project.jobs.half_loaded(member.id))


def decisions(project: Project, dataset_id: int) -> str:
    return digest(
        project.rulings.last_id(dataset_id), sorted(project.corrections.hidden(dataset_id))
    )


def is_behind(project: Project, recipe: Recipe) -> bool:
    dataset = project.datasets.named(recipe.name)
    if not (dataset and (state := dataset.combining)):
        return bool(recipe.members)
    return (
        (state.basis, state.decisions) != (recipe.basis, decisions(project, dataset.id))
    ) or any(
        each.revision != state.revisions[each.name] and not is_busy(project, each)
        for each in recipe.members
    )


def refuse_files(project: Project, name: str) -> None:
    if (recipe := recipe_of(project, name)) and not obstacle(project, recipe):
        raise BadInputError(
            "combined_dataset",
            f'"{name}" combines other datasets, and takes no file itself. '
            f"Send it to one of them: {', '.join(recipe.combine)}.",
        )
