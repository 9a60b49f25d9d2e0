from functools import partial
from typing import Annotated

import typer

from timetiles_dagster.cli import options

app = typer.Typer(help="Sheets that wait for a person.", no_args_is_help=True)

JobIds = Annotated[list[int], typer.Argument(metavar="JOB_ID...", show_default=False)]


@app.command("list")
def list_paused(json: options.Json = False) -> None:
    """Show each paused sheet's question."""
    from timetiles_dagster.cli.output import print_json, say
    from timetiles_dagster.outputs.overview import review_item
    from timetiles_dagster.project import Project
    from timetiles_dagster.review.like_questions import like_groups
    from timetiles_dagster.ui.links import question_of

    with Project() as project:
        paused = project.jobs.paused()
    if json:
        print_json([review_item(job) for job in paused])
        return
    paragraphs = []
    for first, *others in like_groups(paused):
        heading = ["The same answer settles:"] * bool(others)
        like = [f"  {question_of(job)}" for job in others]
        paragraphs.append("\n".join([first.message or "", *heading, *like]))
    say("\n\n".join(paragraphs) or "Nothing waits for review.")


@app.command()
def approve(
    job_ids: JobIds,
    assignments: options.Assignments = None,
    only: Annotated[
        bool, typer.Option("--only", help="Leave other sheets with this question waiting.")
    ] = False,
    yes: options.Yes = False,
    by: options.By = None,
    json: options.Json = False,
) -> None:
    """Answer the question for every sheet that waits with it, remember that, and run them."""
    from timetiles_dagster.cli.consent import ask_to_go_on
    from timetiles_dagster.cli.output import errors, out, say
    from timetiles_dagster.cli.running import report_on, start_runner
    from timetiles_dagster.project import Project
    from timetiles_dagster.review import approval
    from timetiles_dagster.review.answer_checks import ContradictionError

    with start_runner() as runner:
        with Project() as project:
            name = options.signature(by)
            answer = partial(approval.approve, project, job_ids, assignments or [], name, only=only)
            try:
                done = answer(confirm=yes)
            except ContradictionError as warning:
                say(str(warning), "yellow", errors)
                ask_to_go_on()
                done = answer(confirm=True)
        say("\n".join(done.in_words()), console=errors if json else out)
        runner.run(done.file_keys)
    report_on(done.file_keys, as_json=json)


@app.command()
def reject(job_ids: JobIds, by: options.By = None) -> None:
    """Leave the sheet out of its dataset. The file stays stored."""
    from timetiles_dagster.cli.output import say
    from timetiles_dagster.cli.running import start_runner
    from timetiles_dagster.project import Project
    from timetiles_dagster.review import decisions as review

    with start_runner() as runner:
        with Project() as project:
            say("\n".join(review.reject(project, job_ids, options.signature(by))))
        runner.run()
