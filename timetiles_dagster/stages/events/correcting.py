"""What corrections make of the events that files give."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

import msgspec
import polars as pl

from timetiles_dagster.domain.columns.column_type import ColumnType
from timetiles_dagster.domain.columns.schema import Schema, SchemaColumn
from timetiles_dagster.domain.dates import DateFormat, parse_dates
from timetiles_dagster.domain.events.event import MEMBER_LIST, MEMBERS, PLACE_FIELDS
from timetiles_dagster.domain.events.overlay import END, START, Draft
from timetiles_dagster.domain.files.json_cells import Record
from timetiles_dagster.domain.reading.typed_dates import respelt
from timetiles_dagster.geocoders.zones import EXACT_ENOUGH
from timetiles_dagster.project import Project
from timetiles_dagster.readers.typed.json_texts import as_json, as_text
from timetiles_dagster.stages.combining.suppliers import readings_of
from timetiles_dagster.stages.events.derivation import Deriver
from timetiles_dagster.stages.opening import settings_then
from timetiles_dagster.stages.workspace import Workspace
from timetiles_dagster.store.corrections import Correction

SOURCE = "correction"
_MOMENTS = {"occurred_at": START, "ended_at": END}
_ONE_MOMENT = Schema(
    columns=[
        SchemaColumn(name="date", type=ColumnType.DATE),
        *(SchemaColumn(name=name, type=ColumnType.NUMBER) for name in PLACE_FIELDS[:2]),
    ],
    roles={"occurred_at": ["date"], "latitude": ["latitude"], "longitude": ["longitude"]},
)
"""A time that somebody sets is read like one in a file, so that it is in the dataset's zone."""


def corrected(
    project: Project,
    workspace: Workspace,
    dataset_id: int,
    originals: pl.DataFrame,
    corrections: Sequence[Correction],
) -> list[Draft]:
    """The events that are to be seen. The later of two corrections wins."""
    of_event, found = defaultdict(list), []
    for each in corrections:
        of_event[each.event_id].append(each)
    hidden = [each.event_id for each in corrections if each.hides]
    shown = originals.remove(pl.col("id").is_in(hidden))
    for (job_id, schema_id, members), own in shown.group_by("job_id", "schema_id", _datasets()):
        if members:
            readings = readings_of(project, dataset_id, members.split())
        else:
            version = project.schemas.get(schema_id)
            readings = [(settings_then(project.jobs.get(job_id)), version.definition)]
        drafts = [(Draft.of(event), dict[str, str]()) for event in own.iter_rows(named=True)]
        derivers = [Deriver(workspace, *reading) for reading in readings]
        for deriver, (_, schema) in zip(derivers, readings, strict=True):
            for draft, fields in drafts:
                for each in of_event[draft.fields["id"]]:
                    cells = {
                        name: msgspec.Raw(text)
                        for name, text in each.columns.items()
                        if _reader_of(name, derivers) is deriver
                    }
                    draft.lay(cells, _typed_dates(cells, schema), deriver.aspects, None)
                    fields |= each.fields
            deriver.complete(draft for draft, _ in drafts)
        _set_fields(drafts, Deriver(workspace, readings[0][0], _ONE_MOMENT))
        found += [draft for draft, _ in drafts]
    return found


def _datasets() -> pl.Expr:
    """The datasets of a combined event's members, with spaces between."""
    members = pl.col(MEMBERS).str.json_decode(MEMBER_LIST)
    return members.list.eval(pl.element().struct.field("dataset")).list.join(" ")


def _reader_of(column: str, derivers: Sequence[Deriver]) -> Deriver:
    """The most trusted for which the column has a role."""
    knowing = (each for each in derivers if any(column in a.columns for a in each.aspects))
    return next(knowing, derivers[0])


def _typed_dates(cells: Record, schema: Schema) -> Record:
    others = {each.name for each in schema.columns if each.type not in (ColumnType.DATE, None)}
    written = {name: as_text(cell) for name, cell in cells.items() if name not in others}
    texts = pl.Series(list(written.values()), dtype=pl.String)
    typed = respelt(texts, parse_dates(texts, DateFormat())) if written else texts
    return {name: as_json(text) for name, text in zip(written, typed, strict=True) if text}


def _set_fields(drafts: Sequence[tuple[Draft, Mapping[str, str]]], deriver: Deriver) -> None:
    moments: list[tuple[Draft, tuple[str, ...], Draft]] = []
    for draft, fields in drafts:
        if "title" in fields:
            draft.fields["title"] = fields["title"] or None
        if degrees := {name: fields[name] for name in PLACE_FIELDS[:2] if name in fields}:
            point = [degrees.get(name, draft.fields[name]) for name in PLACE_FIELDS[:2]]
            is_whole = all(each not in (None, "") for each in point)
            place = [*map(float, point), SOURCE, "point"] if is_whole else [None] * 4
            draft.fields |= dict(zip(PLACE_FIELDS, place, strict=True))
        moments += _moments(draft, fields, deriver)
    deriver.complete(moment for *_, moment in moments)
    for draft, names, moment in moments:
        draft.fields |= {own: moment.fields.get(of) for own, of in zip(names, START, strict=True)}
        draft.unread = {aspect for aspect in draft.unread if aspect.fields != names}


def _moments(
    draft: Draft, fields: Mapping[str, str], deriver: Deriver
) -> Iterator[tuple[Draft, tuple[str, ...], Draft]]:
    is_exact = draft.fields["location_precision"] in EXACT_ENOUGH
    point = {name: as_json(draft.fields[name]) for name in PLACE_FIELDS[:2] if is_exact}
    for field, names in _MOMENTS.items():
        if field in fields:
            cells = point | {"date": as_json(fields[field] or None)}
            yield draft, names, Draft({}, cells, {}, {deriver.aspects.start})
