"""Answer a question, for every sheet of the dataset that waits with it."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from typing import NamedTuple

from timetiles_dagster.domain.errors import UsageError
from timetiles_dagster.domain.status import WITHDRAWN, Status
from timetiles_dagster.domain.wording import sheet_label
from timetiles_dagster.project import Project
from timetiles_dagster.review.answer_checks import check_answers, check_remembered
from timetiles_dagster.review.decisions import check_paused
from timetiles_dagster.review.like_questions import REMEMBERED_ACCEPTANCES, likeness
from timetiles_dagster.settings.assignments import check_combination, parse_assignments
from timetiles_dagster.settings.dataset import KEEP_ALL, merge, sheet_level
from timetiles_dagster.stages.answers import Answers, answers_lock, as_assignment, each_answer
from timetiles_dagster.stages.opening import settings_for, settings_then
from timetiles_dagster.stages.questions import (
    IDENTITY_CHANGED,
    MANY_IDENTICAL,
    REPEATED_EXPORT,
    SCHEMA_CHANGE,
)
from timetiles_dagster.state import attempts, transitions
from timetiles_dagster.store.jobs import AssignedJob, IngestJob, assigned


class Approved(NamedTuple):
    settled: list[IngestJob]
    """They are pending now."""
    settled_before: list[IngestJob]
    """Those that were named, and had got this answer already."""

    @property
    def file_keys(self) -> list[str]:
        jobs = sorted([*self.settled, *self.settled_before], key=lambda job: job.order)
        return list(dict.fromkeys(job.file_key for job in jobs))

    def in_words(self) -> list[str]:
        endings = (self.settled, "settled"), (self.settled_before, "has that answer already")
        return [
            f"Job {job.id}, {sheet_label(job.file_name, job.sheet)}: {ending}."
            for jobs, ending in endings
            for job in jobs
        ]


class _Ruling(NamedTuple):
    job: AssignedJob
    answers: Answers
    """For the dataset to remember."""
    accepted: list[str]


def approve(
    project: Project,
    job_ids: Collection[int],
    assignments: Sequence[str],
    by: str,
    *,
    confirm: bool = False,
    only: bool = False,
    reason: str | None = None,
) -> Approved:
    """Remember the answer, and leave the sheets pending. One that it does not settle asks again.

    `confirm` lets it replace a remembered answer, and `only` keeps it to the named sheets.
    `reason` is that of the question which the person saw.
    """
    given = parse_assignments(assignments)
    project.check_settings()
    before = [project.jobs.get(n) for n in sorted(set(job_ids)) if _had(project, n, given, reason)]
    waiting = sorted(set(job_ids) - {job.id for job in before})
    named = [_ruling(project, project.jobs.assigned(number), given) for number in waiting]
    rulings = [*named, *([] if only else _for_like_sheets(project, named, given))]
    rulings.sort(key=lambda each: each.job.order)
    if not confirm:
        for each in named:
            sheets = sum(other.job.dataset_id == each.job.dataset_id for other in rulings)
            check_remembered(project, each.job.dataset, each.answers, sheets)
    settled: list[IngestJob] = []
    # One file's lock at a time, so that this can never stand in a circle of waiters.
    for file_id, of_file in groupby(rulings, key=lambda each: each.job.file_id):
        with attempts.taking_over(project, file_id):
            settled += _settle(project, list(of_file), by, confirm=confirm)
    for number in sorted(set(waiting) - {job.id for job in settled}):
        # Somebody else has decided while we waited for the lock.
        if not _had(project, number, given, reason):
            raise UsageError(
                f"Job {number} has another question by now. See: timetiles review list"
            )
        before.append(project.jobs.get(number))
    return Approved(settled, before)


def _had(project: Project, job_id: int, given: Answers, reason: str | None) -> bool:
    """Whether the sheet has got this answer already. Raises if it can get it no more."""
    job = project.jobs.find(job_id)
    last = job and job.status not in WITHDRAWN and project.decisions.last_approval(job_id)
    if job and last:
        is_same = _includes(last.answers, given) and reason in (None, last.reason)
        if job.status is Status.NEEDS_REVIEW:
            # It may have gone on to another question, which a bare approval is the answer to.
            if is_same and (given or reason) and job.reason != last.reason:
                return True
        elif is_same:
            return True
        else:
            answers = ", ".join(map(as_assignment, each_answer(last.answers))) or "an acceptance"
            raise UsageError(
                f"Job {job_id} was settled already, by {last.decided_by} with {answers}. To answer "
                f"otherwise, ingest its file again after: timetiles undo {job.file_key}"
            )
    check_paused(project, [job_id])
    if job and reason not in (None, job.reason):
        raise UsageError(f"Job {job_id} has another question by now.\n{job.message}")
    return False


def _ruling(project: Project, job: AssignedJob, given: Answers) -> _Ruling:
    """What the answer amounts to for this sheet. Raises if it is none."""
    question = job.question
    assert question
    project.settings.check("datasets", job.dataset)
    check_answers(project, job, given)
    if _asks_for_rebuild(project, job, given):
        # Its run then rebuilds the dataset, and does not pause for that.
        return _Ruling(job, given, [IDENTITY_CHANGED])
    if question.can_accept and (not given or question.reason == SCHEMA_CHANGE):
        return _Ruling(job, REMEMBERED_ACCEPTANCES.get(question.reason, given), [question.reason])
    if given or question.can_retry or _settings_changed(project, job):
        return _Ruling(job, given, [])
    if question.rebuild:
        raise UsageError(question.text)
    raise UsageError(f"This question needs a setting for an answer.\n{job.message}")


def _for_like_sheets(project: Project, named: list[_Ruling], given: Answers) -> Iterator[_Ruling]:
    numbers = {each.job.id for each in named}
    for job in assigned(each for each in project.jobs.paused() if each.id not in numbers):
        if like := next((each for each in named if _reaches(each.job, job, given)), None):
            # One that the answer does not fit, as it lacks that column, goes on waiting.
            with suppress(UsageError):
                if (ruling := _ruling(project, job, given)).answers == like.answers:
                    yield ruling


def _reaches(answered: IngestJob, other: IngestJob, given: Answers) -> bool:
    assert other.question
    if likeness(answered) == likeness(other):
        return True
    is_same_kind = (answered.dataset_id, answered.reason) == (other.dataset_id, other.reason)
    # Any answer to a schema change accepts all of that change.
    if not is_same_kind or other.reason == SCHEMA_CHANGE:
        return False
    if not given:
        return other.reason in REMEMBERED_ACCEPTANCES
    return any(_includes(given, parse_assignments([each])) for each in other.question.answers)


def _settle(
    project: Project, of_file: list[_Ruling], by: str, *, confirm: bool
) -> list[AssignedJob]:
    """Those of a file's sheets that still wait with their question. The caller has its lock."""
    settled = []
    for dataset_id, rulings in groupby(of_file, key=lambda each: each.job.dataset_id):
        with project.locks.held(answers_lock(dataset_id)), project.db.transaction():
            jobs = [each.job for each in rulings if _record(project, each, by, confirm=confirm)]
            if jobs:
                file = project.files.get(jobs[0].file_id)
                transitions.reopen(project, file, [job.sheet for job in jobs])
        settled += jobs
    return settled


