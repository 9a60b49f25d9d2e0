"""A passing fault is retried three times, with exponential backoff."""

from collections.abc import Callable
from typing import TypeVar

import tenacity

from timetiles_dagster.domain.errors import PassingSourceError, SourceError

T = TypeVar("T")

RETRIES = 3
LONGEST_WAIT_SECONDS = 600


def with_retries(attempt: Callable[[], T], first_delay: float) -> T:
    def wait(state: tenacity.RetryCallState) -> float:
        error = state.outcome.exception() if state.outcome else None
        asked = error.retry_after if isinstance(error, PassingSourceError) else 0
        if asked > LONGEST_WAIT_SECONDS:
            raise SourceError(f"{error} It asks to be left alone for {asked:,.0f} s.")
        return max(asked, first_delay * 2.0 ** (state.attempt_number - 1))

    retrying = tenacity.Retrying(
        retry=tenacity.retry_if_exception_type(PassingSourceError),
        stop=tenacity.stop_after_attempt(1 + RETRIES),
        wait=wait,
        reraise=True,
    )
    return retrying(attempt)
