"""The file that never came: tell a missed deadline from a quiet day."""

from datetime import datetime, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from timetiles_dagster.domain.arrivals.deadlines import Deadline, latest_deadline
from timetiles_dagster.project import Project, source_lock
from timetiles_dagster.store.sources import SourceRecord


class Verdict(NamedTuple):
    passed: bool
    text: str


class Expected:
    def __init__(self, project: Project, name: str, now: datetime) -> None:
        expect = project.settings.expectation(name)
        assert expect
        self._project, self._name, self._now, self._expect = project, name, now, expect
        self._zone = expect.timezone or project.settings.timezone_of(name)
        self._grace = timedelta(seconds=expect.grace)
        self._record = SourceRecord(project.db, name)
        self._deadline: Deadline = latest_deadline(expect.cron, self._zone, self._grace, now)

    def needs_a_look(self) -> bool:
        """A verdict follows a fetch, so a file that waited while we were down is not missed."""
        state = self._record.state()
        if state.checked_deadline != self._deadline.at:
            return True
        waited = (self._now - (state.pulled_at or self._deadline.at)).total_seconds()
        return state.is_overdue and (waited >= self._expect.look_again or bool(self._arrival()))

    def judge(self) -> Verdict:
        project, name, deadline = self._project, self._name, self._deadline
        due = self._local(deadline.at)
        with project.locks.held(source_lock(name)), project.db.transaction():
            state, arrival = self._record.state(), self._arrival()
            self._record.update(checked_deadline=deadline.at, is_overdue=arrival is None)
            key = f"expect {name} {deadline.at.isoformat()}"
            if arrival is None:
                text = f'Nothing has come from "{name}" for {due}. It is still being looked for.'
                project.alerts.raise_once(key, f"Nothing has come from {name}", text)
                return Verdict(False, text)
            text = f'What was due from "{name}" by {due} came at {self._local(arrival)}.'
            # What comes nearer to the next deadline than to this one counts for that one too.
            halfway = (
                deadline.at + self._grace + (deadline.following - deadline.at - self._grace) / 2
            )
            if deadline.at + self._grace < arrival < halfway:
                self._record.update(
                    late_until=max(arrival, min(self._now, halfway)), late_for=deadline.at
                )
            if state.is_overdue and state.checked_deadline == deadline.at:
                project.alerts.raise_once(
                    f"{key} came", f"The late file from {name} has come", text
                )
            return Verdict(True, text)

    def _arrival(self) -> datetime | None:
        since, state = self._deadline.previous + self._grace, self._record.state()
        if state.late_until and state.late_for != self._deadline.at:
            since = max(since, state.late_until)
        return self._record.first_arrival_after(since)

    def _local(self, moment: datetime) -> str:
        return f"{moment.astimezone(ZoneInfo(self._zone)):%Y-%m-%d %H:%M %Z}"
