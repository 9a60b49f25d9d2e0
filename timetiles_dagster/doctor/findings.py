"""A check, and what came of it."""

import threading
from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple

from timetiles_dagster.domain.errors import TimeTilesError
from timetiles_dagster.domain.secrets import masked

OUTSIDE_FAULT, SETUP_FAULT = 1, 2


class Status(StrEnum):
    OK = "ok"
    WARNING = "warning"
    FAILED = "failed"
    SKIPPED = "skipped"


class Finding(NamedTuple):
    check: str
    status: Status
    message: str
    """Of a failure: the cause, and how to mend it."""
    exit_status: int = 0


class SkippedError(TimeTilesError):
    """The check cannot be made until another finding is mended."""


class CautionError(TimeTilesError):
    """Worth a look, but it may be as the user wants it."""


class Check(NamedTuple):
    name: str
    run: Callable[[], str]
    """Says what it found in order, or raises what is wrong."""
    exit_status: int = SETUP_FAULT
    advice: str = "Check that it can be reached from this machine."
    """For a failure that brings none of its own."""
    mask: Callable[[str], str] = masked


def run_check(check: Check, seconds: float, if_late: str = "") -> Finding:
    # No library here can bound all its waits, name look-ups among them. A thread can be left.
    outcomes: list[tuple[Status, str]] = []
    thread = threading.Thread(target=lambda: outcomes.append(_outcome(check)), daemon=True)
    thread.start()
    thread.join(seconds)
    late = f"No answer within {seconds:g} s. {check.advice} {if_late}".strip()
    status, message = outcomes[0] if outcomes else (Status.FAILED, late)
    exit_status = check.exit_status if status is Status.FAILED else 0
    return Finding(check.name, status, check.mask(message), exit_status)


def _outcome(check: Check) -> tuple[Status, str]:
    try:
        return Status.OK, check.run()
    except SkippedError as reason:
        return Status.SKIPPED, str(reason)
    except CautionError as reason:
        return Status.WARNING, str(reason)
    except TimeTilesError as error:
        return Status.FAILED, str(error)
    except Exception as error:
        # A library's own words may quote a secret.
        return Status.FAILED, f"It failed with {type(error).__name__}. {check.advice}"
