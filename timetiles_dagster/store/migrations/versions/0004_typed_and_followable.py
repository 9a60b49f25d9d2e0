"""Local times and typed dates for the views, corrections, and what the change feed needs."""

import secrets
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

EVENT_ID = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
DOCUMENT = sa.Text().with_variant(sa.JSON(), "postgresql")
CHANGES = """
CREATE VIEW event_changes AS
SELECT dataset_id, revision, 'upsert' AS change, id FROM events
UNION ALL
SELECT dataset_id, revision, 'delete', id FROM deleted_events AS gone
WHERE NOT EXISTS (SELECT 1 FROM events WHERE dataset_id = gone.dataset_id AND id = gone.id)
UNION ALL
SELECT dataset_id, revision, 'purge', NULL FROM sealed_deletions
"""


def upgrade() -> None:
    for table in ("events", "event_versions"):
        for column in _for_views():
            op.add_column(table, column)
    op.add_column(
        "ingest_jobs", sa.Column("rows_removed", sa.BigInteger, nullable=False, server_default="0")
    )
    op.add_column("ingest_jobs", sa.Column("timed_columns", sa.JSON))
    op.add_column("datasets", sa.Column("view", sa.JSON))
    op.add_column(
        "datasets", sa.Column("view_is_stale", sa.Boolean, nullable=False, server_default=sa.true())
    )
    op.add_column("datasets", sa.Column("feed_key", sa.Text))
    _add_corrections()
    _add_feed()


def _for_views() -> list[sa.Column[Any]]:
    return [
        sa.Column("occurred_local", sa.DateTime),
        sa.Column("ended_local", sa.DateTime),
        sa.Column("occurred_zone", sa.Text),
        sa.Column("ended_zone", sa.Text),
        sa.Column("typed_dates", DOCUMENT),
    ]


def _add_corrections() -> None:
    op.create_table(
        "corrections",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("dataset_id", sa.Integer, nullable=False),
        sa.Column("event_id", EVENT_ID, nullable=False),
        sa.Column("columns", sa.JSON, nullable=False),
        sa.Column("fields", sa.JSON, nullable=False),
        sa.Column("hides", sa.Boolean, nullable=False),
        sa.Column("corrected_by", sa.Text, nullable=False),
        sa.Column("corrected_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("cleared_by", sa.Text),
        sa.Column("cleared_at", sa.DateTime(timezone=True)),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_corrections")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_corrections_dataset_id"), "corrections", ["dataset_id"])
    links = ("dataset_id", "job_id", "file_id", "schema_id")
    numbers = ("row_number", "content_hash", "revision")
    words = ("occurred_precision", "ended_precision", "location_source", "location_precision")
    op.create_table(
        "event_originals",
        *(sa.Column(name, sa.Integer, nullable=False) for name in links),
        *(sa.Column(name, sa.BigInteger, nullable=False) for name in numbers),
        *(sa.Column(name, sa.Double) for name in ("version_rank", "latitude", "longitude")),
        *(sa.Column(name, sa.DateTime) for name in ("occurred_at", "ended_at")),
        *(sa.Column(name, sa.Boolean) for name in ("occurred_utc", "ended_utc")),
        *(sa.Column(name, sa.Text) for name in (*words, "title")),
        sa.Column("id", EVENT_ID, nullable=False),
        sa.Column("data", DOCUMENT, nullable=False),
        *_for_views(),
        sa.Column("is_shown", sa.Boolean, nullable=False, server_default=sa.false()),
        sa.PrimaryKeyConstraint("dataset_id", "id", name=op.f("pk_event_originals")),
    )


def _add_feed() -> None:
    op.create_table(
        "deleted_events",
        sa.Column("dataset_id", sa.Integer, nullable=False),
        sa.Column("id", EVENT_ID, nullable=False),
        sa.Column("revision", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("dataset_id", "id", name=op.f("pk_deleted_events")),
    )
    op.create_table(
        "sealed_deletions",
        sa.Column("dataset_id", sa.Integer, nullable=False),
        sa.Column("revision", sa.BigInteger, nullable=False),
        sa.Column("sealed", sa.LargeBinary, nullable=False),
        sa.PrimaryKeyConstraint("dataset_id", "revision", name=op.f("pk_sealed_deletions")),
    )
    # From here on, no two events of a dataset share a revision.
    op.execute(
        "UPDATE events SET revision = numbered.n FROM (SELECT dataset_id, id, row_number() OVER"
        " (PARTITION BY dataset_id ORDER BY file_id, job_id, row_number, id) AS n FROM events)"
        " AS numbered WHERE numbered.dataset_id = events.dataset_id AND numbered.id = events.id"
    )
    events = "(SELECT count(*) FROM events WHERE dataset_id = datasets.id)"
    op.execute(f"UPDATE datasets SET revision = {events} WHERE revision < {events}")
    for table in ("events", "deleted_events"):
        op.create_index(op.f(f"ix_{table}_dataset_id_revision"), table, ["dataset_id", "revision"])
    keying = sa.text("UPDATE datasets SET feed_key = :key WHERE id = :id")
    for number in op.get_bind().execute(sa.text("SELECT id FROM datasets")).scalars().all():
        op.execute(keying.bindparams(key=secrets.token_hex(16), id=number))
    op.execute(CHANGES)
