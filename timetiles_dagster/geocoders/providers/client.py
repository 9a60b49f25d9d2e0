"""One request to one provider. geopy's logs and errors can hold the key, so none gets out."""

import logging
from typing import Any, NamedTuple
from urllib.parse import urlencode

from geopy import exc
from geopy.adapters import AdapterHTTPError, URLLibAdapter
from geopy.geocoders import GoogleV3, Nominatim, OpenCage, Photon

from timetiles_dagster.domain.arrivals.retry_after import seconds_to_wait
from timetiles_dagster.geocoders.providers.answers import Found, is_in_doubt, read_answer
from timetiles_dagster.geocoders.providers.precision import FINER_THAN_TOWN
from timetiles_dagster.settings.geocoding import ProviderSettings

MOST_ANSWERS = 5
BAD_QUERY = (400, 413, 414)

# Unlike `disabled`, a filter outlasts the logging configuration that Dagster loads.
logging.getLogger("geopy").addFilter(lambda _record: False)


class Failure(NamedTuple):
    cause: str
    may_pass: bool = False
    """Whether asking again soon may help."""
    of_query: bool = False
    """Whether other addresses may still be answered."""
    retry_after: float = 0


class LocationIQ(Nominatim):  # type: ignore[misc]
    """geopy has no client for it, but it speaks Nominatim's protocol."""

    geocode_path = "/v1/search"

    def __init__(self, api_key: str, **options: Any) -> None:
        super().__init__(**options)
        self._api_key = api_key

    def _construct_url(self, base_api: str, params: dict[str, Any]) -> str:
        return f"{base_api}?{urlencode(params | {'key': self._api_key, 'matchquality': 1})}"


CLIENTS: dict[str, tuple[Any, dict[str, Any]]] = {
    "nominatim": (Nominatim, {"limit": MOST_ANSWERS, "addressdetails": True}),
    "photon": (Photon, {"limit": MOST_ANSWERS}),
    "google": (GoogleV3, {}),
    "opencage": (OpenCage, {"annotations": False}),
    "locationiq": (LocationIQ, {"limit": MOST_ANSWERS, "addressdetails": True}),
}


class Client:
    def __init__(self, provider: ProviderSettings) -> None:
        make, self._options = CLIENTS[provider.type]
        self._type = provider.type
        scheme, _, domain = provider.server.partition("://")
        key = provider.api_key if provider.terms.needs_key else None
        self._geocoder = make(
            **({"api_key": key.get_secret_value()} if key else {}),
            scheme=scheme.lower(),
            domain=domain,
            timeout=provider.timeout,
            user_agent="TimeTiles" + (f" ({provider.contact})" if provider.contact else ""),
            # The default adapter retries past our rate limit, and urllib3 logs each URL.
            adapter_factory=URLLibAdapter,
        )

    def ask(self, query: str) -> list[Found] | Failure:
        """The addresses found, best first. A town's centre is none, nor is one in doubt."""
        try:
            found = self._geocoder.geocode(query, exactly_one=False, **self._options) or []
            return [
                read_answer(self._type, each.raw, each.latitude, each.longitude)
                for each in found[:MOST_ANSWERS]
                if FINER_THAN_TOWN[self._type](each.raw) and not is_in_doubt(each.raw)
                if each.latitude or each.longitude
            ]
        except Exception as error:  # geopy trips in many ways over an answer of another shape.
            return _outcome(error)


def _outcome(error: Exception) -> list[Found] | Failure:
    if isinstance(reply := error.__cause__, AdapterHTTPError):
        status, text = reply.status_code, reply.text or ""
        if status == 404 and "Unable to geocode" in text:
            return []
        is_spent = status == 402 or "Rate Limited Day" in text
        return Failure(
            "its quota is spent" if is_spent else f"it answered HTTP {status}",
            may_pass=not is_spent and (status in (408, 429) or status >= 500),
            of_query=status in BAD_QUERY,
            retry_after=seconds_to_wait(reply.headers.get("retry-after")),
        )
    if isinstance(error, exc.GeocoderQuotaExceeded):
        # geopy raises this for Google's OVER_QUERY_LIMIT, which passes, and OVER_DAILY_LIMIT too.
        return Failure("its quota is spent, or its key or billing is not valid", may_pass=True)
    if isinstance(error, exc.GeocoderQueryError):
        return Failure("it refused the request; check the key")
    return Failure("it could not be reached, or gave no usable answer", may_pass=True)
