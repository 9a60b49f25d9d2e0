"""How a URL source signs in and turns pages."""

from typing import Annotated, Literal, Self

from pydantic import Field, NonNegativeInt, PositiveInt, SecretStr, model_validator

from timetiles_dagster.domain.model import Model


class ApiKey(Model):
    type: Literal["api_key"]
    key: SecretStr
    header: str = "X-API-Key"
    param: str | None = None
    """Send it as this query parameter, and not as a header."""


class Bearer(Model):
    type: Literal["bearer"]
    token: SecretStr


class Basic(Model):
    type: Literal["basic"]
    username: str
    password: SecretStr


class OAuth(Model):
    """The client credentials grant."""

    type: Literal["oauth"]
    token_url: SecretStr
    client_id: str
    client_secret: SecretStr
    scope: str | None = None
    send_as: Literal["basic", "form"] = "basic"


Auth = Annotated[ApiKey | Bearer | Basic | OAuth, Field(discriminator="type")]


class Paging(Model):
    type: Literal["offset", "page", "cursor", "next_link"]
    param: str | None = None
    """The name of the offset, page or cursor parameter. By default, that word."""
    in_body: bool = False
    """Send it in a POST's body, and not in the query."""
    start: NonNegativeInt | None = None
    """The first offset or page: 0 or 1 by default."""
    path: str | None = None
    """The dotted path to the next cursor or link. A link is otherwise in the `Link` header."""
    total: str | None = None
    """The dotted path to the number of records in all. Getting fewer fails the fetch."""
    max_pages: PositiveInt = 1_000

    @model_validator(mode="after")
    def _has_path(self) -> Self:
        if self.type == "cursor" and not self.path:
            raise ValueError("paging by cursor needs the `path` to the next cursor")
        return self
