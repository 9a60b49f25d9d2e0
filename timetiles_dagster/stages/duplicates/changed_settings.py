"""A change in how files are read, such as declaring a column text, can give a row another id."""

from typing import Any

import polars as pl

from timetiles_dagster.domain.errors import BadInputError
from timetiles_dagster.project import Project
from timetiles_dagster.settings.dataset import DatasetSettings, dataset_level, merge, sheet_level
from timetiles_dagster.stages.sheet import Sheet
from timetiles_dagster.store.events import Events
from timetiles_dagster.store.jobs import AssignedJob

NO_BEARING = ("limits", "payload_schemas", "sheets", "default_country", "coordinate_order")


def would_double(project: Project, job: AssignedJob, sheet: Sheet) -> bool:
    """Whether the dataset holds rows of this sheet under the ids that earlier settings gave."""
    today, events = sheet.settings.as_stated(), Events(project.db, job.dataset_id)
    bearing = _bearing(today)
    kept = {key: today[key] for key in today if key not in bearing}
    for earlier in _earlier_readings(project, job, bearing):
        as_before = sheet.under(DatasetSettings.model_validate(kept | earlier))
        try:
            if as_before.read().questions:
                continue
        except BadInputError:
            continue
        moved = _ids(as_before).join(_ids(sheet), "id", how="anti")
        batches = moved.iter_slices(project.settings.batch_size)
        if any(events.look_up(batch["id"]).height for batch in batches):
            return True
    return False


def _earlier_readings(
    project: Project, job: AssignedJob, today: dict[str, Any]
) -> list[dict[str, Any]]:
    """How sheets were read when they landed, where settings or columns' types have changed."""
    dataset, found = project.datasets.get(job.dataset_id), []
    for settings, answers in project.jobs.readings(job.dataset_id):
        now = project.settings.of_dataset(
            dataset.name, merge(dataset_level(dataset.answers), answers)
        )
        then = _bearing(merge({"renames": answers.get("renames", {})}, settings))
        # Other answers, such as the order of dates, may rightly differ from sheet to sheet.
        is_retyped = then.get("columns") != today.get("columns")
        if (is_retyped or then != _bearing(now.as_stated())) and then not in found:
            found.append(then)
    return found


def _bearing(settings: dict[str, Any]) -> dict[str, Any]:
    chosen = sheet_level(settings).items()
    return {key: value for key, value in chosen if key not in NO_BEARING and value != {}}


def _ids(sheet: Sheet) -> pl.DataFrame:
    return pl.concat(keys.select("id") for keys in sheet.prepare().row_keys())
