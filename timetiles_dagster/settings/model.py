"""Everything that timetiles.yaml can say."""

from fnmatch import fnmatchcase
from typing import Annotated, Any

from pydantic import AfterValidator, PositiveInt, SecretStr

from timetiles_dagster.domain.model import Model
from timetiles_dagster.domain.names import dataset_from_file_name, slug
from timetiles_dagster.settings.assignments import check_combination
from timetiles_dagster.settings.dataset import DatasetSettings, merge
from timetiles_dagster.settings.kinds import Seconds


class AlertSettings(Model):
    urls: list[SecretStr] = []
    """Where alerts go, as Apprise URLs: mail, Slack, Teams, a webhook and more."""


class Settings(Model):
    datasets: dict[Annotated[str, AfterValidator(slug)], DatasetSettings] = {}
    defaults: DatasetSettings = DatasetSettings()
    """Dataset settings that hold wherever a dataset does not say otherwise."""
    alerts: AlertSettings = AlertSettings()
    batch_size: PositiveInt = 100_000
    """Rows that are prepared together, and land in one transaction."""
    concurrent_runs: PositiveInt = 2
    """New files that `timetiles up` works on at once."""
    settle_time: Seconds = 4
    """How long an upload must stay unchanged before it is taken."""
    retry_delay: Seconds = 2
    """The wait before the second attempt. It doubles with each further one."""
    stall_timeout: Seconds = 900
    """How long a run may make no progress before it counts as hung and is ended."""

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
        defaults = self.defaults.as_stated()
        layers = merge(defaults, answers or {}, self.stated(dataset), overrides or {})
        return check_combination(layers, f'The settings of "{dataset}"')
