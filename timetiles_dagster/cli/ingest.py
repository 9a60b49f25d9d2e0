from timetiles_dagster.cli import options


def ingest(
    files: options.Files, dataset: options.Dataset = None, json: options.Json = False
) -> None:
    """Receive the files and run the Dagster job on each, to its end."""
    from timetiles_dagster.cli.running import ingest_paths
    from timetiles_dagster.cli.summary import conclude

    conclude(ingest_paths(files, dataset), as_json=json)
