"""The answers that a dataset remembers. Each goes with the last file that rests on it."""

from collections.abc import Iterable
from typing import Any

from timetiles_dagster.domain.assignment import assignment
from timetiles_dagster.domain.errors import BadInputError
from timetiles_dagster.domain.question import Question
from timetiles_dagster.domain.status import WITHDRAWN
from timetiles_dagster.project import Project
from timetiles_dagster.settings.assignments import parse_assignments
from timetiles_dagster.settings.dataset import (
    DatasetSettings,
    SheetOptions,
    dataset_level,
    merge,
    sheet_level,
)
from timetiles_dagster.stages.sheet import Sheet
from timetiles_dagster.store.decisions import Decision
from timetiles_dagster.store.jobs import AssignedJob, IngestJob

Answers = dict[str, Any]
Answer = tuple[tuple[str, ...], Any]
"""The path of one setting, and its value."""
ON_REPEATS = ("review", "checks")


def answers_for(project: Project, job: AssignedJob) -> Answers:
    """A sheet that has landed keeps the answers it was read by: later ones are for later files."""
    remembered = project.datasets.get(job.dataset_id).answers
    inherited = {} if job.landed else sheet_level(remembered)
    return merge(dataset_level(remembered), inherited, job.answers)


def with_later_answers(project: Project, job: AssignedJob) -> Answers:
    return merge(project.datasets.get(job.dataset_id).answers, job.answers)


def answers_used(project: Project, job: AssignedJob, sheet: Sheet, answers: Answers) -> Answers:
    """Those that other files' reviews gave, without which this sheet would have gone otherwise."""
    given, own = each_answer(answers), _given_in_review(project, [job])
    used = []
    for answer in (answer for answer in given if answer not in own):
        (setting, *_), _ = answer
        if setting in SheetOptions.model_fields:
            others = nested(other for other in given if other != answer)
            matters = _reads_otherwise(sheet, project.settings.of_dataset(job.dataset, others))
        else:
            rows = sheet.prepare()
            matters = bool(rows.duplicates.height if setting in ON_REPEATS else rows.repeats.height)
        used += [answer] * matters
    return nested(used)


def in_a_note(used: Answers, settings: Answers) -> list[str]:
    """Of those that timetiles.yaml has not overruled since."""
    in_force = (answer for answer in each_answer(used) if answer in each_answer(settings))
    shown = ", ".join(map(as_assignment, in_force))
    return [f"It was read with the remembered answer {shown}, from an earlier review."] * bool(
        shown
    )


def forget_unused_answers(project: Project, dataset_id: int) -> None:
    """For when sheets have been taken out. An answer that theirs had replaced holds again."""
    jobs = project.jobs.of_dataset(dataset_id)
    counting = [job for job in jobs if job.status not in WITHDRAWN]
    needed = _given_in_review(project, counting)
    for job in (job for job in counting if job.landed):
        # Where it is not on record which it needed, it may be any that it was read by.
        needed += each_answer(job.answers if job.rests_on is None else job.rests_on)
        of_dataset = each_answer(dataset_level(job.settings or {}))
        needed += [answer for answer in of_dataset if answer[0][0] not in ON_REPEATS]
    given = _given_in_review(project, jobs)
    # An answer outlives the review of a purged file, for as long as other files rest on it.
    inherited = [a for a in each_answer(project.datasets.get(dataset_id).answers) if a not in given]
    kept = (answer for answer in (*given, *inherited) if answer in needed)
    project.datasets.update(dataset_id, answers=nested(kept))


def answers_lock(dataset_id: int) -> str:
    return f"answers {dataset_id}"


def _reads_otherwise(sheet: Sheet, settings: DatasetSettings) -> bool:
    if settings == sheet.settings:
        return False
    other = sheet.under(settings)
    try:
        read, own = other.read(), sheet.read()
    except BadInputError:
        return True
    if (read.questions, read.changes) != (own.questions, own.changes):
        return True
    if read.reading == own.reading:
        return settings.default_country != sheet.settings.default_country
    # A plan may name an order of dates that none of its values needs.
    with_it, without = (each.prepare().good for each in (sheet, other))
    pairs = zip(with_it.frames(quietly=True), without.frames(quietly=True), strict=False)
    return with_it.height != without.height or not all(a.equals(b) for a, b in pairs)


def _given_in_review(project: Project, jobs: Iterable[IngestJob]) -> list[Answer]:
    return [answer for _, answer in standing_approvals(project, jobs)]


def standing_approvals(
    project: Project, jobs: Iterable[IngestJob]
) -> list[tuple[Decision, Answer]]:
    """Each answer that was given for these sheets and not forgotten since, oldest first."""
    given: list[tuple[Decision, Answer]] = []
    for decision in project.decisions.on_answers({job.id for job in jobs}):
        answers = each_answer(decision.answers)
        if decision.action == "forget":
            given = [(d, a) for d, a in given if d.job_id != decision.job_id or a not in answers]
        else:
            given += [(decision, answer) for answer in answers]
    return given


def each_answer(answers: Answers, above: tuple[str, ...] = ()) -> list[Answer]:
    found: list[Answer] = []
    for key, value in answers.items():
        found += (
            each_answer(value, (*above, key))
            if isinstance(value, dict)
            else [((*above, key), value)]
        )
    return found


def nested(answers: Iterable[Answer]) -> Answers:
    layers = []
    for path, value in answers:
        for key in reversed(path):
            value = {key: value}
        layers.append(value)
    return merge(*layers)


def as_assignment(answer: Answer) -> str:
    return assignment(*answer)


def is_overruled(project: Project, dataset: str, answers: Answers) -> bool:
    """Whether timetiles.yaml says otherwise."""
    stated = project.settings.stated(dataset)
    return merge(answers, stated) != merge(stated, answers)


def without_overruled(project: Project, job: AssignedJob, question: Question) -> Question:
    """The question with only those answers that can be given."""
    overruled = [
        answer
        for answer in question.choices
        if is_overruled(project, job.dataset, parse_assignments([answer]))
    ]
    if not overruled:
        return question
    choices = {key: label for key, label in question.choices.items() if key not in overruled}
    text = f"{question.text} To have {' or '.join(overruled)}, change timetiles.yaml."
    return question.model_copy(update={"text": text, "choices": choices})
