"""Where people reach the Dagster UI."""

import re

from pydantic import field_validator

from timetiles_dagster.domain.model import Model

_ORIGIN = re.compile(r"(https?)://([\w.-]+|\[[\da-f:]+\])(:\d+)?/?", re.ASCII)
_USUAL_PORTS = {"http": ":80", "https": ":443"}


class UiSettings(Model):
    url: str | None = None
    """The address of a proxy in front of it. Without one, it answers to loopback names alone."""

    @field_validator("url")
    @classmethod
    def _as_origin(cls, url: str | None) -> str | None:
        """As a browser spells it."""
        if url is None:
            return None
        if not (found := _ORIGIN.fullmatch(url.strip().lower())):
            raise ValueError("write it as https://host or https://host:port, with no path")
        scheme, host, port = found.groups("")
        return f"{scheme}://{host}{'' if port == _USUAL_PORTS[scheme] else port}"
