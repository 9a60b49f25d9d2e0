"""How a URL source signs in and turns pages."""

from typing import Annotated, Literal, Self

from pydantic import Field, NonNegativeInt, PositiveInt, SecretStr, model_validator

from timetiles_dagster.domain.model import Model


class ApiKey(Model):
    """A key in a header or a query parameter."""

    type: Literal["api_key"]
    key: SecretStr
    """The key, best written as `${NAME}`."""
    header: str = "X-API-Key"
    """The header that carries it."""
    param: str | None = None
    """Send it as this query parameter, and not as a header."""


class Bearer(Model):
    """A token in the `Authorization` header."""

    type: Literal["bearer"]
    token: SecretStr
    """The token, best written as `${NAME}`."""


class Basic(Model):
    """HTTP basic authentication."""

    type: Literal["basic"]
    username: str
    """The account to sign in as."""
    password: SecretStr
    """Its password, best written as `${NAME}`."""


class OAuth(Model):
    """The client credentials grant or, with a `username`, the password grant."""

    type: Literal["oauth"]
    token_url: SecretStr
    """The address that gives out access tokens."""
    client_id: str | None = None
    """The client's id."""
    client_secret: SecretStr | None = None
    """The client's secret, best written as `${NAME}`. A public client has none."""
    username: str | None = None
    """The account to sign in as, by the password grant."""
    password: SecretStr | None = None
    """Its password, best written as `${NAME}`."""
    scope: str | None = None
    """The scopes to ask for, with spaces between."""
    send_as: Literal["basic", "form"] = "basic"
    """Whether the id and secret go in a `basic` header or in the `form`."""

    @model_validator(mode="after")
    def _has_credentials(self) -> Self:
        if (self.username is None) != (self.password is None):
            raise ValueError("the password grant needs both `username` and `password`")
        if self.client_secret is not None and self.client_id is None:
            raise ValueError("give the `client_id` that the `client_secret` belongs to")
        if self.username is None and self.client_secret is None:
            raise ValueError("give `client_id` and `client_secret`, or `username` and `password`")
        return self


Auth = Annotated[ApiKey | Bearer | Basic | OAuth, Field(discriminator="type")]


class Paging(Model):
    type: Literal["auto", "none", "offset", "page", "cursor", "next_link"] = "auto"
    """`auto` goes on as the answer shows, and `none` takes the first page alone."""
    param: str | None = None
    """The name of the offset, page or cursor parameter. By default, that word."""
    in_body: bool = False
    """Send it in a POST's body, and not in the query."""
    start: NonNegativeInt | None = None
    """The first offset or page. By default 0, and for pages 1 where there is no page 0."""
    path: str | None = None
    """The dotted path to the next cursor or link. A link is otherwise looked for."""
    trust_path: bool = False
    """Take the last page for the last, though something in the answer looks like more."""
    total: str | None = None
    """The dotted path to the number of records in all, where it has no usual name."""
    max_pages: PositiveInt | None = None
    """Reaching this many pages fails the fetch. By default 10,000, or as many as a total takes."""

    @model_validator(mode="after")
    def _has_path(self) -> Self:
        if self.type == "cursor" and not self.path:
            raise ValueError("paging by cursor needs the `path` to the next cursor")
        if self.type in ("auto", "none") and (self.param or self.path or self.start is not None):
            raise ValueError("say its `type`: offset, page, cursor or next_link")
        return self
