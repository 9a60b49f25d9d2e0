"""List, replay and dismiss dead letters."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from timetiles_dagster.domain.errors import BadInputError, SettingsError, UsageError
from timetiles_dagster.project import Project
from timetiles_dagster.stages.opening import landed_settings, open_source, scratch
from timetiles_dagster.state import attempts
from timetiles_dagster.store.dead_letters import DeadLetter, LetterStatus

Values = dict[str, str | None]


class Choice(NamedTuple):
    """Letters by id, or else the open ones of a file, of a reason, of both, or all."""

    ids: Sequence[int] = ()
    file_key: str | None = None
    reason: str | None = None
    everything: bool = False


def choose(project: Project, choice: Choice) -> list[DeadLetter]:
    narrowed = bool(choice.file_key or choice.reason or choice.everything)
    if bool(choice.ids) == narrowed:
        raise UsageError("Give either the letters' ids, or a file's key, a reason, or all.")
    if narrowed:
        return project.letters.open(file_id_of(project, choice.file_key), choice.reason)
    return [_open_letter(project, number) for number in choice.ids]


def file_id_of(project: Project, key: str | None) -> int | None:
    return project.files.by_key(key).id if key else None


def replay(project: Project, letters: Sequence[DeadLetter]) -> list[str]:
    """Leave the letters' sheets pending with fresh attempts. Returns the files' keys."""
    project.check_settings()
    for dataset in {letter.dataset for letter in letters}:
        project.settings.check("datasets", dataset)
    keys = []
    for file_id, group in groupby(sorted(letters, key=_place), lambda letter: letter.file_id):
        of_file = list(group)
        whole = any(letter.kind == "file" for letter in of_file)
        attempts.run_again(project, file_id, () if whole else {letter.sheet for letter in of_file})
        keys.append(of_file[0].file_key)
    return keys


def dismiss(project: Project, choice: Choice, by: str) -> int:
    with project.db.transaction():
        letters = choose(project, choice)
        count = project.letters.dismiss([letter.id for letter in letters], by)
        project.files.outdate_pages(letter.file_id for letter in letters)
    return count


def with_values(
    project: Project, letters: Sequence[DeadLetter]
) -> Iterator[tuple[DeadLetter, Values | None]]:
    """A rejected row's values are not stored. Each sheet is read once to get them."""
    for (_, job_id), group in groupby(sorted(letters, key=_place), lambda each: _place(each)[:2]):
        of_sheet = list(group)
        rows = [letter.row_number for letter in of_sheet if letter.row_number]
        values = _read_rows(project, job_id, rows) if rows else {}
        for letter in of_sheet:
            yield letter, values.get(letter.row_number or 0)


def letter_item(letter: DeadLetter, values: Values | None) -> dict[str, Any]:
    shown = ("id", "kind", "dataset", "file", "file_key", "sheet")
    why = ("reason", "message", "attempts", "opened_at")
    return {
        **{name: getattr(letter, name) for name in shown},
        "row": letter.row_number,
        "column": letter.column_name,
        **{name: getattr(letter, name) for name in why},
        "values": values,
    }


def _read_rows(project: Project, job_id: int, rows: list[int]) -> dict[int, Values]:
    job = project.jobs.assigned(job_id)
    with scratch(project) as workspace:
        try:
            cells = open_source(project, job, workspace).parse(landed_settings(project, job))
        except (BadInputError, SettingsError):
            # One lost file must not hide the list of all the others.
            return {}
        return cells.values_of(rows)


def _open_letter(project: Project, number: int) -> DeadLetter:
    letter = project.letters.find(number)
    if letter is None or letter.status is not LetterStatus.OPEN:
        raise UsageError(f"No open dead letter has the id {number}.")
    return letter


def _place(letter: DeadLetter) -> tuple[int, int, int]:
    return letter.file_id, letter.job_id or 0, letter.row_number or 0
