"""One run's use of the online geocoders: the cache, the order of fallback, the rate and the quota.

A provider's lock is held from the look into the cache to the stored answer. So concurrent runs ask
about an address once and take turns, with no transaction open.
"""

import logging
import time
from collections.abc import Callable
from datetime import timedelta
from typing import TYPE_CHECKING

from timetiles_dagster.domain.place import Location
from timetiles_dagster.geocoders.providers.agreement import trusted
from timetiles_dagster.project import Project
from timetiles_dagster.settings.geocoding import ProviderSettings
from timetiles_dagster.stages.workspace import Address, AddressAnswer
from timetiles_dagster.store.geocodes import Points
from timetiles_dagster.store.tables import now

if TYPE_CHECKING:
    from timetiles_dagster.geocoders.providers.client import Client

ATTEMPTS = 3
LONGEST_WAIT_SECONDS = 60
LONGEST_RETRY_AFTER_SECONDS = 86_400
BEAT_SECONDS = 0.25

Beat = Callable[[], None]
log = logging.getLogger(__name__)


class Providers:
    def __init__(self, project: Project) -> None:
        self._project, self._cache = project, project.geocodes
        self._providers = project.settings.geocoding.providers
        self._clients: dict[str, Client] = {}
        self._stopped: set[str] = set()

    def find(self, address: Address, beat: Beat, *, may_ask: bool) -> AddressAnswer:
        """Locate an address. Without `may_ask`, by the cache alone: safe in a transaction."""
        cached = [(each, self._cached(each, address)) for each in self._providers]
        # Whoever has found it before goes first, so that no other is asked about it.
        cached.sort(key=lambda pair: not pair[1])
        is_awaited = False
        for provider, points in cached:
            if may_ask and points is None:
                points = self._renew(provider, address, beat)
            if points:
                return AddressAnswer(Location(*points[0], "address", provider.type), False)
            is_awaited |= points is None
        return AddressAnswer(None, is_awaited)

    def _cached(self, provider: ProviderSettings, address: Address) -> Points | None:
        days = self._project.settings.geocoding.keep_days(provider.type)
        since = now() - timedelta(days) if days else None
        return self._cache.answer(provider.name, _question(address), since)

    def _renew(self, provider: ProviderSettings, address: Address, beat: Beat) -> Points | None:
        if provider.name in self._stopped:
            return None
        with self._project.locks.held(f"geocoder {provider.name}", beat):
            is_answered = self._cached(provider, address) is not None
            if not is_answered and (cause := self._ask(provider, address, beat)):
                self._stopped.add(provider.name)
                log.warning("%s is not asked again in this run: %s.", provider.name, cause)
            return self._cached(provider, address)

    def _ask(self, provider: ProviderSettings, address: Address, beat: Beat) -> str | None:
        """Gives the reason to stop asking this provider, if there is one."""
        from timetiles_dagster.geocoders.providers.client import Client, Failure

        name = provider.name
        if name not in self._clients:
            self._clients[name] = Client(provider)
        for attempt in range(ATTEMPTS):
            if provider.quota is not None and self._cache.requests_today(name) >= provider.quota:
                return "its daily_quota is spent"
            if not self._wait_for_turn(provider, beat):
                return "it asked for a long pause"
            self._note(provider, requests=1)
            outcome = self._clients[name].ask(address.query)
            if not isinstance(outcome, Failure):
                self._note(provider)
                # Judged now, as Google allows nothing but the coordinates to be cached.
                found = trusted(outcome, address.place, address.town, address.locate)
                self._cache.keep(name, _question(address), [found[:2]] if found else [])
                return None
            backoff = self._project.settings.retry_delay * 2**attempt if outcome.may_pass else 0
            self._note(provider, pause=max(outcome.retry_after, min(backoff, LONGEST_WAIT_SECONDS)))
            if not outcome.may_pass:
                break
        assert isinstance(outcome, Failure)
        return None if outcome.of_query else outcome.cause

    def _note(self, provider: ProviderSettings, requests: int = 0, pause: float = 0) -> None:
        seconds = max(provider.seconds_apart, min(pause, LONGEST_RETRY_AFTER_SECONDS))
        self._cache.note_usage(provider.name, requests, now() + timedelta(seconds=seconds))

    def _wait_for_turn(self, provider: ProviderSettings, beat: Beat) -> bool:
        turn = self._cache.next_request_at(provider.name)
        if (turn - now()).total_seconds() > max(LONGEST_WAIT_SECONDS, provider.seconds_apart):
            return False
        beat()
        while (left := (turn - now()).total_seconds()) > 0:
            time.sleep(min(left, BEAT_SECONDS))
            beat()
        return True


def _question(address: Address) -> str:
    """An answer holds only for the town that it was held against."""
    town = "{:.2f} {:.2f}".format(*address.town) if address.town else "no known town"
    return f"{address.query} in {town}"
