"""Moves every row to another database, SQLite or PostgreSQL, and verifies the result."""

import asyncio
import hashlib
import json
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AsyncExitStack

from sqlalchemy import RowMapping, Table, func, inspect, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage import migrate
from bot.storage.damage import check_whole
from bot.storage.database import Database, borrowed_engine, checked_url
from bot.storage.errors import StorageError, exists, explained
from bot.storage.schema import METADATA
from bot.storage.urls import describe, sqlite_path

_BATCH = 2000

Progress = Callable[[str, int, int], None]
"""Told the stage, the rows done in it and the rows in all."""


async def copy_database(source_url: str, target_url: str, progress: Progress) -> int:
    """Copy into an empty database, all or nothing, and return the number of rows."""
    source_url, target_url = checked_url(source_url), checked_url(target_url)
    if source_url == target_url:
        raise StorageError("That is the database in use now. Give the URL of a new one.")
    await _require_database(source_url)
    async with AsyncExitStack() as stack:
        stack.enter_context(explained("Nothing was copied", "Stop the bot, then try again."))
        source = await Database.open(source_url)
        stack.push_async_callback(source.close)
        await _require_empty(target_url)
        target = await Database.open(target_url)
        stack.push_async_callback(target.close)
        writer = await stack.enter_async_context(target.engine.begin())

        async with source.engine.connect() as reader:
            if reader.dialect.name == "postgresql":  # SQLite is claimed, so it holds still
                await reader.execution_options(isolation_level="REPEATABLE READ")
            total = await _copy_rows(reader, writer, progress)
        # A fresh look at the source, which shows up a bot that is still playing on it.
        async with source.engine.connect() as reader:
            await _verify(reader, writer, total, progress)
    return total


async def _require_database(url: str) -> None:
    if (path := sqlite_path(url)) is None or exists(path):
        async with borrowed_engine(url) as engine:
            if path is not None:
                await asyncio.to_thread(check_whole, path)
            if await migrate.current_revision(engine):
                return
    raise StorageError(f"There is no database at {describe(url)}. Check DATABASE_URL.")


async def _require_empty(url: str) -> None:
    """Look before opening, which would upgrade a database that is about to be refused."""
    if (path := sqlite_path(url)) is not None and not exists(path):
        return
    async with borrowed_engine(url) as engine, engine.connect() as connection:
        present = await connection.run_sync(lambda sync: inspect(sync).get_table_names())
        for table in METADATA.sorted_tables:
            if table.name in present and await _count(connection, table):
                raise StorageError(f"{describe(url)} is not empty. Copy into a new database.")


async def _count(connection: AsyncConnection, table: Table) -> int:
    return (await connection.execute(select(func.count()).select_from(table))).scalar_one()


async def _batches(source: AsyncConnection, table: Table) -> AsyncIterator[Sequence[RowMapping]]:
    # In key order, so that a row comes after any earlier row that it points to.
    async with source.stream(select(table).order_by(*table.primary_key)) as rows:
        async for batch in rows.mappings().partitions(_BATCH):
            yield batch


async def _copy_rows(reader: AsyncConnection, writer: AsyncConnection, progress: Progress) -> int:
    total, done = sum([await _count(reader, table) for table in METADATA.sorted_tables]), 0
    for table in METADATA.sorted_tables:
        async for batch in _batches(reader, table):
            await writer.execute(table.insert(), [dict(row) for row in batch])
            done += len(batch)
            progress("Copying", done, total)
    return total


async def _verify(
    reader: AsyncConnection, writer: AsyncConnection, total: int, progress: Progress
) -> None:
    done = 0
    for table in METADATA.sorted_tables:
        balance = 0  # a sum of hashes, because the two databases may sort text differently
        for connection, sign in ((reader, 1), (writer, -1)):
            async for batch in _batches(connection, table):
                balance += sign * sum(map(_fingerprint, batch))
                done += len(batch)
                progress("Verifying", done // 2, total)
        if balance:
            raise StorageError(
                f"The copy of `{table.name}` differs from the original, so nothing was kept. "
                "Stop every bot process, then try again."
            )


def _fingerprint(row: RowMapping) -> int:
    written = json.dumps(list(row.values()), sort_keys=True)
    return int.from_bytes(hashlib.blake2b(written.encode(), digest_size=16).digest())
