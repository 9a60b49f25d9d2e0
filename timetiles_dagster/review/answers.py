"""List the answers that datasets remember, and forget some."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from timetiles_dagster.domain.errors import UsageError
from timetiles_dagster.domain.model import Model
from timetiles_dagster.project import Project, dataset_lock
from timetiles_dagster.stages.answers import (
    Answer,
    answers_lock,
    as_assignment,
    each_answer,
    nested,
    standing_approvals,
)
from timetiles_dagster.store.datasets import Dataset


class RememberedAnswer(Model):
    dataset: str
    key: str
    """As `--set` takes it, such as `roles.start`."""
    value: Any
    assignment: str
    """The key and the value, as they are typed."""
    given_by: str | None
    """This and the next two are None once the file that it was given for is purged."""
    given_at: datetime | None
    file_key: str | None

    @property
    def day(self) -> str:
        return f"{self.given_at:%Y-%m-%d}" if self.given_at else ""


def remembered_answers(project: Project, name: str | None) -> list[RememberedAnswer]:
    """Of this dataset, or of all."""
    datasets = project.datasets.where() if name is None else [project.datasets.by_name(name)]
    found = []
    for dataset in (each for each in datasets if each.answers):
        given = standing_approvals(project, project.jobs.of_dataset(dataset.id))
        for answer in each_answer(dataset.answers):
            last = next((approval for approval, said in given[::-1] if said == answer), None)
            found.append(
                RememberedAnswer(
                    dataset=dataset.name,
                    key=_key(answer),
                    value=answer[1],
                    assignment=as_assignment(answer),
                    given_by=last.decided_by if last else None,
                    given_at=last.decided_at if last else None,
                    file_key=project.files.get(last.file_id).key if last else None,
                )
            )
    return found


def forget_answers(project: Project, name: str, keys: Sequence[str] | None, by: str) -> list[str]:
    """With no keys, all of them. `roles` stands for each key under it. Returns what happened."""
    dataset_id, locks = project.datasets.by_name(name).id, project.locks
    with locks.held(dataset_lock(dataset_id)), locks.held(answers_lock(dataset_id)):
        dataset = project.datasets.get(dataset_id)
        answers = each_answer(dataset.answers)
        gone = answers if keys is None else [a for key in keys for a in _with_key(dataset, key)]
        kept = nested(answer for answer in answers if answer not in gone)
        # Two answers may only make sense together.
        after = project.settings.of_dataset(dataset.name, kept)
        paths = {path for path, _ in gone}
        with project.db.transaction():
            project.datasets.update(dataset_id, answers=kept)
            # The earlier answers to the same question too, which an undo would bring back.
            for approval, answer in standing_approvals(
                project, project.jobs.of_dataset(dataset_id)
            ):
                if answer[0] in paths:
                    about = {"file_id": approval.file_id, "job_id": approval.job_id}
                    project.decisions.add(
                        action="forget", **about, answers=nested([answer]), decided_by=by
                    )
    if not gone:
        return [f"{dataset.name} remembers no answer."]
    lines = [f"Forgot {', '.join(dict.fromkeys(map(as_assignment, gone)))} in {dataset.name}."]
    if after.identity != project.settings.of_dataset(dataset.name, dataset.answers).identity:
        lines.append(
            "That decided which rows are the same, so the next file will pause. Put it in "
            f"timetiles.yaml, or give the events new ids with: timetiles rebuild {dataset.name}"
        )
    return lines


def _with_key(dataset: Dataset, key: str) -> list[Answer]:
    answers = each_answer(dataset.answers)
    found = [a for a in answers if f"{_key(a)}.".startswith(f"{key}.") or key == as_assignment(a)]
    if not found:
        known = ", ".join(map(_key, answers)) or "none"
        raise UsageError(f'{dataset.name} remembers no answer "{key}". It remembers: {known}.')
    return found


def _key(answer: Answer) -> str:
    return ".".join(answer[0])
