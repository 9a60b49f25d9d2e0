"""The `timetiles` command. A command imports what it needs when called, so that all start fast."""

import atexit
import gc
import sys
from typing import Annotated

import typer

from timetiles_dagster.cli.commands import answers, datasets, dead_letters, pairs, review, schema
from timetiles_dagster.cli.commands.changes import changes
from timetiles_dagster.cli.commands.collect import collect
from timetiles_dagster.cli.commands.correct import correct, corrections
from timetiles_dagster.cli.commands.doctor import doctor
from timetiles_dagster.cli.commands.export import export
from timetiles_dagster.cli.commands.ingest import ingest
from timetiles_dagster.cli.commands.init import init
from timetiles_dagster.cli.commands.preview import preview
from timetiles_dagster.cli.commands.pull import pull
from timetiles_dagster.cli.commands.purge import purge
from timetiles_dagster.cli.commands.rebuild import rebuild
from timetiles_dagster.cli.commands.report import report
from timetiles_dagster.cli.commands.restore import restore
from timetiles_dagster.cli.commands.rows import rows
from timetiles_dagster.cli.commands.status import status
from timetiles_dagster.cli.commands.undo import undo
from timetiles_dagster.cli.commands.unresolved import unresolved
from timetiles_dagster.cli.commands.up import up
from timetiles_dagster.cli.commands.worker import worker
from timetiles_dagster.domain.errors import BadInputError, TimeTilesError

app = typer.Typer(
    help="Messy files in, one clean table of events out.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (
    ingest,
    preview,
    up,
    worker,
    pull,
    collect,
    status,
    rows,
    unresolved,
    export,
    changes,
    report,
    correct,
    corrections,
    undo,
    purge,
    rebuild,
    restore,
    init,
    doctor,
):
    app.command()(command)
app.add_typer(review.app, name="review")
app.add_typer(dead_letters.app, name="dead-letters")
app.add_typer(schema.app, name="schema")
app.add_typer(datasets.app, name="datasets")
app.add_typer(answers.app, name="answers")
app.add_typer(pairs.app, name="pairs")


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(f"timetiles {version('timetiles-dagster')}")
        raise typer.Exit


@app.callback()
def _own_options(
    _version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_print_version, is_eager=True, help="Print the version."
        ),
    ] = False,
) -> None:
    pass


def main() -> None:
    # Searching the modules for garbage on the way out would take a fifth of a second.
    atexit.register(gc.freeze)
    try:
        app()
    except Exception as error:
        from timetiles_dagster.cli.output import errors, say

        say(_explain(error), style="red", console=errors)
        sys.exit(1 if isinstance(error, BadInputError) else 2)


def _explain(error: Exception) -> str:
    if isinstance(error, TimeTilesError) and error.__cause__ is None:
        return str(error)
    if isinstance(error, MemoryError):
        return "This machine has too little memory for that. Split the file, or add memory."
    from timetiles_dagster.settings.home import Home
    from timetiles_dagster.store.connection.outages import in_words

    if words := in_words(error, Home.from_environment()):
        return words
    raise error
