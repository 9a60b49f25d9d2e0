"""Rows are written in order of id, so a count says how far a sheet has got, and no row's number."""

from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.alter_column("ingest_jobs", "resume_after_row", new_column_name="rows_written")
    op.execute(
        "UPDATE ingest_jobs SET rows_written = rows_created + rows_updated + rows_unchanged"
        " WHERE rows_written IS NOT NULL"
    )
