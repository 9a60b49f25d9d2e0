"""The setting that sends files to workers on other machines."""

from importlib.util import find_spec
from typing import Any
from urllib.parse import urlsplit

from pydantic import Field, SecretStr, field_validator

from timetiles_dagster.domain.errors import UsageError
from timetiles_dagster.domain.model import Model
from timetiles_dagster.settings.home import Home

EXTRA = ("dagster_celery", "redis", "fsspec")
SWITCHES = {"true": True, "false": False}
NUMBERS = ("port", "timeout", "size", "attempts", "connections", "concurrency")
UNREACHABLE = "cannot be reached. Check that it runs, and the address in `workers.broker`."
REFUSALS = {
    "AuthenticationError": "refuses the login. Check the password in `workers.broker`.",
    "ResponseError": "refuses the request. Check the database number in `workers.broker`.",
}


class WorkerSettings(Model):
    broker: SecretStr
    """The Redis database in which runs wait for a worker."""
    files: SecretStr
    """Where received files are kept, as an fsspec URL such as s3://bucket/prefix."""
    storage_options: dict[str, Any] = Field(default={}, repr=False)
    """Passed to fsspec."""

    @field_validator("broker")
    @classmethod
    def _is_redis(cls, broker: SecretStr) -> SecretStr:
        # Celery hides a password in its usual place alone, and shows the rest of the address.
        try:
            url = urlsplit(broker.get_secret_value())
            fits = url.scheme in ("redis", "rediss") and bool(url.hostname) and url.port != 0
            rest = url.path + url.query + url.fragment
        except ValueError:
            fits, rest = False, ""
        if not fits or "@" in rest or "password" in rest:
            raise ValueError(
                "it must look like redis://:PASSWORD@HOST:PORT/NUMBER, "
                "with special characters percent-encoded"
            )
        return broker

    @field_validator("files")
    @classmethod
    def _is_url(cls, files: SecretStr) -> SecretStr:
        if "://" not in files.get_secret_value():
            raise ValueError("it must be a URL that every worker can reach, as s3://bucket/prefix")
        return files

    @field_validator("storage_options")
    @classmethod
    def _with_types(cls, options: dict[str, Any]) -> dict[str, Any]:
        return {key: _typed(key, value) for key, value in options.items()}

    @property
    def broker_address(self) -> str:
        return urlsplit(self.broker.get_secret_value()).netloc.rpartition("@")[2]

    def broker_trouble(self, error: BaseException) -> str:
        """The error in words, by its kind alone, as Redis may quote the password."""
        kind = type(error).__name__
        return f"Redis at {self.broker_address} {REFUSALS.get(kind, UNREACHABLE)}"

    def check_needs(self, home: Home) -> None:
        if home.database_url is None:
            raise UsageError(
                "`workers` needs a database that every machine can reach. "
                "Set TIMETILES_DATABASE_URL to a PostgreSQL address."
            )
        if not all(map(find_spec, EXTRA)):
            raise UsageError(
                "`workers` needs an extra. In your clone, run: pip install '.[celery]'"
            )


def _typed(key: str, value: Any) -> Any:
    """Settings are read as text. A number goes by its key, as a password may be all digits."""
    if isinstance(value, dict):
        return {name: _typed(name, item) for name, item in value.items()}
    if not isinstance(value, str):
        return value
    if key.endswith(NUMBERS) and value.isdecimal():
        return int(value)
    return SWITCHES.get(value.lower(), value)
