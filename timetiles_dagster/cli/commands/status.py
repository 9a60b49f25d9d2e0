from typing import Any

from timetiles_dagster.cli import options


def status(json: options.Json = False) -> None:
    """Show the datasets, the recent files, and what waits for a person."""
    from timetiles_dagster.cli.output import print_json, print_table, say
    from timetiles_dagster.domain.wording import (
        combination_in_words,
        first_questions,
        half_reworked,
    )
    from timetiles_dagster.outputs.overview import overview
    from timetiles_dagster.project import Project

    with Project() as project:
        project.check_settings()
        found = overview(project)
    if json:
        print_json(found)
        return
    for mistake in found["mistakes"]:
        say(f"{mistake}\n", style="yellow")
    if not found["files"]:
        say("No file has come yet. Try: timetiles ingest FILE")
    for title, items, fields in (
        (
            "Datasets",
            map(_dataset, found["datasets"]),
            ["name", "events", "newest_file", "schema_version", "view"],
        ),
        ("Recent files", map(_file, found["files"]), ["key", "received (UTC)", "status", "rows"]),
        ("Sources", map(_source, found["sources"]), ["name", "fetched (UTC)", "state"]),
        ("Open dead letters", found["dead_letters"], ["file_key", "kind", "reason", "letters"]),
        ("Recent alerts", map(_alert, found["alerts"]), ["raised (UTC)", "alert"]),
    ):
        if rows := [[item[field] for field in fields] for item in items]:
            say(title, style="bold")
            print_table([field.replace("_", " ") for field in fields], rows)
            say()
    for dataset in found["datasets"]:
        if not dataset["is_whole"]:
            say(f"{half_reworked(dataset['name'])}\n", style="yellow")
    for combined in found["combined"]:
        say(f"{combination_in_words(combined)}\n")
    if found["reviews"]:
        say("Waiting for review", style="bold")
    asked = ((each["dataset"], each["reason"], each["question"]) for each in found["reviews"])
    for question in first_questions(asked):
        say(f"{question}\n")


def _dataset(dataset: dict[str, Any]) -> dict[str, Any]:
    from babel.dates import format_timedelta

    if (age := dataset["newest_file_age_seconds"]) is None:
        return dataset | {"newest_file": None}
    return dataset | {"newest_file": f"{format_timedelta(age, threshold=2, locale='en')} ago"}


def _file(file: dict[str, Any]) -> dict[str, Any]:
    return file | {
        "received (UTC)": f"{file['received_at']:%Y-%m-%d %H:%M}",
        "rows": sum(sheet["rows"]["read"] for sheet in file["sheets"]),
    }


def _alert(alert: dict[str, Any]) -> dict[str, Any]:
    lines = alert["title"], alert["body"].partition("\n")[0], alert["error"]
    return {
        "raised (UTC)": f"{alert['raised_at']:%Y-%m-%d %H:%M}",
        "alert": "\n".join(filter(None, lines)),
    }


def _source(source: dict[str, Any]) -> dict[str, Any]:
    return source | {
        "fetched (UTC)": f"{source['pulled_at']:%Y-%m-%d %H:%M}"
        if source["pulled_at"]
        else "never",
        "state": source["error"] or ("overdue" if source["is_overdue"] else ""),
    }
