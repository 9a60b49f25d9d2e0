"""Coordinates for the rows that bring none, looked up once for each distinct place."""

from collections import Counter
from collections.abc import Callable, Mapping

import polars as pl

from timetiles_dagster.domain.events.event import EVENT
from timetiles_dagster.domain.place import Location, Place, Unresolved
from timetiles_dagster.settings.dataset import DatasetSettings
from timetiles_dagster.stages.duplicates.prepared import PreparedRows
from timetiles_dagster.stages.geocoding.addresses import geocode
from timetiles_dagster.stages.geocoding.listed import ByPlace
from timetiles_dagster.stages.results import GeocodingResult, UnresolvedPlace
from timetiles_dagster.stages.workspace import Workspace

PARTS = [f"place_{part}" for part in Place._fields]
LOCATION = ["latitude", "longitude", "location_precision", "location_source"]
FOUND = pl.Schema(
    dict.fromkeys(PARTS, pl.String()) | {f"found_{name}": EVENT[name] for name in LOCATION}
)


def locate_places(
    rows: PreparedRows,
    settings: DatasetSettings,
    workspace: Workspace,
    earlier: Mapping[Place, Location],
    *,
    may_ask: bool,
) -> GeocodingResult:
    """The providers' `earlier` answers for this sheet stand where they have none today."""
    figures = dict.fromkeys(["located_by_file", "geocoded", "unresolved", "bad_coordinates"], 0)
    wanted: Counter[Place] = Counter()
    for frame in rows.kept(["latitude", "bad_coordinates", *PARTS]):
        figures["located_by_file"] += frame["latitude"].count()
        figures["bad_coordinates"] += int(frame["bad_coordinates"].sum())
        named = pl.any_horizontal(pl.col(PARTS).is_not_null())
        distinct = frame.filter(pl.col("latitude").is_null(), named).group_by(PARTS).len()
        for *parts, count in distinct.sort(PARTS).iter_rows():
            wanted[Place(*parts)] += count

    pins = ByPlace(settings.pins)
    before = ByPlace({str(place): location for place, location in earlier.items()}, wanted)
    locator = workspace.gazetteer.for_sheet(wanted, settings.default_country)
    found, unresolved = [], []
    awaiting, done = 0, figures["located_by_file"]
    for place, count in wanted.items():
        answer: Location | Unresolved
        if pin := pins.get(place):
            answer = Location(*pin, "point", "pin")
        else:
            answer, is_awaited = geocode(
                place,
                locator.locate,
                workspace,
                earlier=before.get(place),
                default_country=settings.default_country,
                rows_done=done,
                may_ask=may_ask,
            )
            awaiting += count * is_awaited
        if isinstance(answer, Location):
            found.append((place, answer))
        else:
            unresolved.append(UnresolvedPlace(place, count, answer.candidates))
        figures["geocoded" if isinstance(answer, Location) else "unresolved"] += count
        workspace.on_progress(done := done + count)

    if workspace.providers:
        figures["awaiting_provider"] = awaiting
    return GeocodingResult(
        found=found,
        unresolved=sorted(unresolved, key=lambda miss: (-miss.rows, str(miss.place))),
        figures=figures | {"distinct_places": len(wanted)},
        notes=[
            f'The sheet\'s other places settled some, such as "{place}", which was taken for '
            f"{town}. A pin overrides that."
            for place, town in locator.settled_by_sheet.items()
        ],
    )


def locating(places: GeocodingResult) -> Callable[[pl.DataFrame], pl.DataFrame]:
    """A function that gives rows their location, with its source and precision."""
    answers = [(*place, *location[:4]) for place, location in places.found]
    found = pl.DataFrame(answers, FOUND, orient="row")
    from_file = pl.col("latitude").is_not_null()

    def locate(rows: pl.DataFrame) -> pl.DataFrame:
        source, precision = (pl.when(from_file).then(pl.lit(text)) for text in ("file", "point"))
        rows = rows.with_columns(location_source=source, location_precision=precision)
        if found.is_empty():
            return rows
        joined = rows.join(found, PARTS, how="left", nulls_equal=True, maintain_order="left")
        return joined.with_columns(pl.coalesce(name, f"found_{name}") for name in LOCATION)

    return locate
