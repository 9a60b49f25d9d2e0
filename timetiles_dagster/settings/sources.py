"""The settings of the sources."""

import re
from itertools import pairwise
from typing import Annotated, Any, Literal, Self

import yaml
from pydantic import (
    AfterValidator,
    ConfigDict,
    Field,
    PositiveInt,
    SecretStr,
    ValidationInfo,
    field_validator,
    model_validator,
)

from timetiles_dagster.domain.model import Model
from timetiles_dagster.domain.names import slug
from timetiles_dagster.settings.kinds import Cron, HomePath, Seconds, TextList, Zone
from timetiles_dagster.settings.web import Auth, Paging

UPLOADS = "uploads"
SECRET_NAME = re.compile(r"key|token|secret|pass|auth|sig|credential|appid", re.IGNORECASE)
Port = Annotated[int, Field(ge=1, le=65535)]


class Expectation(Model):
    cron: Cron
    """The deadline by which something must have arrived."""
    timezone: Zone | None = None
    grace: Seconds = 0
    look_again: Seconds = 600
    """How often to fetch while it is overdue."""


class Source(Model):
    dataset: Annotated[str, AfterValidator(slug)] | None = None
    """By default, an SFTP file's name decides, and otherwise the source's."""
    schedule: Cron | None = None
    """When to fetch. By default, with the nightly sweep."""
    timezone: Zone | None = None
    expect: Expectation | None = None


class UploadFolder(Model):
    expect: Expectation | None = None


class SftpSource(Source):
    type: Literal["sftp"]
    host: str
    port: Port = 22
    username: str
    key_file: HomePath | None = None
    password: SecretStr | None = None
    """The account's password or, with `key_file`, the key's passphrase."""
    known_hosts: HomePath = Field(default="~/.ssh/known_hosts", validate_default=True)
    path: str = "."
    pattern: TextList = ["*"]
    timeout: Seconds = 30
    settle_time: Seconds = 10
    poll_interval: Seconds = 30

    @model_validator(mode="after")
    def _has_credentials(self) -> Self:
        if not (self.key_file or self.password):
            raise ValueError("give key_file or password")
        return self


class UrlSource(Source):
    type: Literal["url"]
    url: SecretStr
    method: Literal["GET", "POST"] = "GET"
    params: dict[str, SecretStr] = {}
    headers: dict[str, SecretStr] = {}
    body: Any = Field(default=None, repr=False)
    """What a POST sends, as JSON."""
    auth: Auth | None = None
    records: str | None = None
    """The dotted path to the list of records in a JSON answer."""
    paging: Paging | None = None
    timeout: Seconds = 30

    @field_validator("method", mode="before")
    @classmethod
    def _upper(cls, method: object) -> object:
        return method.upper() if isinstance(method, str) else method


class CommandSource(Source):
    type: Literal["command"]
    command: list[SecretStr] = Field(min_length=1)
    """The program and its arguments. No shell is involved."""
    env: dict[str, SecretStr] = {}
    """Its whole environment."""
    cwd: HomePath = Field(default=".", validate_default=True)
    timeout: Seconds = 600

    @field_validator("command", mode="before")
    @classmethod
    def _is_list(cls, command: object) -> object:
        if isinstance(command, str):
            raise ValueError(
                "write it as a list, such as [python3, scrape.py], as no shell is used"
            )
        return command


class WebhookSource(Source):
    model_config = ConfigDict(serialize_by_alias=True)

    type: Literal["webhook"]
    secret: SecretStr | None = None
    """For Standard Webhooks signatures: `whsec_…`."""
    token: SecretStr | None = None
    """For `Authorization: Bearer …`."""
    public: bool = False
    """Take anybody's payloads."""
    payload_schema: dict[str, Any] | None = Field(default=None, alias="schema")
    """A JSON Schema for each record, or the path of a file that holds one."""
    max_bytes: PositiveInt = 1_000_000
    max_per_second: PositiveInt = 1_000
    seal_after: Seconds = 300
    seal_bytes: PositiveInt = 64_000_000

    @field_validator("payload_schema", mode="before")
    @classmethod
    def _read_schema(cls, schema: object, info: ValidationInfo) -> object:
        if not isinstance(schema, str):
            return schema
        path = (info.context or {})["home"] / schema
        try:
            return yaml.safe_load(path.read_bytes())
        except (OSError, yaml.YAMLError):
            raise ValueError(f"{path} cannot be read as JSON or YAML") from None

    @model_validator(mode="after")
    def _is_guarded(self) -> Self:
        guards = [
            guard.get_secret_value() for guard in (self.secret, self.token) if guard is not None
        ]
        if not all(guards) or bool(guards) == self.public:
            raise ValueError("give a secret or a token that is not empty, or else `public: true`")
        return self


AnySource = Annotated[
    SftpSource | UrlSource | CommandSource | WebhookSource, Field(discriminator="type")
]


class CollectorSettings(Model):
    host: str = "127.0.0.1"
    port: Port = 8787


def secrets_in(model: Model) -> list[str]:
    """Of a command's arguments and a URL's parameters, those count whose name says so."""
    found = []
    for name, value in model:
        if isinstance(value, Model):
            found += secrets_in(value)
        elif isinstance(value, SecretStr):
            found.append(value.get_secret_value())
        elif name == "params":
            found += [
                each.get_secret_value() for key, each in value.items() if SECRET_NAME.search(key)
            ]
        elif name == "command":
            words = [word for each in value for word in each.get_secret_value().split("=", 1)]
            found += [
                word
                for flag, word in pairwise(words)
                if flag.startswith("-") and SECRET_NAME.search(flag)
            ]
        elif name in ("env", "headers"):
            found += [each.get_secret_value() for each in value.values()]
    return found
