from timetiles_dagster.cli import options


def ingest(
    files: options.Files, dataset: options.Dataset = None, json: options.Json = False
) -> None:
    """Receive the files and run the Dagster job on each, to its end."""
    from timetiles_dagster.cli.output import errors, say
    from timetiles_dagster.cli.running import conclude_run, show_progress
    from timetiles_dagster.runner.ingesting import ingest_paths
    from timetiles_dagster.settings.home import Home
    from timetiles_dagster.settings.loading import sound_settings

    home = Home.from_environment()
    reports = ingest_paths(files, dataset, home, show_progress)
    for mistake in sound_settings(home.settings_file).mistakes:
        say(mistake.text, "yellow", errors)
    conclude_run(reports, as_json=json)
