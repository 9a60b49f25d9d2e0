"""Everything that timetiles.yaml can say."""

import re
from collections.abc import Iterable
from fnmatch import fnmatchcase
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    PositiveInt,
    PrivateAttr,
    SecretStr,
    ValidationInfo,
    field_validator,
)

from timetiles_dagster.domain.about import Credits
from timetiles_dagster.domain.arrivals.receipts import RECEIPT_ID
from timetiles_dagster.domain.errors import SettingsError, UsageError
from timetiles_dagster.domain.files.names import dataset_from_file_name, slug
from timetiles_dagster.domain.model import Model
from timetiles_dagster.domain.secrets import masked
from timetiles_dagster.settings.assignments import check_combination
from timetiles_dagster.settings.dataset import DatasetSettings, merge
from timetiles_dagster.settings.geocoding import GeocodingSettings
from timetiles_dagster.settings.housekeeping import HousekeepingSettings
from timetiles_dagster.settings.kinds import Schedule, Seconds, Zone
from timetiles_dagster.settings.mistakes import Mistake
from timetiles_dagster.settings.secrets import (
    KEY_NAME,
    KEY_VARIABLE,
    credentials_in,
    is_token,
    tokens_in_url,
    values_to_hide,
)
from timetiles_dagster.settings.sources import (
    UPLOADS,
    AnySource,
    CollectorSettings,
    Expectation,
    SftpSource,
    UploadFolder,
    WebhookSource,
)
from timetiles_dagster.settings.ui import UiSettings
from timetiles_dagster.settings.workers import WorkerSettings

PLAIN_NAME = re.compile(r"[A-Za-z0-9_-]{1,60}")


def _check_source_name(name: str) -> str:
    if not PLAIN_NAME.fullmatch(name) or name in (UPLOADS, "cli"):
        raise ValueError("a source's name has letters, digits, - and _, and is not uploads or cli")
    return name


SourceName = Annotated[str, AfterValidator(_check_source_name)]


def _combines_alone(dataset: DatasetSettings) -> DatasetSettings:
    stated = dataset.as_stated().keys() - {"about", "combine", "matching"}
    if dataset.combine and stated:
        raise ValueError(
            f"it has `combine` and reads no file, so set `{min(stated)}` for its members"
        )
    if "matching" in dataset.model_fields_set and not dataset.combine:
        raise ValueError("`matching` needs `combine`, which lists the datasets to match")
    return dataset


def _combines_nothing(defaults: DatasetSettings) -> DatasetSettings:
    if defaults.combine:
        raise ValueError("`combine` is for one dataset, so set it under `datasets`")
    return defaults


class AlertSettings(Model):
    urls: list[SecretStr] = []
    """Where alerts go, as Apprise URLs: mail, Slack, Teams, a webhook and more."""


