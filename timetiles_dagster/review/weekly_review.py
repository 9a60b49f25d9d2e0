"""The weekly look at all that was set aside, so that nothing lies there unseen."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from timetiles_dagster.outputs.spreadsheets import add_sheet, new_workbook
from timetiles_dagster.project import Project
from timetiles_dagster.review.dead_letters import with_values
from timetiles_dagster.store.tables import now

AGES = {7: "under a week", 30: "one to four weeks"}
OLDEST = "over a month"
MOST_LETTERS = 100_000
MOST_LINES_IN_ALERT = 30


class OpenItems(NamedTuple):
    dataset: str
    kind: str
    reason: str
    age: str
    items: int


class Review(NamedTuple):
    open_items: list[OpenItems]
    workbook: Path


def review_open_items(project: Project) -> Review:
    moment, items = now(), list(_open_items(project))
    path = project.home.reviews / f"open-items-{moment:%Y-%m-%d}.xlsx"
    _write_workbook(project, items, path)
    total = sum(line.items for line in items)
    lines = [f"{n:,} × {kind} in {dataset}: {why}, {age}" for dataset, kind, why, age, n in items]
    if len(lines) > MOST_LINES_IN_ALERT:
        lines[MOST_LINES_IN_ALERT:] = ["…"]
    if total > MOST_LETTERS:
        lines.append(f"The workbook lists the first {MOST_LETTERS:,}.")
    project.alerts.raise_once(
        f"weekly review {moment.isoformat()}",
        f"Weekly review: {total:,} open",
        "\n".join([*lines, f"Details: {path}"]) if items else "Nothing is set aside or waiting.",
        str(path.relative_to(project.home.root)) if items else None,
    )
    return Review(items, path)


def _open_items(project: Project) -> Iterator[OpenItems]:
    found = [
        (g.dataset, g.kind, g.reason, g.opened_at, g.letters) for g in project.letters.groups()
    ]
    for job in project.jobs.paused():
        found.append((job.dataset or "", "review", job.reason or "", job.finished_at or now(), 1))
    counts: Counter[tuple[str, str, str, str]] = Counter()
    for dataset, kind, reason, since, count in found:
        days = (now() - since).days
        age = next((words for limit, words in AGES.items() if days < limit), OLDEST)
        counts[dataset, kind, reason, age] += count
    return (OpenItems(*key, count) for key, count in sorted(counts.items()))


def _write_workbook(project: Project, items: list[OpenItems], path: Path) -> None:
    book = new_workbook()
    add_sheet(book, "Summary", list(OpenItems._fields), items)
    letters = sorted(project.letters.open(limit=MOST_LETTERS), key=lambda letter: letter.dataset)
    whole = [
        [each.id, each.kind, each.dataset, each.file_key, each.reason, each.message]
        for each in letters
        if not each.row_number
    ]
    paused = [
        [job.id, "review", job.dataset, job.file_key, job.reason, job.message]
        for job in project.jobs.paused()
    ]
    header = ["id", "kind", "dataset", "file key", "reason", "message"]
    add_sheet(book, "Files and sheets", header, whole + paused)
    rows = (letter for letter in letters if letter.row_number)
    for number, (dataset, of_dataset) in enumerate(groupby(rows, lambda each: each.dataset), 1):
        found = list(with_values(project, list(of_dataset)))
        names = list(dict.fromkeys(name for _, values in found for name in values or ()))
        add_sheet(
            book,
            f"{number} {dataset}",
            ["letter", "file", "sheet", "row", "column", "reason", "message", *names],
            (
                [
                    *(each.id, each.file, each.sheet, each.row_number, each.column_name),
                    *(each.reason, each.message, *map((values or {}).get, names)),
                ]
                for each, values in found
            ),
        )
    book.save(path)
