"""One place's location: the gazetteer's, or a provider's where it is a street address."""

from functools import partial

from timetiles_dagster.domain.place import Locate, Location, Place, Unresolved
from timetiles_dagster.geocoders.providers.addresses import is_address
from timetiles_dagster.stages.workspace import Address, Workspace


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

    `earlier` is what a provider has answered for it in this sheet before. Only a new answer
    replaces that, so an upgrade, an undo or a rebuild moves no such dot.
    """
    earlier = None if earlier in workspace.expired else earlier
    if earlier and not may_ask:
        return earlier, False
    offline = locate(place)
    if not workspace.providers or not is_address(place, offline, locate):
        return offline, False
    town = offline if isinstance(offline, Location) and offline.precision == "city" else None
    query = str(place)
    if default_country and isinstance(offline, Unresolved) and not place.country:
        query += f", {default_country}"
    beat = partial(workspace.on_progress, rows_done)
    online = workspace.providers.find(Address(query, place, town, locate), beat, may_ask=may_ask)
    if online.is_awaited and earlier:
        return earlier, False
    return online.location or offline, online.is_awaited
