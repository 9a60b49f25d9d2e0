from timetiles_dagster.cli import options


def undo(keys: options.FileKeys, by: options.By = None) -> None:
    """Take imports back, as if the files had never come."""
    from timetiles_dagster.cli.output import say
    from timetiles_dagster.cli.progress import progress_bar
    from timetiles_dagster.cli.running import start_runner
    from timetiles_dagster.project import Project
    from timetiles_dagster.review import decisions as review
    from timetiles_dagster.store.jobs import assigned

    with start_runner() as runner:
        with Project() as project:
            with progress_bar("Undoing"):
                notes = review.undo(project, keys, options.signature(by))
            say(f"Undid {', '.join(keys)}.")
            jobs = (j for key in keys for j in project.jobs.of_file(project.files.by_key(key).id))
            for name, dataset_id in {j.dataset: j.dataset_id for j in assigned(jobs)}.items():
                say(f"Events in {name}: {project.datasets.count_events(dataset_id):,}")
        for note in notes:
            say(note, style="yellow")
        runner.run()
