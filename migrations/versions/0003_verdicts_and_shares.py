"""Verdicts, stopped clocks, computers that played below their level, and shared results."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

# Other verdicts follow from the table when it is read. These would not, as 0002 counted them.
_KEEP_VERDICTS = """
UPDATE participants SET verdict = coalesce(
    (
        SELECT CASE
            WHEN results.won THEN 'won'
            WHEN participants.presence = 'left' THEN 'left'
            WHEN tables.ending = 'finished' THEN 'outscored'
            ELSE 'gave_up'
        END
        FROM results JOIN tables ON tables.id = results.table_id
        WHERE results.table_id = participants.table_id AND results.user_id = participants.user_id
    ),
    CASE WHEN first_round > 1 THEN 'joined_late' ELSE 'called_off' END
)
WHERE table_id IN (
    SELECT id FROM tables
    WHERE tables.id = participants.table_id AND status = 'over' AND kind != 'daily'
        AND (ending = 'moderated' OR participants.first_round > 1)
)
"""

# A DM's id identifies someone who has since been forgotten.
_FORGET_DIRECT_MESSAGES = """
UPDATE tables SET channel_id = 0, home_id = 0, posts = '{}'
WHERE guild_id IS NULL AND NOT EXISTS (
    SELECT 1 FROM participants WHERE table_id = tables.id AND user_id IS NOT NULL
)
"""


def upgrade() -> None:
    op.add_column("participants", sa.Column("verdict", sa.String(), nullable=True))
    op.add_column("tables", sa.Column("hold", sa.String(), nullable=True))
    op.add_column("moves", sa.Column("played_as", sa.String(), nullable=True))
    op.create_table(
        "daily_shares",
        sa.Column("user_id", sa.BigInteger(), nullable=False),
        sa.Column("day", sa.Integer(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("user_id", "day", "channel_id", name=op.f("pk_daily_shares")),
    )
    op.execute(_KEEP_VERDICTS)
    op.execute(_FORGET_DIRECT_MESSAGES)
