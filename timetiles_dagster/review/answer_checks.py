"""An answer is remembered, so a slip in it would trouble every later file."""

from timetiles_dagster.domain.dates.pattern import check_pattern
from timetiles_dagster.domain.errors import UsageError
from timetiles_dagster.project import Project
from timetiles_dagster.review.answers import remembered_answers
from timetiles_dagster.settings.assignments import parse_assignments
from timetiles_dagster.settings.dataset import KEEP_ALL, dataset_level
from timetiles_dagster.stages.answers import (
    Answers,
    as_assignment,
    each_answer,
    is_overruled,
    nested,
)
from timetiles_dagster.store.jobs import AssignedJob


class ContradictionError(UsageError):
    """The answer would replace a remembered one, which the person has yet to confirm."""

    def unconfirmed(self, how: str) -> UsageError:
        return UsageError(f"{self}\nNothing was changed. To go on, {how}.")


def check_answers(project: Project, job: AssignedJob, answers: Answers) -> None:
    assert job.question
    if is_overruled(project, job.dataset, answers):
        raise UsageError(
            f'timetiles.yaml says otherwise for "{job.dataset}", and the file wins. '
            f"Change it there, then run: timetiles review approve {job.id}"
        )
    for column in answers.get("columns", {}).values():
        if pattern := column.get("date_format"):
            check_pattern(pattern)
    if not (named := _columns_in(answers)):
        return
    columns = [column["name"] for column in job.columns]
    # The question may offer a part of a nested column, or a column that the sheet has lost.
    offered = [n for each in job.question.answers for n in _columns_in(parse_assignments([each]))]
    known = {name.casefold() for name in (*columns, *offered)}
    if unknown := [name for name in named if name.casefold() not in known]:
        raise UsageError(f'There is no column "{unknown[0]}". The columns: {", ".join(columns)}.')


def check_remembered(project: Project, dataset: str, answers: Answers, sheets: int) -> None:
    """Raises if the answers, given for so many sheets, contradict what the dataset remembers."""
    held = dict(each_answer(project.datasets.by_name(dataset).answers))
    new = [(path, value) for path, value in each_answer(answers) if held.get(path, value) != value]
    if not new:
        return
    keys = {".".join(path) for path, _ in new}
    lines = [
        f"{dataset} remembers {each.assignment}"
        + (f", which {each.given_by} gave on {each.day} for {each.file_key}." if each.day else ".")
        for each in remembered_answers(project, dataset)
        if each.key in keys
    ]
    these = "this sheet" if sheets == 1 else f"{sheets:,} waiting sheets"
    landed = (
        "It holds for the files that have landed too, once the dataset is rebuilt."
        if dataset_level(nested(new))
        else "Files that have landed keep their reading."
    )
    replacement = " and ".join(map(as_assignment, new))
    lines.append(f"{replacement} replaces that, for {these} and for all later files. {landed}")
    raise ContradictionError("\n".join(lines))


def _columns_in(answers: Answers) -> list[str]:
    ids = [name for name in answers.get("id", []) if name != KEEP_ALL]
    roles = [name for names in answers.get("roles", {}).values() for name in names or []]
    return [*ids, *roles, *answers.get("not_in_id", {})]