def _record(project: Project, ruling: _Ruling, by: str, *, confirm: bool) -> bool:
    """Each sheet gets a decision of its own, so the answer outlasts an undo of the others."""
    job, answers = project.jobs.get(ruling.job.id), ruling.answers
    dataset = project.datasets.get(ruling.job.dataset_id)
    if job.question != ruling.job.question:
        return False
    if not confirm:
        check_remembered(project, dataset.name, answers, 1)
    remembered = merge(dataset.answers, answers)
    check_combination(merge(remembered, project.settings.stated(dataset.name)))
    project.datasets.update(dataset.id, answers=remembered)
    project.jobs.update(
        job.id,
        answers=merge(job.answers, sheet_level(answers)),
        accepted=[*job.accepted, *ruling.accepted],
    )
    project.decisions.add_for(job, "approve", by, answers)
    return True


def _includes(answers: Answers, some: Answers) -> bool:
    return merge(answers, some) == answers


def _settings_changed(project: Project, job: AssignedJob) -> bool:
    return job.landed or job.settings != settings_for(project, job).as_stated()


def _asks_for_rebuild(project: Project, job: AssignedJob, given: Answers) -> bool:
    """Whether it changes which rows are the same, for a question that has said what follows."""
    if job.reason == MANY_IDENTICAL:
        return given.get("id") == [KEEP_ALL] and project.jobs.any_written(job.dataset_id)
    if job.reason != REPEATED_EXPORT:
        return False
    # The change may have come since the sheet paused, as by timetiles.yaml.
    return bool(given) or settings_then(job).identity != settings_for(project, job).identity
