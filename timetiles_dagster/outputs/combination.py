"""How a combined dataset stands, for `status`, its asset and its report."""

from collections.abc import Mapping, Sequence
from typing import Any

import polars as pl

from timetiles_dagster.domain.combining.doubts import LEFT_OUT, REASONS
from timetiles_dagster.domain.combining.place_cells import place_texts
from timetiles_dagster.domain.combining.verdicts import Doubt
from timetiles_dagster.domain.events.event import MEMBER_LIST, MEMBERS, public_fields
from timetiles_dagster.project import Project
from timetiles_dagster.stages.combining.standing import Recipe, is_behind, obstacle
from timetiles_dagster.store.datasets import Dataset
from timetiles_dagster.store.events import LINKED, all_tables

PAIR_FACTS = ["id", "title", "starts", "place", "from"]


def combination(project: Project, recipe: Recipe) -> dict[str, Any]:
    dataset = project.datasets.named(name := recipe.name)
    state = dataset.combining if dataset else None
    there = {each.name for each in recipe.members}
    notes = [f'There is no dataset "{each}" yet.' for each in recipe.combine if each not in there]
    if cause := obstacle(project, recipe):
        notes.append(cause)
    elif is_behind(project, recipe):
        notes.append(f"It is behind. `timetiles up` or `timetiles rebuild {name}` catches up.")
    for lack, count in state.left_out.items() if state else ():
        notes.append(f"Events that are compared with none, {LEFT_OUT[lack]}: {count:,}.")
    return {
        "name": name,
        "combine": recipe.combine,
        "events": project.datasets.count_events(dataset.id) if dataset else 0,
        "joined": state.joined if state else 0,
        "doubtful_pairs": state.doubtful if state else 0,
        "notes": notes,
    }


def described_pairs(
    project: Project, dataset: Dataset, pairs: Sequence[Mapping[str, str]]
) -> list[dict[str, Any]]:
    """Each doubtful pair's `events` and `reason`. One whose event has just gone is left out."""
    ids = pl.Series([pair[end] for pair in pairs for end in ("id", "other_id")], dtype=pl.String)
    shown, *_ = all_tables(project.db, dataset.id)
    found, version = shown.look_up(ids.unique(), LINKED), project.schemas.in_force(dataset.id)
    if found.is_empty() or not version:
        return []
    facts = public_fields(found.with_columns(file=None)).select("id", "title", "occurred_at")
    facts = facts.with_columns(
        place=place_texts(found["data"], version.definition),
        members=found[MEMBERS].str.json_decode(MEMBER_LIST),
    )
    events = {each["id"]: each for each in facts.iter_rows(named=True)}
    return [
        {
            "events": [events[pair["id"]], events[pair["other_id"]]],
            "reason": pair["reason"],
            "message": REASONS[Doubt(pair["reason"])],
        }
        for pair in pairs
        if pair["id"] in events and pair["other_id"] in events
    ]


def likeliest_pairs(project: Project, dataset: Dataset) -> list[dict[str, Any]]:
    return (
        described_pairs(project, dataset, dataset.combining.likeliest) if dataset.combining else []
    )


def facts_of(event: Mapping[str, Any]) -> list[str]:
    """The PAIR_FACTS of one of a pair's events."""
    members = " ".join(f"{each['dataset']}:{each['id']}" for each in event[MEMBERS])
    return [event[name] or "" for name in ("id", "title", "occurred_at", "place")] + [members]
