"""The settings of the sources."""

import base64
from contextlib import suppress
from pathlib import Path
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

from timetiles_dagster.domain.errors import UsageError
from timetiles_dagster.domain.files.names import slug
from timetiles_dagster.domain.model import Model
from timetiles_dagster.settings.incremental import Watermark, check_request
from timetiles_dagster.settings.kinds import (
    Cron,
    HomePath,
    Schedule,
    Seconds,
    TextList,
    Zone,
    from_home,
)
from timetiles_dagster.settings.web import Auth, Paging

UPLOADS = "uploads"
Port = Annotated[int, Field(ge=1, le=65535)]


class Expectation(Model):
    cron: Cron
    """The deadline by which something must have arrived."""
    timezone: Zone | None = None
    """The deadline's zone. By default, the source's."""
    grace: Seconds = 0
    """How long after the deadline a file is still in time."""
    look_again: Seconds = 600
    """How often to fetch while it is overdue."""


class Source(Model):
    dataset: Annotated[str, AfterValidator(slug)] | None = None
    """By default, an SFTP file's name decides, and otherwise the source's."""
    schedule: Schedule | None = None
    """When to fetch. By default, with the nightly sweep."""
    timezone: Zone | None = None
    """The zone of its schedule, deadline and placeholders. By default, the file's `timezone`."""
    expect: Expectation | None = None
    """A deadline. An alert goes out if nothing has come by then."""

    def feeds(self, name: str) -> str:
        """The dataset of the source with this name, where its files' names do not decide."""
        return self.dataset or slug(name)


class UploadFolder(Model):
    expect: Expectation | None = None
    """A deadline. An alert goes out if nothing has come by then."""


class SftpSource(Source):
    """Takes each new or changed file in a folder on an SFTP server."""

    type: Literal["sftp"]
    host: str
    """The server's name or address."""
    port: Port = 22
    """The server's port."""
    username: str
    """The account to sign in as."""
    key_file: HomePath | None = None
    """The path of a private key."""
    passphrase: SecretStr | None = None
    """What opens an encrypted key. It is never sent."""
    password: SecretStr | None = None
    """The account's password. Beside an encrypted key and no `passphrase`, it is that instead."""
    known_hosts: HomePath = Field(default="~/.ssh/known_hosts", validate_default=True)
    """An OpenSSH file that holds the server's host key. An unknown key is refused."""
    path: str = "."
    """The folder on the server. Its subfolders are not read."""
    pattern: TextList = ["*"]
    """Patterns for the names of the files to take, such as `*.csv`."""
    timeout: Seconds = 30
    """How long to wait for the server at each step."""
    settle_time: Seconds = 10
    """How long a file's size and time must stay unchanged before it is taken."""
    poll_interval: Seconds = 30
    """How often the daemon looks into the folder."""

    @model_validator(mode="after")
    def _has_credentials(self) -> Self:
        if not (self.key_file or self.password):
            raise ValueError("give key_file or password")
        return self


class UrlSource(Source):
    """Fetches a file or the pages of an API."""

    type: Literal["url"]
    url: SecretStr
    """An http:// or https:// address. Its path and query may hold placeholders."""
    method: Literal["GET", "POST"] = "GET"
    """GET or POST."""
    params: dict[str, SecretStr] = {}
    """Query parameters, added to those in `url`. `{{ now - 7d | date }}` is a placeholder."""
    headers: dict[str, SecretStr] = {}
    """Request headers. They go to the source's own host alone."""
    body: Any = Field(default=None, repr=False)
    """What a POST sends, as JSON. Its texts may hold placeholders."""
    watermark: Watermark | None = None
    """What `{{ watermark }}` stands for: the greatest value of a column that has landed."""
    auth: Auth | None = None
    """How to sign in."""
    records: str | None = None
    """The dotted path to the list of records in a JSON answer."""
    paging: Paging = Paging()
    """How to get from one page to the next. By default, the answer shows it."""
    timeout: Seconds = 30
    """How long the server may stay silent."""

    @field_validator(
        "method", mode="before", json_schema_input_type=Literal["GET", "POST", "get", "post"]
    )
    @classmethod
    def _upper(cls, method: object) -> object:
        return method.upper() if isinstance(method, str) else method

    @model_validator(mode="after")
    def _can_be_filled(self) -> Self:
        request = {"url": self.url.get_secret_value(), "body": self.body}
        for key, values in (("params", self.params), ("headers", self.headers)):
            request[key] = {name: value.get_secret_value() for name, value in values.items()}
        check_request(request, self.watermark)
        return self


class CommandSource(Source):
    """Runs a program, whose standard output is the file."""

    type: Literal["command"]
    command: list[SecretStr] = Field(min_length=1)
    """The program and its arguments. No shell is involved."""
    env: dict[str, SecretStr] = {}
    """Its whole environment."""
    cwd: HomePath = Field(default=".", validate_default=True)
    """The folder that it runs in. By default, the home folder."""
    timeout: Seconds = 600
    """How long it may run."""

    @field_validator("command", mode="before")
    @classmethod
    def _is_list(cls, command: object) -> object:
        if isinstance(command, str):
            raise ValueError(
                "write it as a list, such as [python3, scrape.py], as no shell is used"
            )
        return command


class WebhookSource(Source):
    """Takes JSON that is posted to the collector at /hooks/NAME."""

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
    """The largest payload."""
    max_per_second: PositiveInt = 1_000
    """The most requests in a second."""
    seal_after: Seconds = 300
    """How long payloads are gathered before they become a file."""
    seal_bytes: PositiveInt = 64_000_000
    """The size at which gathered payloads become a file sooner."""

    @field_validator("payload_schema", mode="before", json_schema_input_type=dict[str, Any] | str)
    @classmethod
    def _read_schema(cls, schema: object, info: ValidationInfo) -> object:
        if not isinstance(schema, str):
            return schema
        path = from_home(Path(schema), info)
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

    def signing_key(self, name: str) -> bytes | None:
        """The decoded `secret`. Loading does not check it, as only the collector needs it."""
        if self.secret is None:
            return None
        encoded = self.secret.get_secret_value().removeprefix("whsec_").rstrip("=")
        with suppress(ValueError):
            if key := base64.b64decode(encoded + "=" * (-len(encoded) % 4), validate=True):
                return key
        raise UsageError(f'The secret of "{name}" must be `whsec_` and then base64.')


AnySource = Annotated[
    SftpSource | UrlSource | CommandSource | WebhookSource, Field(discriminator="type")
]


class CollectorSettings(Model):
    host: str = "127.0.0.1"
    """The address to listen on. It speaks plain HTTP, so put a proxy in front."""
    port: Port = 8787
    """The port to listen on."""
