from timetiles_dagster.cli import options


def ingest(
    files: options.Files, dataset: options.Dataset = None, json: options.Json = False
) -> None:
    """Receive the files and run the Dagster job on each, to its end."""
    from timetiles_dagster.cli.running import conclude_run, start_runner

    with start_runner() as runner:
        # Only now, as the child has more to import than we do.
        from timetiles_dagster.cli.output import errors, say
        from timetiles_dagster.runner.ingesting import ingest_paths
        from timetiles_dagster.settings.loading import sound_settings

        reports = ingest_paths(files, dataset, runner)
    for mistake in sound_settings(runner.home.settings_file).mistakes:
        say(mistake.text, "yellow", errors)
    conclude_run(reports, as_json=json)
