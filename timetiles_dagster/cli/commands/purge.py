from timetiles_dagster.cli import options


def purge(keys: options.FileKeys, yes: options.Yes = False) -> None:
    """Undo imports, and delete every trace of the files' content."""
    from timetiles_dagster.cli.consent import ask_consent
    from timetiles_dagster.cli.output import say
    from timetiles_dagster.cli.progress import progress_bar
    from timetiles_dagster.cli.running import start_runner
    from timetiles_dagster.project import Project
    from timetiles_dagster.review.removal import scope

    with Project() as project:
        removal = scope.of_files(project, keys)
        if not yes:
            ask_consent(project, removal)
    with start_runner() as runner:
        with progress_bar("Purging"):
            from timetiles_dagster.runner import removing

            notes = removing.purge(project.home, keys)
        say(f"Purged {', '.join(file.key for file in removal.files)}.")
        for note in notes:
            say(note, style="yellow")
        runner.run()
