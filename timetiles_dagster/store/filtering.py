"""A filter on events as conditions in SQL."""

import operator
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from typing import Any

import sqlalchemy as sa

from timetiles_dagster.domain.events.event_filter import Bound, EventFilter
from timetiles_dagster.domain.provider_terms import OFF_OUR_MAPS

_WIDEST_OFFSET = timedelta(days=1)

Condition = sa.ColumnElement[bool]


def passing(table: sa.Table, chosen: EventFilter) -> Iterator[Condition]:
    # SQLite compares times as text, and a stored one has 0, 3 or 6 decimals. So the lower bound
    # is written as short as it can be, and the upper one as long.
    if since := chosen.since:
        yield from _starts(table, since, operator.ge, shortest, is_local=chosen.is_local)
    if until := chosen.until:
        yield from _starts(table, until, operator.le, in_full, is_local=chosen.is_local)
    if box := chosen.box:
        yield table.c.latitude.between(box.south, box.north)
        sides = table.c.longitude >= box.west, table.c.longitude <= box.east
        yield sa.and_(*sides) if box.west <= box.east else sa.or_(*sides)
    if chosen.is_dated is not None:
        is_dated = table.c.occurred_at.is_not(None)
        yield is_dated if chosen.is_dated else ~is_dated
    if chosen.is_mapped is not None:
        allowed = (table.c.location_source != source for source in OFF_OUR_MAPS)
        is_mapped = sa.and_(table.c.latitude.is_not(None), *allowed)
        yield is_mapped if chosen.is_mapped else ~is_mapped


def _starts(
    table: sa.Table,
    bound: Bound,
    compare: Callable[[Any, Any], Condition],
    spell: Callable[[datetime], str],
    *,
    is_local: bool,
) -> Iterator[Condition]:
    start = sa.type_coerce(table.c.occurred_at, sa.Text)
    utc, clock = map(spell, bound)
    # The index serves the first condition, and the next one sifts what it finds.
    if is_local:
        inside = min(max(bound.clock, datetime.min + _WIDEST_OFFSET), datetime.max - _WIDEST_OFFSET)
        slack = -_WIDEST_OFFSET if compare is operator.ge else _WIDEST_OFFSET
        yield compare(start, spell(inside + slack))
        local = sa.func.coalesce(table.c.occurred_local, table.c.occurred_at)
        yield compare(sa.type_coerce(local, sa.Text), clock)
    else:
        yield compare(start, min(utc, clock) if compare is operator.ge else max(utc, clock))
        if utc != clock:
            yield sa.case((table.c.occurred_utc, compare(start, utc)), else_=compare(start, clock))


def in_full(time: datetime) -> str:
    return time.isoformat(" ", "microseconds")


def shortest(time: datetime) -> str:
    return in_full(time).rstrip("0").removesuffix(".")
