"""A database as text, which loads on SQLite and on PostgreSQL."""

import sqlalchemy as sa

from bot.storage import migrate
from bot.storage.database import borrowed_engine


async def dump(url):
    """The revision, and for each table its columns and then its rows."""
    async with borrowed_engine(url) as engine:
        saved = {"revision": await migrate.current_revision(engine)}
        async with engine.connect() as connection:
            for table in await _tables(connection):
                rows = await connection.execute(table.select())
                saved[table.name] = [table.c.keys(), *map(list, rows)]
    return saved


async def load(url, saved):
    """Fill an empty database, and leave it at the revision that was dumped."""
    async with borrowed_engine(url) as engine:
        await migrate.upgrade(engine, saved["revision"])
        async with engine.begin() as connection:
            for table in await _tables(connection):
                columns, *rows = saved[table.name]
                if values := [dict(zip(columns, row, strict=True)) for row in rows]:
                    await connection.execute(table.insert(), values)


async def _tables(connection):
    schema = sa.MetaData()
    await connection.run_sync(schema.reflect)
    for column in (column for table in schema.sorted_tables for column in table.c):
        if isinstance(column.type, sa.JSON):
            column.type.none_as_null = True  # Otherwise an empty cell loads as JSON's `null`.
    return [table for table in schema.sorted_tables if table.name != "alembic_version"]
