from timetiles_dagster.cli import options


def rebuild(dataset: options.DatasetName) -> None:
    """Work a dataset out again from its stored files, under today's settings."""
    from timetiles_dagster.cli.output import say
    from timetiles_dagster.cli.progress import progress_bar
    from timetiles_dagster.cli.running import run_and_report
    from timetiles_dagster.pipeline.project import Project
    from timetiles_dagster.pipeline.rebuild import rebuild as rebuild_dataset

    with Project() as project, progress_bar("Rebuilding") as show:
        done = rebuild_dataset(project, dataset, lambda rows: show("Rebuilding", rows, None))
    say(f"Rebuilt {dataset}: {done.events_after:,} events, from {done.events_before:,}.")
    for note in done.notes:
        say(note, style="yellow")
    if done.keys_to_run:
        run_and_report(done.keys_to_run)
