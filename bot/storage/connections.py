"""Connections for the everyday work, on which no wait is endless. Long work uses the engine."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from typing import Any, Final

from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from bot.storage.deadlines import Deadline

LOCK_WAIT: Final = 4.0
"""Seconds for which a statement waits for another program's lock."""
SILENCE: Final = 20.0
"""Seconds after which either end gives up a PostgreSQL transaction."""


def limited(
    engine: AsyncEngine, *, snapshot: bool = False, wait_for_locks: bool = True
) -> AbstractAsyncContextManager[AsyncConnection]:
    """A connection for one transaction, which is rolled back unless it is committed.

    With `snapshot`, a query does not see the commits that have landed since the one before it.
    """
    connect = _sqlite if engine.dialect.name == "sqlite" else _postgres
    return connect(engine, snapshot, wait_for_locks)


async def connect_to_postgres(engine: AsyncEngine) -> tuple[AsyncConnection, Any]:
    """A connection, and the driver's own, which `terminate` cuts without waiting."""
    async with asyncio.timeout(SILENCE):
        connection = await engine.connect()
    return connection, (await connection.get_raw_connection()).driver_connection


def busy_timeout(*, wait_for_locks: bool = True) -> str:
    """SQLite's pragma."""
    return f"busy_timeout={_lock_milliseconds(wait_for_locks)}"


def _lock_milliseconds(wait_for_locks: bool) -> int:
    return round(LOCK_WAIT * 1000) if wait_for_locks else 1  # To PostgreSQL, 0 is for ever.


@asynccontextmanager
async def _sqlite(
    engine: AsyncEngine, snapshot: bool, wait_for_locks: bool
) -> AsyncIterator[AsyncConnection]:
    async with engine.connect() as connection:
        if not wait_for_locks:
            await connection.exec_driver_sql(f"PRAGMA {busy_timeout(wait_for_locks=False)}")
        try:
            if snapshot:
                await connection.exec_driver_sql("BEGIN")
            yield connection
        finally:
            if not wait_for_locks:
                await connection.rollback()
                await connection.exec_driver_sql(f"PRAGMA {busy_timeout()}")


@asynccontextmanager
async def _postgres(
    engine: AsyncEngine, snapshot: bool, wait_for_locks: bool
) -> AsyncIterator[AsyncConnection]:
    connection, driver = await connect_to_postgres(engine)
    with Deadline(SILENCE, driver.terminate) as deadline:
        try:
            if snapshot:
                await connection.execution_options(isolation_level="REPEATABLE READ")
            # The server may never hear that we hung up, and would keep this transaction's locks.
            # Set for each transaction, because a pooler shares the session with others.
            await connection.exec_driver_sql(
                f"VALUES (set_config('idle_in_transaction_session_timeout', '{SILENCE}s', true), "
                f"set_config('lock_timeout', '{_lock_milliseconds(wait_for_locks)}', true))"
            )
            yield connection
        except Exception as error:
            if deadline.has_passed:
                raise TimeoutError(f"PostgreSQL gave no answer in {SILENCE:g} s") from error
            raise
        finally:
            await connection.close()
