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
from timetiles_dagster.geocoders.providers.addresses import Point, trusted
from timetiles_dagster.project import Project
from timetiles_dagster.settings.geocoding import ProviderSettings
from timetiles_dagster.stages.workspace import AddressAnswer
from timetiles_dagster.store.geocodes import CachedAnswer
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

    def find(
        self, query: str, town: Location | None, beat: Beat, *, may_ask: bool
    ) -> AddressAnswer:
        """Unless it may ask, the cache alone answers: safe in a transaction and in an outage."""
        cached = [(each, self._cache.answer(each.name, query)) for each in self._providers]
        # Whoever has found it before goes first, so that no other is asked about it.
        cached.sort(key=lambda pair: not _location(pair[0], pair[1], town))
        is_awaited = False
        for provider, answer in cached:
            if may_ask and not _is_fresh(provider, answer):
                # An expired answer stands until there is a new one: an outage must not move events.
                answer = self._renew(provider, query, beat) or answer
            if location := _location(provider, answer, town):
                return AddressAnswer(location, is_awaited=False)
            is_awaited |= answer is None
        return AddressAnswer(None, is_awaited)

    def _renew(self, provider: ProviderSettings, query: str, beat: Beat) -> CachedAnswer | None:
        if provider.name in self._stopped:
            return None
        with self._project.locks.held(f"geocoder {provider.name}", beat):
            is_answered = _is_fresh(provider, self._cache.answer(provider.name, query))
            if not is_answered and (cause := self._ask(provider, query, beat)):
                self._stopped.add(provider.name)
                log.warning("%s is not asked again in this run: %s.", provider.name, cause)
            return self._cache.answer(provider.name, query)

    def _ask(self, provider: ProviderSettings, query: str, beat: Beat) -> str | None:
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
            outcome = self._clients[name].ask(query)
            if not isinstance(outcome, Failure):
                self._note(provider)
                self._cache.keep(name, query, outcome)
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


def _is_fresh(provider: ProviderSettings, answer: CachedAnswer | None) -> bool:
    days = provider.terms.cache_days
    return answer is not None and (days is None or now() - answer.asked_at < timedelta(days))


def _location(
    provider: ProviderSettings, answer: CachedAnswer | None, town: Location | None
) -> Location | None:
    point = trusted([Point(*each) for each in answer.points], town) if answer else None
    return Location(*point, "address", provider.type) if point else None
