"""Change or hide one event for good, and take that back."""

import json
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import polars as pl

from timetiles_dagster.domain.columns.column_type import ColumnType
from timetiles_dagster.domain.errors import UsageError
from timetiles_dagster.domain.events.corrected_values import (
    FIELDS,
    as_cell,
    check_field,
    check_time,
)
from timetiles_dagster.domain.events.flat_columns import flat_names
from timetiles_dagster.domain.events.overlay import START
from timetiles_dagster.domain.events.typed_columns import column_types
from timetiles_dagster.project import Project, dataset_lock
from timetiles_dagster.stages.combining.following import follow_members
from timetiles_dagster.stages.events.change import change_events
from timetiles_dagster.stages.events.correcting import corrected
from timetiles_dagster.stages.opening import scratch
from timetiles_dagster.store.corrections import Correction
from timetiles_dagster.store.datasets import Dataset
from timetiles_dagster.store.events import LINKED, Events
from timetiles_dagster.store.tables import now

CORRECTION_FACTS = ["id", "correction", "by", "at (UTC)", "remark"]


def correct(
    project: Project,
    name: str,
    event_id: str,
    by: str,
    values: Mapping[str, str],
    *,
    hide: bool = False,
    clear: bool = False,
) -> list[str]:
    """`values` are as typed, by column. Returns what was done, in words."""
    if [bool(values), hide, clear].count(True) != 1:
        raise UsageError("Say one of these: --set COLUMN=VALUE, --hide or --clear.")
    for text in (event_id, by, *values, *values.values()):
        if "\0" in text or text.encode(errors="replace").decode() != text:
            raise UsageError(f"{text!a} has characters that cannot be stored.")
    dataset = project.datasets.by_name(name)
    project.settings.check("datasets", dataset.name)
    with project.locks.held(dataset_lock(dataset.id)):
        earlier = [c for c in project.corrections.of_dataset(dataset.id) if c.event_id == event_id]
        record: Callable[[], object]
        if clear:
            if not earlier:
                raise UsageError(
                    f'"{event_id}" has no correction. See: timetiles corrections {dataset.name}'
                )
            record = partial(project.corrections.clear, dataset.id, event_id, by)
            said = [f"Took back the corrections of {event_id}."]
        else:
            new = _correction(project, dataset, event_id, by, values)
            said = _outcome(project, dataset, [*earlier, new])
            record = partial(project.corrections.add, **new.model_dump(exclude={"id"}))
        said += change_events(project, dataset.id, correcting=[event_id], on_planned=record)
    return said + follow_members(project, [dataset.id])


def parse_values(assignments: list[str]) -> dict[str, str]:
    pairs = [assignment.partition("=") for assignment in assignments]
    if wrong := [name for name, equals, _ in pairs if not equals]:
        raise UsageError(f'--set takes COLUMN=VALUE, such as status=open, and not "{wrong[0]}".')
    return {name.strip(): value for name, _, value in pairs}


def list_corrections(project: Project, name: str, *, cleared_too: bool) -> list[dict[str, Any]]:
    dataset = project.datasets.by_name(name)
    found = project.corrections.of_dataset(dataset.id, cleared_too=cleared_too)
    ids = pl.Series([each.event_id for each in found], dtype=pl.String).unique()
    held = set(Events(project.db, dataset.id).look_up(ids)["id"])
    return [
        {
            "id": each.event_id,
            "set": {name: text or None for name, text in each.fields.items()}
            | {name: json.loads(text) for name, text in each.columns.items()},
            "hide": each.hides,
            "has_event": each.event_id in held,
            **each.model_dump(include={"corrected_by", "corrected_at", "cleared_by", "cleared_at"}),
        }
        for each in found
    ]


