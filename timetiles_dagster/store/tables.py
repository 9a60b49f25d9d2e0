"""The tables. A test holds the migrations to this description."""

from datetime import UTC, datetime
from secrets import token_hex
from typing import Any

import sqlalchemy as sa
from sqlalchemy import Column, ForeignKey, Index, Table, UniqueConstraint

from timetiles_dagster.domain.secrets import masked

metadata = sa.MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    }
)


class Moment(sa.TypeDecorator[datetime]):
    """A time in UTC, which SQLite would give back without its zone."""

    impl = sa.DateTime(timezone=True)
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and value.astimezone(UTC)

    def process_result_value(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and (value.astimezone(UTC) if value.tzinfo else value.replace(tzinfo=UTC))


class Message(sa.TypeDecorator[str]):
    """Words for people. They are masked when read too, as a secret may have become known since."""

    impl = sa.Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: sa.Dialect) -> str | None:
        return value and masked(value)

    def process_result_value(self, value: str | None, dialect: sa.Dialect) -> str | None:
        return value and masked(value)


def now() -> datetime:
    return datetime.now(UTC)


EVENT_TIME = "%Y-%m-%d %H:%M:%S%.f"
"""An event's time as text. SQLite's date functions write it so, and it sorts as time does."""

Json = sa.JSON(none_as_null=True)
# Ids are compared byte by byte, which is much quicker than by the rules of a language.
EventId = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
# PostgreSQL's `jsonb` would respell numbers and sort keys.
Document = sa.Text().with_variant(sa.JSON(), "postgresql")


def _number() -> Column[int]:
    return Column("id", sa.Integer, primary_key=True)


def _count(name: str) -> Column[int]:
    return Column(name, sa.BigInteger, nullable=False, default=0)


datasets = Table(
    "datasets",
    metadata,
    _number(),
    Column("name", sa.Text, nullable=False, unique=True),
    Column("settings", Json, nullable=False, default=dict),
    Column("answers", Json, nullable=False, default=dict),
    Column("identity", sa.Text),
    _count("revision"),
    Column("rework_pending", sa.Boolean, nullable=False, default=False),
    Column("created_at", Moment, nullable=False, default=now),
    Column("view", Json),
    Column("view_is_stale", sa.Boolean, nullable=False, server_default=sa.true()),
    Column("feed_key", sa.Text, default=lambda: token_hex(16)),
    Column("combining", Json),
    sqlite_autoincrement=True,
)

ingest_files = Table(
    "ingest_files",
    metadata,
    _number(),
    Column("key", sa.Text, nullable=False, unique=True),
    Column("name", sa.Text, nullable=False),
    Column("sha256", sa.Text, nullable=False),
    Column("size", sa.BigInteger, nullable=False),
    Column("source", sa.Text, nullable=False),
    Column("dataset", sa.Text, nullable=False),
    Column("received_at", Moment, nullable=False, default=now),
    Column("status", sa.Text, nullable=False, index=True),
    Column("reason", sa.Text),
    Column("message", Message),
    Column("notes", Json, nullable=False, default=list),
    Column("listed", sa.Boolean, nullable=False, default=False),
    Column("announced", sa.Boolean, nullable=False, default=False, index=True),
    _count("attempts"),
    _count("outages"),
    Column("due_at", Moment),
    Column("run_id", sa.Text, index=True),
    Column("working_job_id", sa.Integer),
    Column("restored_at", Moment),
    Column("pages_are_stale", sa.Boolean, nullable=False, default=False, index=True),
    Column("revision", sa.BigInteger, nullable=False, server_default="0"),
    Index(None, "dataset", "id"),
    sqlite_autoincrement=True,
)

arrivals = Table(
    "arrivals",
    metadata,
    _number(),
    Column("source", sa.Text, nullable=False),
    Column("name", sa.Text, nullable=False),
    Column("file_id", ForeignKey("ingest_files.id")),
    Column("arrived_at", Moment, nullable=False, default=now),
    Index(None, "source", "arrived_at"),
)

source_states = Table(
    "source_states",
    metadata,
    Column("name", sa.Text, primary_key=True),
    Column("state", Json, nullable=False),
)

deliveries = Table(
    "deliveries",
    metadata,
    Column("source", sa.Text, primary_key=True),
    Column("digest", EventId, primary_key=True),
    Column("received_at", Moment, nullable=False),
)

seen_files = Table(
    "seen_files",
    metadata,
    Column("source", sa.Text, primary_key=True),
    Column("path", sa.Text, primary_key=True),
    Column("stamp", sa.Text, nullable=False),
    Column("stamped_at", Moment, nullable=False),
    Column("taken_stamp", sa.Text),
    Column("sha256", sa.Text),
)

