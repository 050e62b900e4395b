"""A table's messages move from a JSON column to rows of their own."""

import json
from contextlib import suppress

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

# As text, since what a damaged table holds may not even be JSON.
_PAGE = sa.text(
    "SELECT id, CAST(posts AS TEXT) FROM tables WHERE id > :after ORDER BY id LIMIT 2000"
).bindparams(sa.bindparam("after", type_=sa.BigInteger()))


def upgrade() -> None:
    posts = op.create_table(
        "posts",
        sa.Column("table_id", sa.BigInteger(), nullable=False),
        sa.Column("slot", sa.String(), nullable=False),
        sa.Column("message_id", sa.BigInteger(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["table_id"], ["tables.id"], name=op.f("fk_posts_table_id")),
        sa.PrimaryKeyConstraint("table_id", "slot", name=op.f("pk_posts")),
        sqlite_with_rowid=False,
    )
    after = -1
    while page := op.get_bind().execute(_PAGE, {"after": after}).all():
        if rows := [row for table_id, stored in page for row in _rows(table_id, stored)]:
            op.bulk_insert(posts, rows)
        after = page[-1][0]
    with op.batch_alter_table("tables") as tables:
        tables.drop_column("posts")


def _rows(table_id: int, stored: str) -> list[dict[str, object]]:
    """One damaged table must not stop the upgrade. Its message is posted afresh."""
    with suppress(ValueError, TypeError, AttributeError):
        return [
            {"table_id": table_id, "slot": slot, "message_id": int(message_id), "key": str(key)}
            for slot, (message_id, key) in json.loads(stored).items()
        ]
    return []
