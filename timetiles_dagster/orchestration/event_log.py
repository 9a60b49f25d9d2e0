"""Erase, empty and move entries of Dagster's event log.

Its own ways do not reach far enough: a wipe only hides events, no call deletes those without a
run, and a deleted run lives on in its assets' records and checks.
"""

import json
from collections.abc import Callable, Collection, Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import dagster as dg
import sqlalchemy as sa

from timetiles_dagster.orchestration import internals
from timetiles_dagster.orchestration.internals import ASSETS, CHECKS, EVENT_TAGS, EVENTS
from timetiles_dagster.store.connection.compaction import compact
from timetiles_dagster.store.records import in_parts

event = EVENTS.c
Chosen = Callable[[sa.Table], sa.ColumnElement[bool]]
IS_MATERIALIZATION = event.dagster_event_type == dg.DagsterEventType.ASSET_MATERIALIZATION.value


class EventLog:
    def __init__(self, instance: dg.DagsterInstance) -> None:
        self._instance = instance

    def runs_of(self, assets: Collection[dg.AssetKey], since: datetime) -> set[str]:
        query = sa.select(event.run_id).distinct().where(_of(EVENTS, assets), _since(since))
        with internals.event_index(self._instance) as connection:
            return set(connection.execute(query).scalars()) - {internals.RUNLESS}

    def erase_runs(self, run_ids: Collection[str]) -> None:
        """Their records go last, so that they are found again after a crash."""
        for run_id in run_ids:
            self._delete_files(run_id)
        for part in in_parts(list(run_ids)):
            self._erase(lambda table, part=part: table.c.run_id.in_(part))  # type: ignore[misc]
        for run_id in run_ids:
            self._instance.run_storage.delete_run(run_id)

    def delete_run(self, run_id: str) -> None:
        """As the UI does, which keeps assets' records, but with its logs and its SQLite file."""
        self._instance.delete_run(run_id)
        self._delete_files(run_id)

    def erase_partitions(self, assets: Collection[dg.AssetKey], keys: Sequence[str]) -> None:
        for part in in_parts(keys):
            self._erase(lambda table, part=part: _of(table, assets) & table.c.partition.in_(part))  # type: ignore[misc]

    def erase_asset(self, asset: dg.AssetKey) -> None:
        self._erase(lambda table: _of(table, [asset]))
        for connection in self._connections():
            connection.execute(ASSETS.delete().where(_of(ASSETS, [asset])))

    def edit_pages(
        self, asset: dg.AssetKey, since: datetime, change: Callable[[dict[str, Any]], None]
    ) -> None:
        """`change` edits each materialization's JSON. It stays where it is in the history."""
        chosen = _of(EVENTS, [asset]), IS_MATERIALIZATION, _since(since)
        for connection in self._connections():
            for number in connection.execute(sa.select(event.id).where(*chosen)).scalars().all():
                this = event.id == number
                entry = json.loads(
                    connection.execute(sa.select(event.event).where(this)).scalar_one()
                )
                change(entry["dagster_event"]["event_specific_data"]["materialization"])
                connection.execute(EVENTS.update().where(this).values(event=json.dumps(entry)))
            _renew_records(connection, [asset.to_string()])

    def move_asset(self, old: dg.AssetKey, new: dg.AssetKey) -> None:
        """Its history goes along, so that nobody takes the new key for new data."""
        before, after = (f'"path": {json.dumps(key.path)}' for key in (old, new))
        texts = {EVENTS: ["event"], CHECKS: ["evaluation_event"], ASSETS: ["last_materialization"]}
        for connection in self._connections():
            if connection.execute(sa.select(ASSETS.c.id).where(_of(ASSETS, [old]))).first():
                connection.execute(ASSETS.delete().where(_of(ASSETS, [new])))
            for table in (EVENTS, EVENT_TAGS, CHECKS, ASSETS):
                moved = {
                    c: sa.func.replace(table.c[c], before, after) for c in texts.get(table, ())
                }
                update = table.update().where(_of(table, [old]))
                connection.execute(update.values(asset_key=new.to_string(), **moved))

    def compact(self) -> None:
        """Also clears what runs that were deleted in the UI have left behind."""
        logs = Path(self._instance.storage_directory()).glob("*/compute_logs")
        found = {path.parent.name for path in logs} | internals.runs_with_files(self._instance)
        for run_id in found - set(self._instance.get_run_ids()):
            self._delete_files(run_id)
        for connection in self._connections(atomic=False):
            compact(connection, [table.name for table in (EVENTS, EVENT_TAGS, CHECKS, ASSETS)])
        with internals.run_records(self._instance) as connection:
            compact(connection, ["runs", "run_tags"])

    def _delete_files(self, run_id: str) -> None:
        self._instance.compute_log_manager.delete_logs(prefix=[run_id])
        for path in internals.event_log_files(self._instance, run_id):
            path.unlink(missing_ok=True)

    def _erase(self, chosen: Chosen) -> None:
        for connection in self._connections():
            if connection.dialect.name == "sqlite":
                _keep_highest_id(connection)
            ids = sa.select(event.id).where(chosen(EVENTS))
            assets = connection.execute(ids.with_only_columns(event.asset_key).distinct())
            changed = list(filter(None, assets.scalars()))
            connection.execute(EVENT_TAGS.delete().where(EVENT_TAGS.c.event_id.in_(ids)))
            for table in (CHECKS, EVENTS):
                connection.execute(table.delete().where(chosen(table)))
            _renew_records(connection, changed)

    def _connections(self, *, atomic: bool = True) -> Iterator[sa.Connection]:
        if runless := internals.runless_events(self._instance):
            with runless as connection:
                yield connection
        with internals.event_index(self._instance, atomic=atomic) as connection:
            yield connection


def _keep_highest_id(connection: sa.Connection) -> None:
    """SQLite would use the ids of the last events again, which sensors' cursors have passed."""
    entry = dg.EventLogEntry(None, "DEBUG", "Events were erased.", "", 0.0)  # type: ignore[no-untyped-call]
    connection.execute(EVENTS.insert().values(event=dg.serialize_value(entry)))


def _renew_records(connection: sa.Connection, assets: Collection[str]) -> None:
    """An asset's record holds a copy of its last materialization."""
    for asset in assets:
        is_wiped = sa.exists().where(
            ASSETS.c.asset_key == asset, ASSETS.c.wipe_timestamp >= event.timestamp
        )
        own = sa.select(event.id, event.run_id, event.event).where(event.asset_key == asset)
        newest = own.where(IS_MATERIALIZATION, ~is_wiped).order_by(event.id.desc()).limit(1)
        values = dict.fromkeys(["last_materialization", "last_run_id", "cached_status_data"])
        if last := connection.execute(newest).first():
            record = dg.EventLogRecord(last.id, dg.deserialize_value(last.event, dg.EventLogEntry))
            values |= {
                "last_materialization": dg.serialize_value(record),
                "last_run_id": last.run_id,
            }
        connection.execute(ASSETS.update().where(ASSETS.c.asset_key == asset).values(values))


def _of(table: sa.Table, assets: Collection[dg.AssetKey]) -> sa.ColumnElement[bool]:
    return table.c.asset_key.in_([asset.to_string() for asset in assets])


def _since(moment: datetime) -> sa.ColumnElement[bool]:
    return event.timestamp >= moment.astimezone(UTC).replace(tzinfo=None)
