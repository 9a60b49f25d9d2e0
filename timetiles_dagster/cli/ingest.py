from timetiles_dagster.cli import options


def ingest(
    files: options.Files, dataset: options.Dataset = None, json: options.Json = False
) -> None:
    """Receive the files and run the Dagster job on each, to its end."""
    from timetiles_dagster.cli.running import ingest_paths, report_on

    report_on(ingest_paths(files, dataset), as_json=json)
