"""Create the tables."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

MOMENT = sa.DateTime(timezone=True)
EVENT_ID = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
DATA = sa.Text().with_variant(sa.JSON(), "postgresql")


def upgrade() -> None:
    op.create_table(
        "alerts",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("body", sa.Text(), nullable=False),
        sa.Column("attachment", sa.Text()),
        sa.Column("raised_at", MOMENT, nullable=False),
        sa.Column("delivered_to", sa.JSON(), nullable=False),
        sa.Column("attempts", sa.BigInteger(), nullable=False),
        sa.Column("due_at", MOMENT),
        sa.Column("error", sa.Text()),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_alerts")),
        sa.UniqueConstraint("key", name=op.f("uq_alerts_key")),
    )
    op.create_index(op.f("ix_alerts_due_at"), "alerts", ["due_at"])
    op.create_table(
        "datasets",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("settings", sa.JSON(), nullable=False),
        sa.Column("answers", sa.JSON(), nullable=False),
        sa.Column("identity", sa.Text()),
        sa.Column("revision", sa.BigInteger(), nullable=False),
        sa.Column("rework_pending", sa.Boolean(), nullable=False),
        sa.Column("created_at", MOMENT, nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_datasets")),
        sa.UniqueConstraint("name", name=op.f("uq_datasets_name")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "deliveries",
        sa.Column("source", sa.Text(), nullable=False),
        sa.Column("digest", EVENT_ID, nullable=False),
        sa.Column("received_at", MOMENT, nullable=False),
        sa.PrimaryKeyConstraint("source", "digest", name=op.f("pk_deliveries")),
    )
    op.create_table(
        "event_versions",
        sa.Column("dataset_id", sa.Integer(), nullable=False),
        sa.Column("job_id", sa.Integer(), nullable=False),
        sa.Column("file_id", sa.Integer(), nullable=False),
        sa.Column("schema_id", sa.Integer(), nullable=False),
        sa.Column("row_number", sa.BigInteger(), nullable=False),
        sa.Column("content_hash", sa.BigInteger(), nullable=False),
        sa.Column("outcome_hash", sa.BigInteger(), nullable=False),
        sa.Column("version_rank", sa.Double()),
        sa.Column("occurred_at", sa.DateTime()),
        sa.Column("ended_at", sa.DateTime()),
        sa.Column("latitude", sa.Double()),
        sa.Column("longitude", sa.Double()),
        sa.Column("occurred_utc", sa.Boolean()),
        sa.Column("ended_utc", sa.Boolean()),
        sa.Column("occurred_precision", sa.Text()),
        sa.Column("ended_precision", sa.Text()),
        sa.Column("location_source", sa.Text()),
        sa.Column("location_precision", sa.Text()),
        sa.Column("id", EVENT_ID, nullable=False),
        sa.Column("title", sa.Text()),
        sa.Column("data", DATA, nullable=False),
        sa.PrimaryKeyConstraint("dataset_id", "id", "job_id", name=op.f("pk_event_versions")),
    )
    op.create_table(
        "events",
        sa.Column("dataset_id", sa.Integer(), nullable=False),
        sa.Column("job_id", sa.Integer(), nullable=False),
        sa.Column("file_id", sa.Integer(), nullable=False),
        sa.Column("schema_id", sa.Integer(), nullable=False),
        sa.Column("row_number", sa.BigInteger(), nullable=False),
        sa.Column("content_hash", sa.BigInteger(), nullable=False),
        sa.Column("outcome_hash", sa.BigInteger(), nullable=False),
        sa.Column("version_rank", sa.Double()),
        sa.Column("occurred_at", sa.DateTime()),
        sa.Column("ended_at", sa.DateTime()),
        sa.Column("latitude", sa.Double()),
        sa.Column("longitude", sa.Double()),
        sa.Column("occurred_utc", sa.Boolean()),
        sa.Column("ended_utc", sa.Boolean()),
        sa.Column("occurred_precision", sa.Text()),
        sa.Column("ended_precision", sa.Text()),
        sa.Column("location_source", sa.Text()),
        sa.Column("location_precision", sa.Text()),
        sa.Column("id", EVENT_ID, nullable=False),
        sa.Column("title", sa.Text()),
        sa.Column("data", DATA, nullable=False),
        sa.PrimaryKeyConstraint("dataset_id", "id", name=op.f("pk_events")),
    )
    op.create_index(
        op.f("ix_events_dataset_id_occurred_at"), "events", ["dataset_id", "occurred_at"]
    )
    op.create_table(
        "geocoder_usage",
        sa.Column("provider", sa.Text(), nullable=False),
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("requests", sa.BigInteger(), nullable=False),
        sa.Column("next_request_at", MOMENT, nullable=False),
        sa.PrimaryKeyConstraint("provider", "day", name=op.f("pk_geocoder_usage")),
    )
    op.create_table(
        "geocodes",
        sa.Column("provider", sa.Text(), nullable=False),
        sa.Column("query", EVENT_ID, nullable=False),
        sa.Column("points", sa.JSON(), nullable=False),
        sa.Column("asked_at", MOMENT, nullable=False),
        sa.PrimaryKeyConstraint("provider", "query", name=op.f("pk_geocodes")),
    )
    op.create_table(
        "ingest_files",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("sha256", sa.Text(), nullable=False),
        sa.Column("size", sa.BigInteger(), nullable=False),
        sa.Column("source", sa.Text(), nullable=False),
        sa.Column("dataset", sa.Text(), nullable=False),
        sa.Column("received_at", MOMENT, nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("reason", sa.Text()),
        sa.Column("message", sa.Text()),
        sa.Column("notes", sa.JSON(), nullable=False),
        sa.Column("listed", sa.Boolean(), nullable=False),
        sa.Column("announced", sa.Boolean(), nullable=False),
        sa.Column("attempts", sa.BigInteger(), nullable=False),
        sa.Column("outages", sa.BigInteger(), nullable=False),
        sa.Column("due_at", MOMENT),
        sa.Column("run_id", sa.Text()),
        sa.Column("working_job_id", sa.Integer()),
        sa.Column("restored_at", MOMENT),
        sa.Column("pages_are_stale", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_ingest_files")),
        sa.UniqueConstraint("key", name=op.f("uq_ingest_files_key")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_ingest_files_announced"), "ingest_files", ["announced"])
    op.create_index(op.f("ix_ingest_files_pages_are_stale"), "ingest_files", ["pages_are_stale"])
    op.create_index(op.f("ix_ingest_files_dataset_id"), "ingest_files", ["dataset", "id"])
    op.create_index(op.f("ix_ingest_files_run_id"), "ingest_files", ["run_id"])
    op.create_index(op.f("ix_ingest_files_status"), "ingest_files", ["status"])
    op.create_table(
        "seen_files",
        sa.Column("source", sa.Text(), nullable=False),
        sa.Column("path", sa.Text(), nullable=False),
        sa.Column("stamp", sa.Text(), nullable=False),
        sa.Column("stamped_at", MOMENT, nullable=False),
        sa.Column("taken_stamp", sa.Text()),
        sa.Column("sha256", sa.Text()),
        sa.PrimaryKeyConstraint("source", "path", name=op.f("pk_seen_files")),
    )
    op.create_table(
        "source_states",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("state", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("name", name=op.f("pk_source_states")),
    )
    op.create_table(
        "arrivals",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("source", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("file_id", sa.Integer()),
        sa.Column("arrived_at", MOMENT, nullable=False),
        sa.ForeignKeyConstraint(["file_id"], ["ingest_files.id"], name=op.f("fk_arrivals_file_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_arrivals")),
    )
    op.create_index(op.f("ix_arrivals_source_arrived_at"), "arrivals", ["source", "arrived_at"])
    op.create_table(
        "dataset_schemas",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("dataset_id", sa.Integer(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("definition", sa.JSON(), nullable=False),
        sa.Column("statistics", sa.JSON(), nullable=False),
        sa.Column("job_id", sa.Integer()),
        sa.Column("approved_by", sa.Text()),
        sa.Column("rolled_back_after_file_id", sa.Integer()),
        sa.Column("created_at", MOMENT, nullable=False),
        sa.ForeignKeyConstraint(
            ["dataset_id"], ["datasets.id"], name=op.f("fk_dataset_schemas_dataset_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_dataset_schemas")),
        sa.UniqueConstraint(
            "dataset_id", "version", name=op.f("uq_dataset_schemas_dataset_id_version")
        ),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "dead_letters",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("file_id", sa.Integer(), nullable=False),
        sa.Column("job_id", sa.Integer()),
        sa.Column("dataset_id", sa.Integer()),
        sa.Column("row_number", sa.BigInteger()),
        sa.Column("column_name", sa.Text()),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("message", sa.Text(), nullable=False),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("event_id", EVENT_ID),
        sa.Column("row_hash", sa.Text()),
        sa.Column("opened_at", MOMENT, nullable=False),
        sa.Column("closed_at", MOMENT),
        sa.Column("closed_by", sa.Text()),
        sa.Column("closed_by_job_id", sa.Integer()),
        sa.ForeignKeyConstraint(
            ["file_id"], ["ingest_files.id"], name=op.f("fk_dead_letters_file_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_dead_letters")),
        sqlite_autoincrement=True,
    )
    op.create_index(
        op.f("ix_dead_letters_dataset_id_row_hash"), "dead_letters", ["dataset_id", "row_hash"]
    )
    op.create_index(op.f("ix_dead_letters_file_id"), "dead_letters", ["file_id"])
    op.create_index(
        op.f("ix_dead_letters_status_dataset_id"), "dead_letters", ["status", "dataset_id"]
    )
    op.create_table(
        "decisions",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("action", sa.Text(), nullable=False),
        sa.Column("file_id", sa.Integer(), nullable=False),
        sa.Column("job_id", sa.Integer()),
        sa.Column("reason", sa.Text()),
        sa.Column("question", sa.Text()),
        sa.Column("answers", sa.JSON(), nullable=False),
        sa.Column("decided_by", sa.Text(), nullable=False),
        sa.Column("decided_at", MOMENT, nullable=False),
        sa.ForeignKeyConstraint(
            ["file_id"], ["ingest_files.id"], name=op.f("fk_decisions_file_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_decisions")),
    )
    op.create_index(op.f("ix_decisions_job_id"), "decisions", ["job_id"])
    op.create_table(
        "ingest_jobs",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("file_id", sa.Integer(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("sheet", sa.Text()),
        sa.Column("dataset_id", sa.Integer()),
        sa.Column("schema_id", sa.Integer()),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("reason", sa.Text()),
        sa.Column("message", sa.Text()),
        sa.Column("question", sa.JSON()),
        sa.Column("accepted", sa.JSON(), nullable=False),
        sa.Column("answers", sa.JSON(), nullable=False),
        sa.Column("settings", sa.JSON()),
        sa.Column("columns", sa.JSON(), nullable=False),
        sa.Column("roles", sa.JSON(), nullable=False),
        sa.Column("notes", sa.JSON(), nullable=False),
        sa.Column("rows_read", sa.BigInteger(), nullable=False),
        sa.Column("rows_created", sa.BigInteger(), nullable=False),
        sa.Column("rows_updated", sa.BigInteger(), nullable=False),
        sa.Column("rows_unchanged", sa.BigInteger(), nullable=False),
        sa.Column("rows_duplicate", sa.BigInteger(), nullable=False),
        sa.Column("rows_filtered", sa.BigInteger(), nullable=False),
        sa.Column("rows_rejected", sa.BigInteger(), nullable=False),
        sa.Column("rerun_counts", sa.JSON()),
        sa.Column("figures", sa.JSON(), nullable=False),
        sa.Column("unresolved_places", sa.JSON(), nullable=False),
        sa.Column("landed", sa.Boolean(), nullable=False),
        sa.Column("outcome_digest", sa.Text()),
        sa.Column("resume_after_row", sa.BigInteger()),
        sa.Column("stage", sa.Text()),
        sa.Column("stage_rows_done", sa.BigInteger(), nullable=False),
        sa.Column("stage_history", sa.JSON(), nullable=False),
        sa.Column("started_at", MOMENT),
        sa.Column("finished_at", MOMENT),
        sa.Column("seconds", sa.Double()),
        sa.Column("rows_per_second", sa.Double()),
        sa.Column("peak_memory_mb", sa.Integer()),
        sa.Column("attempts", sa.BigInteger(), nullable=False),
        sa.Column("crashes", sa.BigInteger(), nullable=False),
        sa.Column("benched_in_run", sa.Text()),
        sa.ForeignKeyConstraint(
            ["dataset_id"], ["datasets.id"], name=op.f("fk_ingest_jobs_dataset_id")
        ),
        sa.ForeignKeyConstraint(
            ["file_id"], ["ingest_files.id"], name=op.f("fk_ingest_jobs_file_id")
        ),
        sa.ForeignKeyConstraint(
            ["schema_id"], ["dataset_schemas.id"], name=op.f("fk_ingest_jobs_schema_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_ingest_jobs")),
        sa.UniqueConstraint("file_id", "position", name=op.f("uq_ingest_jobs_file_id_position")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_ingest_jobs_dataset_id"), "ingest_jobs", ["dataset_id"])
    op.create_index(op.f("ix_ingest_jobs_finished_at"), "ingest_jobs", ["finished_at"])
    op.create_index(op.f("ix_ingest_jobs_status"), "ingest_jobs", ["status"])
