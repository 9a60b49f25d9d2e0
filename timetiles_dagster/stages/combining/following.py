"""Have combined datasets follow their members. Whoever has changed a member calls this last."""

import logging
from collections.abc import Callable, Collection

from timetiles_dagster.domain.errors import TimeTilesError, UsageError
from timetiles_dagster.project import Project, dataset_lock
from timetiles_dagster.stages.combining.standing import Recipe, is_behind, obstacle, recipes
from timetiles_dagster.stages.events.change import change_events
from timetiles_dagster.store.alerts import short_digest
from timetiles_dagster.store.connection.outages import is_outage
from timetiles_dagster.store.datasets import Combining, Dataset

log = logging.getLogger(__name__)


def follow_members(
    project: Project,
    changed: Collection[int | None] | None = None,
    on_progress: Callable[[int], None] = lambda _events: None,
) -> list[str]:
    """Update those with a `changed` member, or else all that lag. A fault only raises an alert."""
    notes = []
    for recipe in lagging(project) if changed is None else recipes(project):
        if changed is not None and all(each.id not in changed for each in recipe.members):
            continue
        try:
            _follow(project, recipe, on_progress)
        except Exception as error:
            if is_outage(error):
                raise
            if not isinstance(error, TimeTilesError):
                log.exception("%s cannot be combined.", recipe.name)
            cause = str(error) if isinstance(error, TimeTilesError) else type(error).__name__
            title = f"{recipe.name} is behind its members"
            project.alerts.raise_once(f"behind {recipe.name} {short_digest(cause)}", title, cause)
            notes.append(f"{title}: {cause}")
    return notes


def combined_dataset(project: Project, recipe: Recipe) -> Dataset:
    """Its row, which is made if need be."""
    if cause := obstacle(project, recipe):
        raise UsageError(cause)
    with project.locks.held("datasets"), project.db.transaction():
        dataset = project.datasets.named(recipe.name) or project.datasets.add(name=recipe.name)
        if not dataset.combining:
            project.datasets.update(dataset.id, combining=Combining(combine=recipe.combine))
    return project.datasets.get(dataset.id)


def lagging(project: Project) -> list[Recipe]:
    """The recipes that are behind with nobody at work on them, as after a change of settings."""
    found = []
    for recipe in recipes(project):
        if is_behind(project, recipe) and not obstacle(project, recipe):
            own = filter(None, [project.datasets.named(recipe.name), *recipe.members])
            if all(project.locks.is_free(dataset_lock(each.id)) for each in own):
                found.append(recipe)
    return found


def _follow(project: Project, recipe: Recipe, on_progress: Callable[[int], None]) -> None:
    if is_behind(project, recipe):
        dataset = combined_dataset(project, recipe)
        with project.locks.held(dataset_lock(dataset.id), lambda: on_progress(0)):
            change_events(project, dataset.id, correcting=[], on_progress=on_progress)
