"""Reads the tables that transforms consult."""

import tempfile
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import polars as pl

from timetiles_dagster.domain.errors import BadInputError, UsageError
from timetiles_dagster.domain.files.file_options import FileOptions
from timetiles_dagster.domain.files.names import slug
from timetiles_dagster.domain.files.table import FAULT, Layout, Origin, Table, literal_field
from timetiles_dagster.domain.question import Question
from timetiles_dagster.domain.transforms.enrichment_options import Currency, Lookup
from timetiles_dagster.domain.transforms.step import Unplannable
from timetiles_dagster.readers import list_sheets, read_sheet
from timetiles_dagster.settings.dataset import DatasetSettings
from timetiles_dagster.settings.home import Home
from timetiles_dagster.stages.digests import file_digest

if TYPE_CHECKING:
    from timetiles_dagster.store.datasets import Datasets


class HomeReferences:
    def __init__(self, home: Home, *, offline: bool) -> None:
        self._home, self._offline = home, offline

    def file(self, path: str, sheet: str | None) -> Table:
        found = self._home.root / Path(path).expanduser()
        if not found.is_file():
            raise _unreadable(path, f"There is no file {found}.")
        return _read(found, sheet, path)

    def dataset(self, name: str) -> Table:
        label = f'the dataset "{name}"'
        with tempfile.TemporaryDirectory(prefix="timetiles-") as folder:
            path = Path(folder) / "data.jsonl"
            with path.open("wb") as output:
                try:
                    self._write_data(name, output)
                except UsageError as error:
                    raise _unreadable(label, str(error)) from None
            if not path.stat().st_size:
                raise _unreadable(label, "It has no events yet. Ingest its file first.")
            return _read(path, None, label)

    def ecb_rates(self, url: str, last_day: date) -> Table:
        from timetiles_dagster.sources import ecb

        label = "the ECB's history"
        if not self._offline:
            ecb.refresh(url, last_day)
        elif not ecb.copy_of(url).exists():
            cause = "There is no copy yet, and a preview downloads nothing. `ingest` fetches it."
            raise _unreadable(label, cause)
        return _read(ecb.copy_of(url), None, label)

    def _write_data(self, name: str, output: BinaryIO) -> None:
        # Only here, as a preview need not load SQLAlchemy otherwise.
        from timetiles_dagster.store.connection.database import existing_database
        from timetiles_dagster.store.datasets import Datasets
        from timetiles_dagster.store.events import Events

        with existing_database(self._home) as db:
            for events in Events(db, Datasets(db).by_name(name).id).read() if db else ():
                output.write((events["data"].str.join("\n").item() + "\n").encode())


def consulted_versions(home: Home, datasets: "Datasets", settings: DatasetSettings) -> list[object]:
    """Changes whenever a table does that the transforms consult."""
    versions: list[object] = []
    for step in settings.transforms:
        if isinstance(step, Lookup) and step.dataset:
            dataset = datasets.named(slug(step.dataset))
            versions.append(dataset and dataset.revision)
        elif isinstance(step, Lookup):
            versions.append(_content_of(home.root / Path(step.file or "").expanduser()))
        elif isinstance(step, Currency) and step.rates == "ecb":
            from timetiles_dagster.sources import ecb

            # Reading the sheet is what renews the copy, at most once an hour.
            versions += [_content_of(ecb.copy_of(step.ecb_url)), f"{datetime.now(UTC):%F %H}"]
        elif isinstance(step, Currency) and step.rates != "ecb":
            versions.append(_content_of(home.root / Path(step.rates.file).expanduser()))
    return versions


def _content_of(path: Path) -> str | None:
    try:
        return file_digest(path)
    except OSError:
        return None


class _Batches(list[pl.DataFrame]):
    def add(self, batch: pl.DataFrame) -> None:
        self.append(batch)


@dataclass(frozen=True)
class _Held:
    layout: Layout
    parts: _Batches

    def batches(self, fields: Collection[str] | None = None) -> Iterator[pl.DataFrame]:
        columns = self.layout.columns
        fields = pl.Schema({FAULT: pl.String()} | {c.field: pl.String() for c in columns})
        for column in columns:
            if column.origin is Origin.TYPED:
                fields[literal_field(column.field)] = pl.Boolean()
        yield pl.concat([fields.to_frame(), *self.parts], how="diagonal_relaxed")


def _read(path: Path, sheet: str | None, label: str) -> Table:
    options, tables = FileOptions(), []
    try:
        sheets = list_sheets(path, options).sheets
        for each in sheets:
            parts = _Batches()
            is_wanted = sheet is None or sheet.casefold() == (each or "").casefold()
            if is_wanted and (layout := read_sheet(path, each, options, parts)) and layout.rows:
                tables.append(_Held(layout, parts))
    except (BadInputError, PermissionError) as error:
        raise _unreadable(label, str(error)) from None
    if len(tables) == 1:
        return tables[0]
    names = ", ".join(f'"{each}"' for each in sheets if each)
    if names and (tables or sheet):
        raise _unreadable(label, f"Set `sheet` to the one that holds the table: {names}.")
    raise _unreadable(label, "It holds no column names with rows below them.")


def _unreadable(label: str, cause: str) -> Unplannable:
    text = f"A transform needs {label}, which cannot be read. {cause}"
    return Unplannable(Question(reason="unreadable_table", text=text))
