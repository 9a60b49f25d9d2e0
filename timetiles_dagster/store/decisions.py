"""`decisions`: who approved, rejected, undid or forgot what, and when."""

from collections.abc import Collection
from datetime import datetime
from typing import Any, Literal

from timetiles_dagster.domain.model import Model
from timetiles_dagster.store.jobs import IngestJob
from timetiles_dagster.store.records import Records
from timetiles_dagster.store.tables import decisions


class Decision(Model):
    id: int
    action: Literal["approve", "reject", "undo", "forget"]
    file_id: int
    job_id: int | None
    reason: str | None
    question: str | None
    answers: dict[str, Any]
    decided_by: str
    decided_at: datetime


class Decisions(Records[Decision]):
    table = decisions
    record = Decision

    def add_for(self, job: IngestJob, action: str, by: str, answers: dict[str, Any]) -> None:
        """A decision on the question with which the sheet waits."""
        self.add(
            action=action,
            file_id=job.file_id,
            job_id=job.id,
            reason=job.reason,
            question=job.question and job.question.text,
            answers=answers,
            decided_by=by,
        )

    def has_undo(self, file_id: int) -> bool:
        return self.first(decisions.c.file_id == file_id, decisions.c.action == "undo") is not None

    def approver(self, job_id: int, reason: str) -> str | None:
        column = decisions.c
        approvals = column.job_id == job_id, column.reason == reason, column.action == "approve"
        return next((found.decided_by for found in self.latest(1, *approvals)), None)

    def last_approval(self, job_id: int) -> Decision | None:
        approvals = decisions.c.job_id == job_id, decisions.c.action == "approve"
        return next(iter(self.latest(1, *approvals)), None)

    def on_answers(self, job_ids: Collection[int]) -> list[Decision]:
        """Those that gave answers or forgot them, oldest first."""
        found = self.where(decisions.c.action.in_(["approve", "forget"]))
        return [decision for decision in found if decision.job_id in job_ids]

    def last_of(self, file_id: int) -> Decision | None:
        of_file = decisions.c.file_id == file_id, decisions.c.action != "forget"
        return next(iter(self.latest(1, *of_file)), None)
