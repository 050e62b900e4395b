"""Drafts a revision from what changed in the models: `make revision m="Add streaks"`."""

import sys

from alembic import command
from sqlalchemy import create_engine

from bot.storage.migrate import alembic_config, revisions


def main(message: str) -> None:
    """Compare the models with a scratch database at the newest revision, and write the script."""
    with create_engine("sqlite://").begin() as connection:
        config = alembic_config(connection)
        command.upgrade(config, "head")
        command.revision(config, message, autogenerate=True, rev_id=f"{len(revisions()) + 1:04}")


if __name__ == "__main__":
    if not (words := " ".join(sys.argv[1:]).strip()):
        sys.exit(__doc__)
    main(words)
