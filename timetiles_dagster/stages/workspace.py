"""What work on a sheet needs, with or without a database."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Protocol

from timetiles_dagster.domain.place import Locate, Location, Place
from timetiles_dagster.domain.transforms.step import References
from timetiles_dagster.geocoders.gazetteer import Gazetteer


class Address(NamedTuple):
    """What a provider is asked, and what its answers are held against."""

    query: str
    place: Place
    town: Location | None
    locate: Locate


class AddressAnswer(NamedTuple):
    location: Location | None
    is_awaited: bool
    """Whether a provider has yet to answer."""


class AddressFinder(Protocol):
    def find(
        self, address: Address, beat: Callable[[], None], *, may_ask: bool
    ) -> AddressAnswer: ...


@dataclass
class Workspace:
    folder: Path
    batch_size: int
    gazetteer: Gazetteer
    references: References
    on_progress: Callable[[int], None] = lambda _rows_done: None
    """Told the rows done so far in the current pass."""
    providers: AddressFinder | None = None
    renews_ids: bool = False
    """Whether old rows get today's ids, in place of those under which they are stored."""
    expired: Collection[Location] = ()
    """Providers' dots that the sheets may no longer keep."""