ingest_jobs = Table(
    "ingest_jobs",
    metadata,
    _number(),
    Column("file_id", ForeignKey("ingest_files.id"), nullable=False),
    Column("position", sa.Integer, nullable=False),
    Column("sheet", sa.Text),
    Column("dataset_id", ForeignKey("datasets.id"), index=True),
    Column("schema_id", ForeignKey("dataset_schemas.id")),
    Column("status", sa.Text, nullable=False, index=True),
    Column("reason", sa.Text),
    Column("message", Message),
    Column("question", Json),
    Column("accepted", Json, nullable=False, default=list),
    Column("answers", Json, nullable=False, default=dict),
    Column("settings", Json),
    Column("columns", Json, nullable=False, default=list),
    Column("roles", Json, nullable=False, default=dict),
    Column("notes", Json, nullable=False, default=list),
    _count("rows_read"),
    _count("rows_created"),
    _count("rows_updated"),
    _count("rows_unchanged"),
    _count("rows_duplicate"),
    _count("rows_filtered"),
    _count("rows_rejected"),
    Column("rerun_counts", Json),
    Column("figures", Json, nullable=False, default=dict),
    Column("unresolved_places", Json, nullable=False, default=list),
    Column("landed", sa.Boolean, nullable=False, default=False),
    Column("fingerprint", sa.Text),
    Column("rows_written", sa.BigInteger),
    Column("stage", sa.Text),
    _count("stage_rows_done"),
    Column("stage_history", Json, nullable=False, default=list),
    Column("started_at", Moment),
    Column("finished_at", Moment, index=True),
    Column("seconds", sa.Double),
    Column("rows_per_second", sa.Double),
    Column("peak_memory_mb", sa.Integer),
    _count("crashes"),
    Column("rests_on", Json),
    Column("code_version", sa.Text),
    Column("rows_removed", sa.BigInteger, nullable=False, server_default="0"),
    Column("timed_columns", Json),
    UniqueConstraint("file_id", "position"),
    sqlite_autoincrement=True,
)

stage_results = Table(
    "stage_results",
    metadata,
    Column("job_id", ForeignKey("ingest_jobs.id", ondelete="CASCADE"), primary_key=True),
    Column("fingerprint", sa.Text, primary_key=True),
    Column("stage", sa.Text, primary_key=True),
    Column("result", sa.Text, nullable=False),
)

dataset_schemas = Table(
    "dataset_schemas",
    metadata,
    _number(),
    Column("dataset_id", ForeignKey("datasets.id"), nullable=False),
    Column("version", sa.Integer, nullable=False),
    Column("definition", Json, nullable=False),
    Column("statistics", Json, nullable=False),
    Column("job_id", sa.Integer),
    Column("approved_by", sa.Text),
    Column("rolled_back_after_file_id", sa.Integer),
    Column("created_at", Moment, nullable=False, default=now),
    UniqueConstraint("dataset_id", "version"),
    sqlite_autoincrement=True,
)


def _event_columns() -> list[Column[Any]]:
    # The links are no foreign keys, which PostgreSQL would check with a query for each row.
    return [
        Column("dataset_id", sa.Integer, nullable=False),
        Column("job_id", sa.Integer, nullable=False),
        Column("file_id", sa.Integer, nullable=False),
        Column("schema_id", sa.Integer, nullable=False),
        Column("row_number", sa.BigInteger, nullable=False),
        Column("content_hash", sa.BigInteger, nullable=False),
        Column("revision", sa.BigInteger, nullable=False),
        Column("version_rank", sa.Double),
        Column("occurred_at", sa.DateTime),
        Column("ended_at", sa.DateTime),
        Column("latitude", sa.Double),
        Column("longitude", sa.Double),
        Column("occurred_utc", sa.Boolean),
        Column("ended_utc", sa.Boolean),
        Column("occurred_precision", sa.Text),
        Column("ended_precision", sa.Text),
        Column("location_source", sa.Text),
        Column("location_precision", sa.Text),
        Column("id", EventId, nullable=False),
        Column("title", sa.Text),
        Column("data", Document, nullable=False),
        Column("occurred_local", sa.DateTime),
        Column("ended_local", sa.DateTime),
        Column("occurred_zone", sa.Text),
        Column("ended_zone", sa.Text),
        Column("typed_dates", Document),
        Column("members", Document),
    ]


events = Table(
    "events",
    metadata,
    *_event_columns(),
    sa.PrimaryKeyConstraint("dataset_id", "id"),
    Index(None, "dataset_id", "revision"),
)
TIME_INDEX = Index("ix_events_dataset_id_occurred_at", events.c.dataset_id, events.c.occurred_at)

