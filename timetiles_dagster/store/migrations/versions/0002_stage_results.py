"""Store each stage's result, count attempts by file, and stamp events with a revision."""

from contextlib import suppress

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "stage_results",
        sa.Column("job_id", sa.Integer(), nullable=False),
        sa.Column("fingerprint", sa.Text(), nullable=False),
        sa.Column("stage", sa.Text(), nullable=False),
        sa.Column("result", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["job_id"], ["ingest_jobs.id"], op.f("fk_stage_results_job_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("job_id", "fingerprint", "stage", name=op.f("pk_stage_results")),
    )
    op.add_column(
        "ingest_files", sa.Column("revision", sa.BigInteger(), nullable=False, server_default="0")
    )
    op.add_column("ingest_jobs", sa.Column("rests_on", sa.JSON()))
    op.execute("ALTER TABLE ingest_jobs RENAME COLUMN outcome_digest TO fingerprint")
    op.execute("UPDATE ingest_jobs SET fingerprint = NULL")
    op.execute(
        "UPDATE ingest_files SET attempts = attempts + (SELECT coalesce(max(attempts), 0)"
        " FROM ingest_jobs WHERE file_id = ingest_files.id AND status = 'pending')"
    )
    for name in ("attempts", "benched_in_run"):
        _drop_from_jobs(name)
    for table in ("events", "event_versions"):
        op.execute(f"ALTER TABLE {table} RENAME COLUMN outcome_hash TO revision")
        op.execute(f"UPDATE {table} SET revision = 0")


def _drop_from_jobs(column: str) -> None:
    """A column that a user's view shows, as with `SELECT *`, stays behind unused."""
    if op.get_bind().dialect.name != "postgresql":
        op.drop_column("ingest_jobs", column)
        return
    op.alter_column("ingest_jobs", column, nullable=True)
    op.execute("SAVEPOINT dropping")
    with suppress(sa.exc.InternalError):
        op.drop_column("ingest_jobs", column)
        return
    op.execute("ROLLBACK TO SAVEPOINT dropping")
