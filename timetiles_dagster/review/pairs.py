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
from timetiles_dagster.stages.combining.recombining import ruled_pairs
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
        index = _current_index(project, dataset.id)
        rulings = ruled_pairs(project, dataset.id, recipe)
        pairs = doubtful_pairs(index, rulings, project.corrections.hidden(dataset.id))
        return described_pairs(project, dataset, pairs[:limit].to_dicts())


def list_rulings(project: Project, name: str) -> list[dict[str, Any]]:
    """Oldest first."""
    dataset = project.datasets.by_name(_recipe(project, name).name)
    names = {each.id: each.name for each in project.datasets.where()}
    return [
        {
            "members": [{"dataset": names[member], "id": event} for member, event in each.ends],
            "ruling": {True: "join", False: "part", None: "forget"}[each.joins],
            **each.model_dump(include={"decided_by", "decided_at"}),
        }
        for each in project.rulings.of_dataset(dataset.id)
    ]


def ruling_facts(ruling: dict[str, Any]) -> list[str]:
    members = [f"{each['dataset']}:{each['id']}" for each in ruling["members"]]
    when = f"{ruling['decided_at']:%Y-%m-%d %H:%M}"
    return [*members, ruling["ruling"], ruling["decided_by"], when]


def rule(
    project: Project, name: str, one: str, other: str, by: str, *, joins: bool | None
) -> list[str]:
    """Each is a combined event's id, or MEMBER:ID. Returns what was done, in words.

    It is recorded for the members' events, whose ids outlast all combining.
    With None for `joins`, all rulings between the two events' members are taken back.
    """
    recipe = _recipe(project, name)
    dataset = combined_dataset(project, recipe)
    with project.locks.held(dataset_lock(dataset.id)):
        index = _current_index(project, dataset.id)
        first, second = sorted((_named(index, recipe, printable(n)) for n in (one, other)), key=len)
        if joins is None:
            whole = [
                node for side in (first, second) for node in _nodes(index, event=side[0].event)
            ]
            pairs = _ruled_among(project, dataset.id, _ends(recipe, whole))
        else:
            # A member that is named beside its own event is held against the rest of it.
            if not (second := [each for each in second if each not in first]):
                raise UsageError(
                    "Both name the same event. To take one apart, name a member, such as "
                    f"{recipe.members[first[0].member].name}:{first[0].id}."
                )
            pairs = list(map(sorted, product(_ends(recipe, first), _ends(recipe, second))))

        def record() -> None:
            for (member_id, event_id), (other_member_id, other_event_id) in pairs:
                project.rulings.add(
                    dataset_id=dataset.id,
                    member_id=member_id,
                    event_id=event_id,
                    other_member_id=other_member_id,
                    other_event_id=other_event_id,
                    joins=joins,
                    decided_by=printable(by),
                )

        change_events(project, dataset.id, correcting=[], on_planned=record)
        index = _current_index(project, dataset.id)
    now = [_nodes(index, member=each.member, id=each.id) for each in (*first, *second)]
    ids = list(dict.fromkeys(node.event for found in now for node in found))
    return [f"They are {'one event' if len(ids) == 1 else 'apart'}: {', '.join(ids)}."]


def _ends(recipe: Recipe, nodes: list[_Node]) -> list[tuple[int, str]]:
    return [(recipe.members[each.member].id, each.id) for each in nodes]


def _ruled_among(
    project: Project, dataset_id: int, ends: list[tuple[int, str]]
) -> list[list[tuple[int, str]]]:
    latest = {tuple(each.ends): each.joins for each in project.rulings.of_dataset(dataset_id)}
    standing = (list(pair) for pair, joins in latest.items() if joins is not None)
    if found := [pair for pair in standing if all(end in ends for end in pair)]:
        return found
    raise UsageError(
        "Nobody has joined or parted these two. `timetiles pairs rulings` lists who has."
    )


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
