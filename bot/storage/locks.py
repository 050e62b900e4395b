"""PostgreSQL's advisory locks, held in a way that suits a pooler and outlasts no holder."""

import asyncio
import hashlib
from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager, suppress
from typing import Any, Final, Self

from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from bot.storage.connections import connect_to_postgres
from bot.storage.deadlines import Deadline

LEASE: Final = 20.0
"""Seconds after which the server frees the locks of a holder that it no longer hears."""
PULSE: Final = 3.0
ANSWER_WAIT: Final = 5.0
_POLL: Final = 0.1


class LockHolder:
    """An open transaction, since a pooler keeps only that on one connection to the server.

    It writes nothing and keeps no snapshot, so it does not hold back vacuuming.
    """

    def __init__(self, connection: AsyncConnection, driver: Any) -> None:
        self._connection, self._driver = connection, driver

    @classmethod
    async def open(cls, engine: AsyncEngine) -> Self:
        holder = cls(*await connect_to_postgres(engine))
        try:
            await holder.run(
                "BEGIN ISOLATION LEVEL READ COMMITTED; "
                f"SET LOCAL idle_in_transaction_session_timeout = '{LEASE}s'"
            )
        except BaseException:
            await holder.aclose()
            raise
        return holder

    async def run(self, statements: str) -> None:
        with Deadline(ANSWER_WAIT, self._driver.terminate):
            await self._driver.execute(statements)

    async def rows(self, query: str) -> list[tuple[Any, ...]]:
        with Deadline(ANSWER_WAIT, self._driver.terminate):
            return [tuple(row) for row in await self._driver.fetch(query)]

    async def keep_alive(self) -> None:
        """Returns when the connection is lost."""
        with suppress(Exception):
            while True:
                await self.run("SELECT 1")
                await asyncio.sleep(PULSE)

    async def aclose(self) -> None:
        """Hanging up frees the locks, whatever went wrong. Closing twice does no harm."""
        if not self._connection.closed:
            await self._connection.invalidate()
            await self._connection.close()


def lock_key(name: str) -> int:
    digest = hashlib.blake2b(f"hearts-bot {name}".encode(), digest_size=8).digest()
    return int.from_bytes(digest, signed=True)


async def take_lock(engine: AsyncEngine, name: str) -> LockHolder:
    """Wait for as long as a living process has the lock."""
    holder = await LockHolder.open(engine)
    try:
        # Asking again and again tells a long wait from a silent connection.
        while True:
            [(taken,)] = await holder.rows(f"SELECT pg_try_advisory_xact_lock({lock_key(name)})")
            if taken:
                return holder
            await asyncio.sleep(_POLL)
    except BaseException:
        await holder.aclose()
        raise


@asynccontextmanager
async def holding(holder: LockHolder) -> AsyncIterator[None]:
    """Keep a holder's locks for as long as the block lasts."""
    async with aclosing(holder):
        pulse = asyncio.create_task(holder.keep_alive())
        try:
            yield
        finally:
            pulse.cancel()
            await asyncio.wait([pulse])
