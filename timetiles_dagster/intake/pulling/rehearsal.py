"""A URL source's next fetch, for `doctor` and `preview`. Nothing is written to the home."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from sqlalchemy.exc import DBAPIError

from timetiles_dagster.domain.errors import SourceError, UsageError
from timetiles_dagster.domain.incremental.watermark import Greatest, greatest_of_all
from timetiles_dagster.settings.home import Home
from timetiles_dagster.settings.model import Settings
from timetiles_dagster.settings.sources import UrlSource
from timetiles_dagster.sources.echoes import mask_reply
from timetiles_dagster.sources.web import Fetch, Validators
from timetiles_dagster.sources.web.asking import Asking, asking
from timetiles_dagster.sources.web.client import Client
from timetiles_dagster.store.connection.database import existing_database
from timetiles_dagster.store.watermarks import Watermarks


class Rehearsed(NamedTuple):
    files: list[Path]
    """One, or none if the answer has no records."""
    dataset: str
    remark: str


def next_request(
    home: Home, settings: Settings, name: str, source: UrlSource
) -> tuple[Asking, str]:
    """The source with its placeholders filled, and what there is to say of its watermark."""
    sheets = _landed_sheets(home, name, source)
    asked = asking(settings, name, source, greatest_of_all(filter(None, sheets)))
    unread = f" Sheets that a fetch has yet to read for it: {sheets.count(None):,}."
    return asked, asked.in_words + unread * (None in sheets)


@contextmanager
def rehearse(home: Home, settings: Settings, name: str) -> Iterator[Rehearsed]:
    """All its pages, as a file that is gone afterwards."""
    settings.check_source(name)
    if not isinstance(source := settings.sources.get(name), UrlSource):
        raise UsageError(f'"{name}" is no URL source, and only those can be previewed.')
    if problem := settings.unset_variable(name):
        raise UsageError(problem)
    dataset = source.feeds(name)
    options = settings.for_intake(dataset)
    with TemporaryDirectory(prefix="timetiles-") as folder:
        (pages := Path(folder, "pages")).mkdir()
        try:
            (asked, _, may_be_hollow), remark = next_request(home, settings, name, source)
            client = Client(asked, settings.secrets_of(name), options.limits.file_bytes)
            with closing(client):
                fetch = Fetch(asked, options, client, pages, None, may_be_hollow=may_be_hollow)
                file, _ = fetch.run(Validators())
            if file:
                mask_reply(file, options, settings.credentials_of(name), settings.keys_of(name))
        except SourceError as error:
            cause = settings.mask(name, str(error))[:1000]
            raise SourceError(f'The source "{name}" failed: {cause}') from None
        if file:
            yield Rehearsed([file.rename(Path(folder, f"{name}_next"))], dataset, remark)
        else:
            yield Rehearsed([], dataset, f"{remark} Nothing is new from {name}.".strip())


def _landed_sheets(home: Home, name: str, source: UrlSource) -> list[Greatest | None]:
    if source.watermark is None:
        return []
    with existing_database(home) as db:
        marks = db and Watermarks(db, source.watermark.column)
        try:
            return list(marks.of_source(name, source.feeds(name)).values()) if marks else []
        except DBAPIError:
            raise SourceError(
                "Its watermark cannot be read from the tables. If they are an older release's, "
                "`timetiles status` upgrades them."
            ) from None
