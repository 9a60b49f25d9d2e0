from typing import Annotated

import typer

from timetiles_dagster.cli import options


def pull(
    source: Annotated[str, typer.Argument(help="A source's name, or `uploads`.")],
    json: options.Json = False,
) -> None:
    """Fetch one source now, and ingest what is new."""
    from timetiles_dagster.cli.output import errors, say
    from timetiles_dagster.cli.progress import progress_bar
    from timetiles_dagster.cli.running import report_on, start_runner
    from timetiles_dagster.domain.errors import UsageError
    from timetiles_dagster.intake import pulling
    from timetiles_dagster.project import Project

    with start_runner() as runner:
        with Project() as project, progress_bar(f"Fetching {source}"):
            if problem := pulling.unusable(project, source):
                raise UsageError(problem)
            pulled = pulling.pull(project, source)
            # An earlier pull may have been cut off before its files had run.
            left = [file.key for file in project.files.pending() if file.source == source]
        keys = list(dict.fromkeys(left + pulled.new_keys))
        runner.run(keys)
    if pulled.error:
        say(pulled.error, "red", errors)
    elif not keys:
        say(f"Nothing is new from {source}.", console=errors)
    report_on(keys, as_json=json, failed=bool(pulled.error))
