"""All of a dataset's unresolved places, from the stored results of its sheets."""

import json
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from timetiles_dagster.domain.errors import UsageError
from timetiles_dagster.domain.place import Namesake
from timetiles_dagster.domain.wording import ask_its_members
from timetiles_dagster.project import Project
from timetiles_dagster.stages.geocoding.listed import ByPlace
from timetiles_dagster.stages.stored import stored_results


class OpenPlace(NamedTuple):
    place: str
    rows: int
    candidates: list[Namesake]


class OpenPlaces(NamedTuple):
    places: list[OpenPlace]
    """The most frequent first, without those that have a pin by now."""
    unlisted_rows: int
    """Those of sheets whose results are lost, or are an older version's."""


def open_places(project: Project, dataset: str) -> OpenPlaces:
    found = project.datasets.by_name(dataset)
    if found.combining:
        raise UsageError(ask_its_members(found.name, "places", found.combining.combine))
    pins = ByPlace(project.settings.of_dataset(found.name).pins)
    rows: Counter[str] = Counter()
    candidates, unlisted = {}, 0
    for job in project.jobs.of_dataset(found.id):
        if job.landed and (expected := job.figures.get("unresolved")):
            result = stored_results(project, job).geocoding
            misses = result.unresolved if result else []
            unlisted += max(0, expected - sum(miss.rows for miss in misses))
            for miss in (miss for miss in misses if not pins.get(miss.place)):
                rows[str(miss.place)] += miss.rows
                candidates[str(miss.place)] = list(miss.candidates)
    ranked = sorted(rows, key=lambda name: (-rows[name], name))
    return OpenPlaces([OpenPlace(name, rows[name], candidates[name]) for name in ranked], unlisted)


def as_pins(places: list[OpenPlace]) -> Iterator[str]:
    """Lines of YAML. All are comments, so that pasting them chooses nothing."""
    for place, rows, candidates in places:
        count = f"{rows:,} {'row' if rows == 1 else 'rows'}"
        for name, latitude, longitude in candidates:
            yield f"# {_quoted(place)}: [{latitude}, {longitude}]  # {count}; {name}"
        if not candidates:
            yield f"# {_quoted(place)}: [LATITUDE, LONGITUDE]  # {count}; unknown"


def _quoted(place: str) -> str:
    """A line break would end the comment, and ${ would name a variable. Pins heed neither."""
    text = "".join(each if each.isprintable() else " " for each in place).replace("${", "$ {")
    return json.dumps(text, ensure_ascii=False)
