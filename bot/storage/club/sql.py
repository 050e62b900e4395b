"""The few things that SQLite and PostgreSQL spell differently."""

from __future__ import annotations

from typing import Final

from sqlalchemy import func, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.models import Base
from bot.storage.store import Row
from bot.storage.writer import Work

_CLUB_LOCK: Final = int.from_bytes(b"hearts")


def insert_into(
    connection: AsyncConnection, model: type[Base]
) -> postgresql.Insert | sqlite.Insert:
    """An insert that can say what to do on a conflict."""
    return sqlite.insert(model) if connection.dialect.name == "sqlite" else postgresql.insert(model)


async def replace_rows(connection: AsyncConnection, model: type[Base], *rows: Row) -> None:
    """Insert whole rows, over any that have the same key."""
    statement = insert_into(connection, model)
    keys = [column.name for column in model.__table__.primary_key]
    values = {name: statement.excluded[name] for name in rows[0] if name not in keys}
    await connection.execute(
        statement.on_conflict_do_update(index_elements=keys, set_=values), rows
    )


def replacing(model: type[Base], row: Row) -> Work:
    return lambda connection: replace_rows(connection, model, row)


async def lock_club(connection: AsyncConnection) -> None:
    """Wait for other processes' changes to the club, and hold off theirs until this commits.

    A game takes milliseconds to record, and one lock cannot deadlock as a lock a person could.
    """
    if connection.dialect.name == "postgresql":
        await connection.execute(select(func.pg_advisory_xact_lock(_CLUB_LOCK)))
