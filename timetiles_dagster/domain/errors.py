"""Faults that have a message for people. Any other exception is a passing fault, and is retried."""


class TimeTilesError(Exception):
    """The text says the cause and the next step, and is shown without a traceback."""


class UsageError(TimeTilesError):
    """The command or the settings are wrong. No file is to blame."""


class BadInputError(TimeTilesError):
    """A file or sheet that no further attempt can read."""

    def __init__(self, reason: str, message: str) -> None:
        super().__init__(message)
        self.reason = reason


class DatabaseUnreachableError(TimeTilesError):
    """No connection could be made. No file is to blame."""


class SourceError(TimeTilesError):
    """A source cannot be fetched, and trying again at once would not help."""


class PassingSourceError(SourceError):
    """A fault that may be gone in a moment."""

    def __init__(self, message: str, retry_after: float = 0) -> None:
        super().__init__(message)
        self.retry_after = retry_after
