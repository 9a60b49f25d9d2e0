"""Which column gives each row's time zone. A wrong hour is worse than one with no zone."""

from timetiles_dagster.domain.columns.profile import ColumnProfile
from timetiles_dagster.domain.dates.zone_cells import Zone, is_bare_number, read_zones
from timetiles_dagster.domain.files.table import Table, sound_rows
from timetiles_dagster.domain.model import Model
from timetiles_dagster.domain.roles.context import Columns
from timetiles_dagster.domain.roles.moments import Moment
from timetiles_dagster.domain.roles.names import Name, read_name
from timetiles_dagster.domain.roles.time_words import (
    IN_LOCAL_TIME,
    IN_UTC,
    OFFSET_WORDS,
    VAGUE_ZONES,
    ZONE_DETAILS,
)
from timetiles_dagster.domain.roles.words import TEMPORAL, Meaning
from timetiles_dagster.domain.values.markers import given

_MOST_ZONES = 2_000
"""There are some 600 names. A column with many more values holds something else."""

_NEUTRAL = (*TEMPORAL, Meaning.ZONE, Meaning.EVENT, Meaning.NAME, Meaning.CODE)
_OF_THE_PLACE = (Meaning.LOCATION, Meaning.VENUE, Meaning.CITY)


class ZoneReading(Model):
    name: str
    field: str
    zones: dict[str, Zone]
    """For each cell that can be used."""


def zone_columns(columns: Columns) -> Columns:
    """The columns of zones, whether or not they are the events'."""
    return [column for column in columns if column.given and _holds_zones(column)]


def stated_zone(table: Table, stated: Columns) -> ZoneReading | None:
    return _read(table, stated[0])[0] if stated else None


def choose_zone(
    table: Table, moment: Moment, side: Meaning, columns: Columns
) -> ZoneReading | None:
    """The moment's column of zones, if it has one. `side` is START or END."""
    zones = zone_columns(columns)
    if not zones or any(IN_UTC & {*read_name(each.name).words} for each in moment.columns):
        return None
    own = {moment.name.besides(*_NEUTRAL), frozenset({str(side)})} - {frozenset()}
    fitting = [column for column in zones if _whose(column) in own]
    if not fitting and _may_be_local(moment, columns):
        fitting = [column for column in zones if not _whose(column)]
    found = [_read(table, column) for column in fitting]
    return max(found, key=_worth)[0] if found else None


def _holds_zones(column: ColumnProfile) -> bool:
    name = read_name(column.name)
    if column.dates.readable or column.truths:
        return False
    if name.has(Meaning.ZONE):
        return True
    if not VAGUE_ZONES & {*name.words}:
        return False
    # Such a column also holds amounts, and areas called West or Japan.
    clear = [cell for cell in column.samples if {*cell} & {*"/:+"} and not is_bare_number(cell)]
    return 2 * len(read_zones(clear)) >= len(column.samples) > 0


def _whose(column: ColumnProfile) -> frozenset[str]:
    """What its name says beside that it holds zones, such as `user` or `end`."""
    return read_name(column.name).besides(*_NEUTRAL, *_OF_THE_PLACE) - VAGUE_ZONES - ZONE_DETAILS


def _may_be_local(moment: Moment, columns: Columns) -> bool:
    """Whether it may be local time. A record's stamps are not, nor is a time beside a local one."""

    def is_local(name: Name) -> bool:
        return bool(IN_LOCAL_TIME & {*name.words})

    if any(is_local(read_name(column.name)) for column in moment.columns):
        return True
    timed = [column for column in columns if column.dates.readable or column.dates.times_only]
    is_stamp = moment.name.has(Meaning.CREATED, Meaning.BOOKKEEPING)
    return not is_stamp and not any(is_local(read_name(column.name)) for column in timed)


def _read(table: Table, column: ColumnProfile) -> tuple[ZoneReading, float]:
    """The column's zones, and the share of its distinct values that can be used."""
    cells: set[str] = set()
    for batch in map(sound_rows, table.batches([column.field])):
        cells.update(given(batch[column.field]).drop_nulls().unique().head(_MOST_ZONES + 1))
        if len(cells) > _MOST_ZONES:
            cells.clear()
            break
    zones = read_zones(sorted(cells), _unit_seconds(read_name(column.name)))
    reading = ZoneReading(name=column.name, field=column.field, zones=zones)
    return reading, len(zones) / max(len(cells), 1)


def _worth(found: tuple[ZoneReading, float]) -> tuple[bool, float]:
    """A sort key in which names beat offsets, as an offset is often that of winter all year."""
    reading, share = found
    return share > 0.5 and any(isinstance(zone, str) for zone in reading.zones.values()), share


def _unit_seconds(name: Name) -> int | None:
    """The seconds that a bare number counts. Minutes must say "UTC": JavaScript's run westwards."""
    if name.has(Meaning.SECOND):
        return 1
    if name.has(Meaning.MINUTE):
        return 60 if "utcoffset" in name.words else None
    return 3600 if OFFSET_WORDS & {*name.words} else None