class Settings(Model):
    datasets: dict[
        Annotated[str, AfterValidator(slug)],
        Annotated[DatasetSettings, AfterValidator(_combines_alone)],
    ] = {}
    """The settings of each dataset, by name."""
    defaults: Annotated[DatasetSettings, AfterValidator(_combines_nothing)] = DatasetSettings()
    """Dataset settings that hold wherever a dataset does not say otherwise."""
    sources: dict[SourceName, AnySource] = {}
    """Where files come from, by name: SFTP servers, URLs, commands and webhooks."""
    uploads: UploadFolder = UploadFolder()
    """The settings of the watched folder, uploads/."""
    nightly: Schedule = "0 2 * * *"
    """When to sweep the upload folder and each source that has no schedule of its own."""
    timezone: Zone = "UTC"
    """The zone of schedules and deadlines that name none. A dataset's times have their own."""
    collector: CollectorSettings = CollectorSettings()
    """Where the webhook collector listens."""
    ui: UiSettings = UiSettings()
    """Where people reach the Dagster UI."""
    alerts: AlertSettings = AlertSettings()
    """Where to say that something needs a person."""
    geocoding: GeocodingSettings = GeocodingSettings()
    """Online geocoders for street addresses. Towns are found offline."""
    housekeeping: HousekeepingSettings = HousekeepingSettings()
    """How much history Dagster keeps."""
    batch_size: PositiveInt = 100_000
    """Rows that land in one transaction."""
    concurrent_runs: PositiveInt = 2
    """New files that `timetiles up` works on at once."""
    workers: WorkerSettings | None = None
    """Has `timetiles up` send files to `timetiles worker` on other machines."""
    settle_time: Seconds = 4
    """How long an upload must stay unchanged before it is taken."""
    retry_delay: Seconds = 2
    """The wait before the second attempt. It doubles with each further one."""
    stall_timeout: Seconds = 900
    """How long a run may make no progress before it counts as hung and is ended."""

    _variables: dict[str, dict[str, str]] = PrivateAttr(default_factory=dict)
    _unset: dict[str, str] = PrivateAttr(default_factory=dict)
    _mistakes: list[Mistake] = PrivateAttr(default_factory=list)

    @field_validator("sources")
    @classmethod
    def _names_differ(cls, sources: dict[str, AnySource]) -> dict[str, AnySource]:
        if len({name.replace("-", "_") for name in sources}) < len(sources):
            raise ValueError("two names differ only in - and _, which Dagster cannot tell apart")
        return sources

    @field_validator("workers")
    @classmethod
    def _may_ask_providers(
        cls, workers: WorkerSettings | None, info: ValidationInfo
    ) -> WorkerSettings | None:
        providers = info.data.get("geocoding", GeocodingSettings()).providers
        if workers and any(each.is_public_nominatim for each in providers):
            raise ValueError(
                "the public Nominatim server allows requests from one machine only. In "
                "`geocoding.providers`, give it the `url` of your own server, or name another"
            )
        return workers

    @property
    def mistakes(self) -> list[Mistake]:
        return self._mistakes

    def note_mistakes(self, mistakes: Iterable[Mistake]) -> None:
        self._mistakes = list(mistakes)

    def mistake_in(self, *part: str) -> str | None:
        """What stops this part, such as `"datasets", NAME`. With no part, what stops all files."""
        return "\n".join(each.text for each in self._mistakes if part in each.stops) or None

    def check(self, *part: str) -> None:
        if mistake := self.mistake_in(*part):
            raise SettingsError(mistake)

    def note_variables(self, values: dict[str, dict[str, str]], unset: dict[str, str]) -> None:
        """What each source took from the environment, and what it found missing there."""
        self._variables, self._unset = values, unset

    def unset_variable(self, source: str) -> str | None:
        """What the source lacks in the environment. That stops it alone, and no other work."""
        return self._unset.get(source)

    def secrets_of(self, source: str) -> list[str]:
        stated = values_to_hide(self.sources[source]) if source in self.sources else []
        return [secret for secret in (*self._variables.get(source, {}).values(), *stated) if secret]

    def credentials_of(self, source: str) -> list[str]:
        """The source's secrets that cannot be anything else, such as a column's name."""
        own = self.sources.get(source)
        named = [*credentials_in(own), *tokens_in_url(own)] if own else []
        return [*named, *filter(is_token, self.secrets_of(source))]

    def keys_of(self, source: str) -> list[str]:
        """The source's secrets that are so surely keys that no row may hold them."""
        variables = self._variables.get(source, {}).items()
        keys = [value for name, value in variables if KEY_VARIABLE.search(name)]
        keys += credentials_in(self.sources[source], KEY_NAME.fullmatch)
        return list(filter(is_token, keys))

    def mask(self, source: str, text: str) -> str:
        """What this source has said, with its secrets masked."""
        return masked(text, [*self.secrets_of(source), *self.credentials_of(source)])

    def check_source(self, name: str) -> None:
        self.check("sources", name)
        if name != UPLOADS and name not in self.sources:
            names = ", ".join([UPLOADS, *self.sources])
            raise UsageError(f'There is no source "{name}". There are: {names}.')

    @property
    def webhooks(self) -> dict[str, WebhookSource]:
        found = self.sources.items()
        return {name: source for name, source in found if isinstance(source, WebhookSource)}

    def usable_webhooks(self) -> dict[str, WebhookSource]:
        return {name: hook for name, hook in self.webhooks.items() if name not in self._unset}

    def expectation(self, source: str) -> Expectation | None:
        found = self.uploads if source == UPLOADS else self.sources.get(source)
        return found.expect if found else None

    def schedule_of(self, source: str) -> str | None:
        return self.sources[source].schedule if source in self.sources else None

    def timezone_of(self, source: str) -> str:
        own = self.sources[source].timezone if source in self.sources else None
        return own or self.timezone

    def fed(self) -> dict[str, str | None]:
        """Each source's dataset. The files of an SFTP drop may go by their names."""
        return {
            name: source.dataset if isinstance(source, SftpSource) else source.feeds(name)
            for name, source in self.sources.items()
        }

    def dataset_for(self, file_name: str) -> str:
        for name, dataset in self.datasets.items():
            if any(fnmatchcase(file_name.casefold(), glob.casefold()) for glob in dataset.match):
                return name
        return dataset_from_file_name(file_name)

    def stated(self, dataset: str) -> dict[str, Any]:
        """What the file says about this very dataset."""
        section = self.datasets.get(dataset)
        return section.as_stated() if section else {}

    def of_dataset(
        self,
        dataset: str,
        answers: dict[str, Any] | None = None,
        overrides: dict[str, Any] | None = None,
    ) -> DatasetSettings:
        self.check("datasets", dataset)
        defaults = self.defaults.as_stated()
        own = merge(answers or {}, self.stated(dataset), overrides or {})
        layers = merge(defaults, self._of_webhooks(dataset, has_id="id" in own), own)
        return check_combination(layers, f'The settings of "{dataset}"')

    def credits(self, dataset: str, members: Iterable[str] = ()) -> Credits:
        abouts = {name: self.for_intake(name).about for name in members}
        stated = {name: about for name, about in abouts.items() if about.stated()}
        return Credits(own=self.for_intake(dataset).about, members=stated)

    def for_intake(self, dataset: str) -> DatasetSettings:
        """A file is received whatever is wrong with its dataset's settings."""
        try:
            return self.of_dataset(dataset)
        except UsageError:
            return self.defaults

    def _of_webhooks(self, dataset: str, *, has_id: bool) -> dict[str, Any]:
        hooks = {n: hook for n, hook in self.webhooks.items() if hook.feeds(n) == dataset}
        if not hooks:
            return {}
        return {
            **({} if has_id else {"id": [RECEIPT_ID], "on_existing": "skip"}),
            # Payloads are in one file by chance, so the bad ones must not hold the others.
            "review": {"rejected_share": 1},
            "payload_schemas": {n: h.payload_schema for n, h in hooks.items() if h.payload_schema},
        }