event_versions = Table(
    "event_versions",
    metadata,
    *_event_columns(),
    sa.PrimaryKeyConstraint("dataset_id", "id", "job_id"),
)

event_originals = Table(
    "event_originals",
    metadata,
    *_event_columns(),
    Column("is_shown", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.PrimaryKeyConstraint("dataset_id", "id"),
)

corrections = Table(
    "corrections",
    metadata,
    _number(),
    Column("dataset_id", sa.Integer, nullable=False, index=True),
    Column("event_id", EventId, nullable=False),
    Column("columns", Json, nullable=False),
    Column("fields", Json, nullable=False),
    Column("hides", sa.Boolean, nullable=False),
    Column("corrected_by", sa.Text, nullable=False),
    Column("corrected_at", Moment, nullable=False, default=now),
    Column("cleared_by", sa.Text),
    Column("cleared_at", Moment),
    sqlite_autoincrement=True,
)

pair_rulings = Table(
    "pair_rulings",
    metadata,
    _number(),
    Column("dataset_id", sa.Integer, nullable=False, index=True),
    Column("member_id", sa.Integer, nullable=False),
    Column("event_id", EventId, nullable=False),
    Column("other_member_id", sa.Integer, nullable=False),
    Column("other_event_id", EventId, nullable=False),
    Column("joins", sa.Boolean),
    Column("decided_by", sa.Text, nullable=False),
    Column("decided_at", Moment, nullable=False, default=now),
    sqlite_autoincrement=True,
)

deleted_events = Table(
    "deleted_events",
    metadata,
    Column("dataset_id", sa.Integer, primary_key=True),
    Column("id", EventId, primary_key=True),
    Column("revision", sa.BigInteger, nullable=False),
    Index(None, "dataset_id", "revision"),
)

sealed_deletions = Table(
    "sealed_deletions",
    metadata,
    Column("dataset_id", sa.Integer, primary_key=True),
    Column("revision", sa.BigInteger, primary_key=True),
    Column("sealed", sa.LargeBinary, nullable=False),
)

moved_ids = Table(
    "moved_ids",
    metadata,
    Column("dataset_id", sa.Integer, nullable=False),
    Column("job_id", sa.Integer, nullable=False),
    Column("id", EventId),
    Column("stored_id", EventId),
    Index(None, "dataset_id", "job_id"),
)

dead_letters = Table(
    "dead_letters",
    metadata,
    _number(),
    Column("kind", sa.Text, nullable=False),
    Column("status", sa.Text, nullable=False),
    Column("file_id", ForeignKey("ingest_files.id"), nullable=False, index=True),
    Column("job_id", sa.Integer),
    Column("dataset_id", sa.Integer),
    Column("row_number", sa.BigInteger),
    Column("column_name", sa.Text),
    Column("reason", sa.Text, nullable=False),
    Column("message", Message, nullable=False),
    Column("attempts", sa.Integer, nullable=False),
    Column("event_id", EventId),
    Column("row_hash", sa.Text),
    Column("opened_at", Moment, nullable=False, default=now),
    Column("closed_at", Moment),
    Column("closed_by", sa.Text),
    Column("closed_by_job_id", sa.Integer),
    Index(None, "status", "dataset_id"),
    Index(None, "dataset_id", "row_hash"),
    sqlite_autoincrement=True,
)

decisions = Table(
    "decisions",
    metadata,
    _number(),
    Column("action", sa.Text, nullable=False),
    Column("file_id", ForeignKey("ingest_files.id"), nullable=False),
    Column("job_id", sa.Integer, index=True),
    Column("reason", sa.Text),
    Column("question", Message),
    Column("answers", Json, nullable=False, default=dict),
    Column("decided_by", sa.Text, nullable=False),
    Column("decided_at", Moment, nullable=False, default=now),
)

geocodes = Table(
    "geocodes",
    metadata,
    Column("provider", sa.Text, primary_key=True),
    Column("query", EventId, primary_key=True),
    Column("points", Json, nullable=False),
    Column("asked_at", Moment, nullable=False),
)

geocoder_usage = Table(
    "geocoder_usage",
    metadata,
    Column("provider", sa.Text, primary_key=True),
    Column("day", sa.Date, primary_key=True),
    _count("requests"),
    Column("next_request_at", Moment, nullable=False),
)

alerts = Table(
    "alerts",
    metadata,
    _number(),
    Column("key", sa.Text, nullable=False, unique=True),
    Column("title", Message, nullable=False),
    Column("body", Message, nullable=False),
    Column("attachment", sa.Text),
    Column("raised_at", Moment, nullable=False, default=now),
    Column("delivered_to", Json, nullable=False, default=list),
    _count("attempts"),
    Column("due_at", Moment, index=True),
    Column("error", sa.Text),
)
