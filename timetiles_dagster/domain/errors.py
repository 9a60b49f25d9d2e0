"""Faults that have a message for people. Any other exception is a passing fault, and is retried."""

from timetiles_dagster.domain.secrets import masked


class TimeTilesError(Exception):
    """A fault whose text says the cause and the next step, and is shown without a traceback."""

    def __str__(self) -> str:
        return masked(super().__str__())


class UsageError(TimeTilesError):
    """The command or the settings are wrong. No file is to blame."""


class SettingsError(UsageError):
    """A mistake in timetiles.yaml. What it concerns waits until it is mended."""


class BadInputError(TimeTilesError):
    """A file or sheet that no further attempt can read."""

    def __init__(self, reason: str, message: str) -> None:
        super().__init__(message)
        self.reason = reason


class DatabaseUnreachableError(TimeTilesError):
    """No connection could be made. No file is to blame."""


class DiskFullError(DatabaseUnreachableError):
    """The disk is full. It is treated as an outage of the database."""


class SourceError(TimeTilesError):
    """A source cannot be fetched, and trying again at once would not help."""


class PassingSourceError(SourceError):
    """A fault that may be gone in a moment."""

    was_reached = False
    """Whether the server answered at all."""

    def __init__(self, message: str, retry_after: float = 0) -> None:
        super().__init__(message)
        self.retry_after = retry_after
