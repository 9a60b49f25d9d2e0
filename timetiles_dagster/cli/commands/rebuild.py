from timetiles_dagster.cli import options


def rebuild(dataset: options.DatasetName) -> None:
    """Work a dataset out again from its stored files, under today's settings."""
    from timetiles_dagster.cli.output import say
    from timetiles_dagster.cli.progress import progress_bar
    from timetiles_dagster.cli.running import report_on, start_runner
    from timetiles_dagster.project import Project
    from timetiles_dagster.review.rebuild import rebuild as rebuild_dataset

    with start_runner() as runner:
        with Project() as project, progress_bar("Rebuilding") as show:
            done = rebuild_dataset(project, dataset, lambda rows: show("Rebuilding", rows, None))
        for note in done.notes:
            say(note, style="yellow")
        runner.run(done.keys_to_run)
    after = done.events_after
    if done.keys_to_run:
        # The files that waited have added theirs.
        with Project() as project:
            after = project.datasets.count_events(project.datasets.by_name(dataset).id)
    say(f"Rebuilt {dataset}: {after:,} events, from {done.events_before:,}.")
    if done.keys_to_run:
        report_on(done.keys_to_run)
