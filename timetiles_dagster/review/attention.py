"""Everything that needs a person, across all files and sources."""

from collections.abc import Callable
from typing import NamedTuple

from timetiles_dagster.project import Project
from timetiles_dagster.settings.sources import UPLOADS
from timetiles_dagster.store.sources import SourceRecord


class Need(NamedTuple):
    check: str
    description: str
    """Of the state in which nobody is needed."""
    problems: Callable[[Project], list[str]]


def _questions(project: Project) -> list[str]:
    paused = project.jobs.paused()
    return [f"Sheets that wait for an answer: {len(paused):,}."] if paused else []


def _letters(project: Project) -> list[str]:
    return [f"Open dead letters: {count:,}." for count in project.letters.open_count_and_sum()[:1]]


def _failing_sources(project: Project) -> list[str]:
    states = (
        SourceRecord(project.db, name).state()
        for name in [UPLOADS, *project.sound_settings.sources]
    )
    return [state.error for state in states if state.error]


def _mistakes(project: Project) -> list[str]:
    return [mistake.text for mistake in project.sound_settings.mistakes]


def _undelivered(project: Project) -> list[str]:
    return [alert.error for alert in project.alerts.failing(most=1) if alert.error]


NEEDS = [
    Need("no_question_is_open", "No sheet waits for an answer.", _questions),
    Need("no_letter_is_open", "Each dead letter is mended or dismissed.", _letters),
    Need("sources_work", "Each source's last fetch went well.", _failing_sources),
    Need("settings_are_valid", "timetiles.yaml has no mistake.", _mistakes),
    Need("alerts_are_delivered", "No alert waits to be sent again.", _undelivered),
]


def needs(project: Project) -> dict[str, list[str]]:
    """The problems in words, by check."""
    return {need.check: need.problems(project) for need in NEEDS}