def in_words(listed: Mapping[str, Any]) -> list[str]:
    """A listed correction's CORRECTION_FACTS."""
    values = (
        f"{name}={json.dumps(new, ensure_ascii=False)}" for name, new in listed["set"].items()
    )
    state = "" if listed["has_event"] else "no file has this event now"
    if listed["cleared_at"]:
        state = f"taken back by {listed['cleared_by']}, {listed['cleared_at']:%Y-%m-%d %H:%M}"
    when = f"{listed['corrected_at']:%Y-%m-%d %H:%M}"
    return [listed["id"], ", ".join(values) or "hidden", listed["corrected_by"], when, state]


def _correction(
    project: Project, dataset: Dataset, event_id: str, by: str, values: Mapping[str, str]
) -> Correction:
    """A name sets the column that it names, and so the fields of that column's role."""
    schemas = [version.definition for version in project.schemas.of_dataset(dataset.id)]
    types, columns, fields = column_types(schemas), {}, {}
    spellings = {name.casefold(): name for name in types}
    spellings |= dict(zip(flat_names(list(types)), types, strict=True)) | {n: n for n in types}
    settings = project.settings.of_dataset(dataset.name, dataset.answers)
    roles = schemas[-1].roles if schemas else {}
    ids = set(map(str.casefold, [] if dataset.combining else settings.id_columns))
    moments = (roles.get(role, []) for role in ("occurred_at", "ended_at"))
    clocks = {names[-1] for names in moments if names and types.get(names[-1]) == {ColumnType.TEXT}}
    for name, text in values.items():
        column, field = spellings.get(name) or spellings.get(name.casefold()), name.casefold()
        if (column or name).casefold() in ids:
            raise UsageError(f'"{name}" says which event this is, so it cannot be corrected.')
        if not column and field not in FIELDS:
            known = ", ".join(
                n for n in dict.fromkeys([*types, *FIELDS]) if n.casefold() not in ids
            )
            nested = " A nested value is set whole, as JSON." * ("." in name)
            raise UsageError(f'There is no column "{name}".{nested} These can be set: {known}.')
        if column:
            columns[column] = as_cell(column, types[column], text)
        if column in clocks and column not in roles.get("occurred_at", [])[:1]:
            check_time(name, text)
        if field in FIELDS:
            check_field(field, text)
            # In a combined dataset, the column may have that role for another member alone.
            if dataset.combining or column not in roles.get(field, []):
                fields[field] = text.strip()
    return Correction(
        id=0,
        dataset_id=dataset.id,
        event_id=event_id,
        columns=columns,
        fields=fields,
        hides=not values,
        corrected_by=by,
        corrected_at=now(),
        cleared_by=None,
        cleared_at=None,
    )


def _outcome(project: Project, dataset: Dataset, corrections: list[Correction]) -> list[str]:
    """Raises if the last one cannot be made."""
    new = corrections[-1]
    original = Events(project.db, dataset.id).look_up(pl.Series([new.event_id]), LINKED)
    if original.is_empty():
        raise UsageError(
            f'"{dataset.name}" has no event with the id "{new.event_id}". '
            f"The ids are in: timetiles export {dataset.name}"
        )
    if new.hides:
        return [f"Hid {new.event_id}."]
    with scratch(project) as workspace:
        [draft] = corrected(
            project, workspace, dataset.id, original, [c for c in corrections if not c.hides]
        )
    if any(aspect.fields == START for aspect in draft.unread):
        raise UsageError("With that, the event's date cannot be read. Write it as 2024-03-31.")
    said = [f"Corrected {new.event_id}."]
    start, end = (draft.fields[name] for name in ("occurred_at", "ended_at"))
    has_time = draft.fields["ended_precision"] in ("minute", "second")
    if start and end and (end < start if has_time else end.date() < start.date()):
        said.append("It now ends before it starts.")
    if draft.fields["latitude"] is None:
        if any(new.fields.get(name) for name in ("latitude", "longitude")):
            raise UsageError("The event has no location, so set both latitude and longitude.")
        if original["latitude"].count():
            said.append("It now has no location. To give it one, set latitude and longitude.")
    return said + ["It stays hidden until you clear its corrections."] * any(
        c.hides for c in corrections
    )
