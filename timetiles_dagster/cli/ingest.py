from timetiles_dagster.cli import options


def ingest(
    files: options.Files, dataset: options.Dataset = None, json: options.Json = False
) -> None:
    """Receive the files and run the Dagster job on each, to its end."""
    from timetiles_dagster.cli.running import Runner, report_on
    from timetiles_dagster.pipeline.attempts import run_again
    from timetiles_dagster.pipeline.project import Project
    from timetiles_dagster.pipeline.receive import receive_path

    options.check_readable(files)
    with Runner() as runner:
        with Project() as project:
            project.check_settings()
            receipts = [receive_path(project, path, "cli", dataset) for path in files]
            for receipt in receipts:
                if not receipt.is_new:
                    run_again(project, receipt.file.id)
        keys = [receipt.file.key for receipt in receipts]
        runner.run(keys)
    report_on(keys, as_json=json)
