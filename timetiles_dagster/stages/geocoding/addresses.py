"""One place's location: the gazetteer's, or a provider's where it is a street address."""

from functools import partial

from timetiles_dagster.domain.place import Locate, Location, Place, Unresolved
from timetiles_dagster.geocoders.providers.addresses import is_address
from timetiles_dagster.stages.workspace import Workspace


def geocode(
    place: Place,
    locate: Locate,
    workspace: Workspace,
    *,
    earlier: Location | None,
    default_country: str | None,
    rows_done: int,
    may_ask: bool,
) -> tuple[Location | Unresolved, bool]:
    """The best answer so far, and whether the place still awaits a provider's.

    `earlier` is what a provider has answered for it in this sheet before.
    """
    offline = locate(place)
    if not workspace.providers or not is_address(place, offline, locate):
        return offline, False
    town, query = offline if isinstance(offline, Location) else None, str(place)
    if default_country and not (town or place.country):
        query += f", {default_country}"
    beat = partial(workspace.on_progress, rows_done)
    online = workspace.providers.find(query, town, beat, may_ask=may_ask)
    if online.is_awaited and earlier:
        return earlier, False
    return online.location or offline, online.is_awaited
