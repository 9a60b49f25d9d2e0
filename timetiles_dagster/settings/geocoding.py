"""The online geocoders that a user has named, and the places pinned by hand."""

from typing import Annotated, Literal, Self
from urllib.parse import urlsplit

from pydantic import Field, NonNegativeInt, SecretStr, field_validator, model_validator

from timetiles_dagster.domain.model import Model
from timetiles_dagster.domain.provider_terms import TERMS, Terms
from timetiles_dagster.settings.kinds import Seconds

Pin = tuple[Annotated[float, Field(ge=-90, le=90)], Annotated[float, Field(ge=-180, le=180)]]
OWN_SERVER_PER_MINUTE = 600


class ProviderSettings(Model):
    type: Literal["nominatim", "photon", "google", "opencage", "locationiq"]
    """The service, or the software that your own server runs."""
    api_key: SecretStr | None = None
    """Google, OpenCage and LocationIQ need one."""
    url: str | None = None
    """Another server than the provider's public one."""
    contact: Annotated[str, Field(pattern=r"^[ -~]+$")] | None = None
    """A mail or web address for the User-Agent. The public Nominatim server asks for one."""
    timeout: Annotated[Seconds, Field(gt=0, le=300)] = 10
    """How long to wait for an answer."""
    requests_per_minute: Annotated[float, Field(ge=0.01)] | None = None
    """By default, what the provider's free plan allows, or 600 on your own server."""
    daily_quota: NonNegativeInt | None = None
    """Requests in a UTC day."""
    keep_days: Annotated[int, Field(ge=2, le=36_500)] | Literal["forever"] | None = None
    """How long your contract lets you keep answers. By default 30 for Google, 2 for LocationIQ."""

    @field_validator("url")
    @classmethod
    def _is_a_server(cls, url: str) -> str:
        parts = urlsplit(url)
        if (
            parts.scheme not in ("http", "https")
            or not parts.hostname
            or set(url) & set("@?#")
            or parts.netloc.endswith(":")
        ):
            raise ValueError("write it as https://host/path, with no password or query")
        return url.rstrip("/")

    @model_validator(mode="after")
    def _meets_the_terms(self) -> Self:
        if self.terms.needs_key and not self.api_key:
            raise ValueError(f"{self.type} needs an `api_key`")
        if self.is_public_nominatim and not self.contact:
            raise ValueError("the public Nominatim server needs your `contact`, a mail address")
        return self

    @property
    def terms(self) -> Terms:
        return TERMS[self.type]

    @property
    def server(self) -> str:
        return self.url or self.terms.url

    @property
    def name(self) -> str:
        """Answers, usage and the rate limit are kept under it."""
        return self.type if self._is_public else f"{self.type} at {self.server}"

    @property
    def seconds_apart(self) -> float:
        is_own = not (self._is_public or self.terms.needs_key)
        usual = OWN_SERVER_PER_MINUTE if is_own else self.terms.per_minute
        return 60 / (self.requests_per_minute or usual)

    @property
    def quota(self) -> int | None:
        return self.terms.daily_quota if self.daily_quota is None else self.daily_quota

    @property
    def is_public_nominatim(self) -> bool:
        return self.type == "nominatim" and self._is_public

    @property
    def _is_public(self) -> bool:
        return urlsplit(self.server).hostname == urlsplit(self.terms.url).hostname


class GeocodingSettings(Model):
    providers: list[ProviderSettings] = []
    """Asked about street addresses, in this order. With none, nothing leaves the machine."""

    def keep_days(self, kind: str) -> int | None:
        """How long answers may be kept (None: for ever), also once the provider is unlisted."""
        stated = (each.keep_days for each in self.providers if each.type == kind)
        days = next(filter(None, stated), TERMS[kind].keep_days)
        return None if days == "forever" else days
