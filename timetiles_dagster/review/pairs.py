"""List a combined dataset's doubtful pairs, and join or part two events for good."""

from itertools import product
from typing import Any, NamedTuple

from timetiles_dagster.domain.combining.doubts import doubtful_pairs
from timetiles_dagster.domain.combining.matching import Index
from timetiles_dagster.domain.errors import UsageError
from timetiles_dagster.domain.files.names import printable, slug
from timetiles_dagster.outputs.combination import described_pairs
from timetiles_dagster.project import Project, dataset_lock
from timetiles_dagster.stages.combining.following import combined_dataset
from timetiles_dagster.stages.combining.index_files import load_index
from timetiles_dagster.stages.combining.recombining import as_frame
from timetiles_dagster.stages.combining.standing import Recipe, recipe_of
from timetiles_dagster.stages.events.change import change_events

RULING_FACTS = ["event", "other event", "ruling", "by", "at (UTC)"]


class _Node(NamedTuple):
    member: int
    id: str
    event: str


def list_pairs(project: Project, name: str, limit: int | None = None) -> list[dict[str, Any]]:
    """The likeliest first."""
    recipe = _recipe(project, name)
    dataset = combined_dataset(project, recipe)
    with project.locks.held(dataset_lock(dataset.id)):
        rulings = as_frame(project.rulings.of_dataset(dataset.id), recipe.members)
        pairs = doubtful_pairs(_current_index(project, dataset.id), rulings)
        return described_pairs(project, dataset, pairs[:limit].to_dicts())


def list_rulings(project: Project, name: str) -> list[dict[str, Any]]:
    """Oldest first."""
    dataset = project.datasets.by_name(_recipe(project, name).name)
    names = {each.id: each.name for each in project.datasets.where()}
    return [
        {
            "members": [{"dataset": names[member], "id": event} for member, event in each.ends],
            "ruling": "join" if each.joins else "part",
            **each.model_dump(include={"decided_by", "decided_at"}),
        }
        for each in project.rulings.of_dataset(dataset.id)
    ]


def ruling_facts(ruling: dict[str, Any]) -> list[str]:
    members = [f"{each['dataset']}:{each['id']}" for each in ruling["members"]]
    when = f"{ruling['decided_at']:%Y-%m-%d %H:%M}"
    return [*members, ruling["ruling"], ruling["decided_by"], when]


def rule(project: Project, name: str, one: str, other: str, by: str, *, joins: bool) -> list[str]:
    """Each is a combined event's id, or MEMBER:ID. Returns what was done, in words.

    It is recorded for the members' events, whose ids outlast all combining.
    """
    recipe = _recipe(project, name)
    dataset = combined_dataset(project, recipe)
    with project.locks.held(dataset_lock(dataset.id)):
        index = _current_index(project, dataset.id)
        first, second = (_named(index, recipe, printable(each)) for each in (one, other))
        if set(first) == set(second):
            raise UsageError(
                "Both name the same event. To take one apart, name a member, such as "
                f"{recipe.members[first[0].member].name}:{first[0].id}."
            )
        if joins:
            first, second = (_nodes(index, event=side[0].event) for side in (first, second))
        # A member that is named beside its own event is held against the rest of it.
        first, second = sorted((first, second), key=len)
        second = second if joins else [each for each in second if each not in first]

        def record() -> None:
            for a, b in (pair for pair in product(first, second) if pair[0] != pair[1]):
                project.rulings.add(
                    dataset_id=dataset.id,
                    member_id=recipe.members[a.member].id,
                    event_id=a.id,
                    other_member_id=recipe.members[b.member].id,
                    other_event_id=b.id,
                    joins=joins,
                    decided_by=printable(by),
                )

        change_events(project, dataset.id, correcting=[], on_planned=record)
        index = _current_index(project, dataset.id)
    ids = [_nodes(index, member=side[0].member, id=side[0].id) for side in (first, second)]
    now = " and ".join(dict.fromkeys(node.event for found in ids for node in found))
    return [f"They are one event: {now}." if joins else f"They are two events: {now}."]


def _recipe(project: Project, name: str) -> Recipe:
    if recipe := recipe_of(project, slug(name)):
        return recipe
    dataset = project.datasets.by_name(name)
    project.settings.check("datasets", dataset.name)
    raise UsageError(f'"{dataset.name}" has no `combine` setting, so it has no pairs.')


def _current_index(project: Project, dataset_id: int) -> Index:
    for afresh in (False, True):
        change_events(project, dataset_id, correcting=[], afresh=afresh)
        state = project.datasets.get(dataset_id).combining
        if index := state and load_index(project, dataset_id, state.index):
            return index
    raise UsageError("The files in row_keys/ cannot be read back. Run: timetiles doctor")


def _named(index: Index, recipe: Recipe, typed: str) -> list[_Node]:
    dataset, is_member, event_id = typed.partition(":")
    ranks = {each.name: rank for rank, each in enumerate(recipe.members)}
    if is_member:
        found = _nodes(index, member=ranks.get(slug(dataset), -1), id=event_id)
    else:
        found = _nodes(index, event=typed.strip())
    if not found:
        raise UsageError(
            f'"{recipe.name}" has no event "{typed}". Give an id from `timetiles export '
            f"{recipe.name}`, or a member's as DATASET:ID, such as {recipe.combine[0]}:17."
        )
    return found


def _nodes(index: Index, **having: int | str) -> list[_Node]:
    found = index.nodes.filter(**having)
    return [_Node(*row) for row in found.select(_Node._fields).sort("member", "id").iter_rows()]
