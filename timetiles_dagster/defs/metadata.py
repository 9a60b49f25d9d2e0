"""A page's entries, in the kinds of metadata that Dagster shows without a click."""

import logging
from collections.abc import Callable
from typing import Any

import dagster as dg

from timetiles_dagster.store.connection.outages import is_outage
from timetiles_dagster.ui.page import Entry, Grid, Markdown, Page

VERSION_TAG = "dagster/data_version"

log = logging.getLogger(__name__)


def as_metadata(page: Page) -> dict[str, Any]:
    return {name: _value(entry) for name, entry in page.items()}


def version_tags(version: str) -> dict[str, str]:
    """The data version of a materialization that no step makes."""
    return {VERSION_TAG: version, "dagster/data_version_is_user_provided": "true"}


def drawn(draw: Callable[[], Page]) -> Page:
    """The work is done by now, so a fault in a picture must cost nothing but that."""
    try:
        return draw()
    except Exception as error:
        if is_outage(error):
            raise
        log.exception("A picture cannot be drawn.")
        return {
            "page_is_incomplete": f"A picture failed: {type(error).__name__}. No event is affected."
        }


def _value(entry: Entry) -> Any:
    if isinstance(entry, Markdown):
        return dg.MetadataValue.md(entry.text)
    if isinstance(entry, Grid):
        records = [dg.TableRecord(dict(zip(entry.header, row, strict=True))) for row in entry.rows]
        return dg.MetadataValue.table(
            records, dg.TableSchema(list(map(dg.TableColumn, entry.header)))
        )
    return entry
