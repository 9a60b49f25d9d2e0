"""Arguments that several commands take."""

from pathlib import Path
from typing import Annotated

import typer

from timetiles_dagster.settings.user import signature as signature

Files = Annotated[list[Path], typer.Argument(metavar="FILE...", show_default=False)]
DatasetName = Annotated[str, typer.Argument(metavar="DATASET", show_default=False)]
FileKey = Annotated[str, typer.Argument(metavar="FILE_KEY", help="As `status` lists it.")]
FileKeys = Annotated[
    list[str], typer.Argument(metavar="FILE_KEY...", help="As `status` lists them.")
]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")]
Dataset = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="The dataset. By default, the file's name without dates."),
]
By = Annotated[str | None, typer.Option(metavar="NAME", help="Who decides. By default, you.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON alone.")]
Assignments = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="A dataset setting, such as date_order=dmy."),
]
