"""How much history Dagster keeps."""

from pydantic import PositiveInt

from timetiles_dagster.domain.model import Model
from timetiles_dagster.settings.kinds import SECONDS_PER_UNIT, Schedule, Seconds


class HousekeepingSettings(Model):
    schedule: Schedule = "30 3 * * *"
    """When housekeeping runs, as a cron line."""
    keep_files: PositiveInt = 50_000
    """The newest files that stay partitions. Dagster advises 100,000 at most."""
    keep_runs: Seconds = 90 * SECONDS_PER_UNIT["d"]
    """How long a finished run and its logs are kept."""
