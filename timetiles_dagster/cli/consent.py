"""Ask before something is deleted for good, or a remembered answer is replaced."""

import select
import sys

from timetiles_dagster.cli.output import errors, say
from timetiles_dagster.domain.errors import UsageError
from timetiles_dagster.project import Project
from timetiles_dagster.review.removal import scope

PIPE_SECONDS = 10
"""A script's standard input may be left open with nobody at its other end."""


def ask_consent(project: Project, removal: scope.Removal) -> None:
    say("This is deleted for good:", "bold", errors)
    for line in scope.what_goes(project, removal):
        say(f"  {line}", console=errors)
    for line in scope.what_stays(project, removal):
        say(line, "yellow", errors)
    ask_to_go_on()


def ask_to_go_on() -> None:
    """Raises unless standard input says yes."""
    errors.print("Go on? [y/N] ", end="")
    answer = _answer()
    if not (answer and sys.stdin.isatty()):
        errors.print()
    if answer.strip().lower() not in (b"y", b"yes"):
        advice = "" if answer else " No answer came: to go on without one, add --yes."
        raise UsageError(f"Nothing was changed.{advice}")


def _answer() -> bytes:
    if sys.stdin and (sys.stdin.isatty() or select.select([sys.stdin], [], [], PIPE_SECONDS)[0]):
        return sys.stdin.buffer.readline()
    return b""
