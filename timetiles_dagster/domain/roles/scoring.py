"""The one step in which columns get a role: each candidate has points for its name and its values.

A clear winner is taken, with a note if its name did not say so. A close call is a question.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

from timetiles_dagster.domain.question import Question
from timetiles_dagster.domain.roles.context import (
    MOST_OFFERED,
    Columns,
    Context,
    listed,
    role_choices,
)
from timetiles_dagster.domain.values.cells import quote

T = TypeVar("T")

CLEAR_LEAD = 0.5

_IN_WORDS = {
    "occurred_at": "the date of the events",
    "ended_at": "their end",
    "title": "the title",
    "place": "the place",
}


@dataclass(frozen=True)
class Scored(Generic[T]):
    candidate: T
    columns: Columns
    by_name: float
    by_values: float = 0

    @property
    def total(self) -> float:
        return self.by_name + self.by_values


def points(*signs: tuple[object, float]) -> float:
    """The sum of the weights whose sign holds."""
    return sum(weight for holds, weight in signs if holds)


def ranked(scored: Iterable[Scored[T]], least: float = float("-inf")) -> list[Scored[T]]:
    """The best first, and of equals the earliest."""
    return sorted((each for each in scored if each.total >= least), key=lambda each: -each.total)


def choose(
    context: Context,
    role: str,
    scored: Iterable[Scored[T]],
    *,
    least: float = float("-inf"),
    differ: Callable[[T, T], bool] = lambda _one, _other: False,
) -> T | None:
    """`differ` says whether the choice between two candidates matters enough to ask."""
    if not (found := ranked(scored, least)):
        return None
    best, *others = found
    close = [each for each in others if best.total - each.total < CLEAR_LEAD]
    if rivals := [each for each in close if differ(best.candidate, each.candidate)]:
        context.questions.append(_which(role, [best, *rivals][:MOST_OFFERED]))
    elif best.by_name <= 0:
        context.notes.append(took(best.columns, role))
    return best.candidate


def took(columns: Columns, role: str) -> str:
    return (
        f"Took {listed(columns)} for {_IN_WORDS[role]}, going by the values. "
        f"The setting roles.{role} overrides that."
    )


def _which(role: str, rivals: list[Scored[T]]) -> Question:
    shown = [f"{listed(each.columns)} ({quote(each.columns[0].samples[:2])})" for each in rivals]
    return Question(
        reason="ambiguous_role",
        text=f"Either {' or '.join(shown)} can be {_IN_WORDS[role]}, and nothing settles it.",
        choices=role_choices(role, (each.columns for each in rivals)),
    )
