"""Combined datasets: each event's members, how far each dataset has got, and people's rulings."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

EVENT_ID = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
DOCUMENT = sa.Text().with_variant(sa.JSON(), "postgresql")


def upgrade() -> None:
    for table in ("events", "event_versions", "event_originals"):
        op.add_column(table, sa.Column("members", DOCUMENT))
    op.add_column("datasets", sa.Column("combining", sa.JSON))
    op.create_table(
        "pair_rulings",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("dataset_id", sa.Integer, nullable=False),
        sa.Column("member_id", sa.Integer, nullable=False),
        sa.Column("event_id", EVENT_ID, nullable=False),
        sa.Column("other_member_id", sa.Integer, nullable=False),
        sa.Column("other_event_id", EVENT_ID, nullable=False),
        sa.Column("joins", sa.Boolean),
        sa.Column("decided_by", sa.Text, nullable=False),
        sa.Column("decided_at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_pair_rulings")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_pair_rulings_dataset_id"), "pair_rulings", ["dataset_id"])
