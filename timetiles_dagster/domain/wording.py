"""Messages say where, what, and what to do next."""

import shlex
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from timetiles_dagster.domain.question import Question

QUESTIONS_SHOWN = 3
RETRYING = "Try again, once it is mended"


def sheet_label(file_name: str, sheet: str | None) -> str:
    return file_name if sheet is None else f'{file_name}, sheet "{sheet}"'


def ask(question: Question, where: str, job_id: int | None, *, landed: bool = False) -> str:
    """The question with the commands that answer it. A preview has no job to approve."""
    approve = f"timetiles review approve {job_id}" if job_id else "try it with"
    ways = [
        (label, shlex.join([word for each in settings for word in ("--set", each)]))
        for label, settings in approvals(question)
    ]
    commands = [f"{label}: {approve} {options}" for label, options in ways if options or job_id]
    if job_id:
        commands.append(f"{declining(landed=landed)}: timetiles review reject {job_id}")
    return "\n  ".join([f"{where}: {question.text}", *map(str.rstrip, commands)])


def first_questions(questions: Iterable[tuple[str | None, str | None, str | None]]) -> list[str]:
    """Of each sheet's dataset, reason and question. Many of one kind are summed up."""
    kinds, lines = defaultdict[tuple[str | None, str | None], list[str]](list), []
    for dataset, reason, text in questions:
        kinds[dataset, reason].append(text or "")
    for (dataset, reason), texts in kinds.items():
        if len(texts) > QUESTIONS_SHOWN:
            texts[1:] = [
                f"{len(texts) - 1:,} more sheets wait with {reason} in {dataset}. "
                "To see which of them one answer settles: timetiles review list"
            ]
        lines += texts
    return lines


def approvals(question: Question) -> list[tuple[str, list[str]]]:
    """Each way to approve a sheet: what it means, and the settings that it gives."""
    ways = [(label, [answer]) for answer, label in question.choices.items()]
    plain = RETRYING if question.can_retry else question.acceptance
    ways += [(plain, [])] if plain else []
    return [(" ".join(label.split()), settings) for label, settings in ways]


def candidates_in_words(names: Sequence[str], most: int) -> str:
    """Why a place is unresolved, with up to `most` of its candidates."""
    if len(names) == 1:
        return f"only {names[0]}, which is too small or doubtful without a region or country"
    more = [f"{len(names) - most} more"] if len(names) > most else []
    return " | ".join([*names[:most], *more]) or "unknown"


def declining(*, landed: bool, sheets: int = 1) -> str:
    if sheets > 1:
        return f"Keep the events of these {sheets}" if landed else f"Leave these {sheets} out"
    return "Keep its events as they are" if landed else "Leave it out"


def combination_in_words(combined: Mapping[str, Any]) -> str:
    name, doubtful = combined["name"], combined["doubtful_pairs"]
    lines = [
        f"{name} combines {', '.join(combined['combine'])}. Events: {combined['events']:,}, "
        f"of which {combined['joined']:,} with several members."
    ]
    lines += [f"  Doubtful pairs: {doubtful:,}. See: timetiles pairs list {name}"] * bool(doubtful)
    return "\n".join([*lines, *(f"  {note}" for note in combined["notes"])])


def ask_its_members(dataset: str, what: str, members: Sequence[str]) -> str:
    return f'"{dataset}" has its {what} from its members. Name one of them: {", ".join(members)}.'


def combines_combined(dataset: str, member: str) -> str:
    return f'"{dataset}" cannot combine "{member}", which is combined itself. List its members.'


def half_reworked(dataset: str) -> str:
    return (
        f'The events of "{dataset}" are being worked out again. If that was cut off, '
        f"`timetiles up` or `timetiles rebuild {dataset}` finishes it."
    )


def mending_lost_copies(keys: Sequence[str]) -> str:
    return (
        "Restore `files/` from a backup, or ingest the same files again. "
        f"To do without them, run: timetiles undo {' '.join(keys)}"
    )
