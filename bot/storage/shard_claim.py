"""Lets one process at a time run a server's games on a shared PostgreSQL database.

A process shows each of its shards as an advisory lock, and looks at those of the others.
"""

import asyncio
import logging
import math
import random
import secrets
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import aclosing, asynccontextmanager, suppress
from typing import Final

from sqlalchemy.ext.asyncio import AsyncEngine

from bot.storage.database import explained_for, make_engine
from bot.storage.errors import StorageError
from bot.storage.locks import LEASE, LockHolder, lock_key
from bot.storage.urls import sqlite_path

log = logging.getLogger(__name__)

WAIT: Final = LEASE + 10
"""Long enough for the claim of a process that has vanished to run out."""
RETRY: Final = 1.0
_ADVICE: Final = "Stop it, or give each process its own HEARTS_SHARD_IDS of one HEARTS_SHARD_COUNT."
_LOCKS: Final = """
    SELECT pid, classid::bigint, objid::bigint FROM pg_locks
    WHERE locktype = 'advisory' AND objsubid = 1
    AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
"""


@asynccontextmanager
async def claim_shards(
    url: str, count: int, ids: Sequence[int], stop: Callable[[], object]
) -> AsyncIterator[None]:
    """Wait a while for the shards, or raise `StorageError`.

    If another process takes them while this one is cut off, it calls `stop`, and raises at the end.
    """
    if sqlite_path(url):  # The whole file is claimed when it is opened.
        yield
        return
    async with aclosing(_Claim(url, make_engine(url), count, ids)) as claim:
        await claim.take()
        keeping = asyncio.create_task(claim.keep())
        keeping.add_done_callback(lambda task: task.cancelled() or stop())
        try:
            yield
        finally:
            keeping.cancel()
            await asyncio.wait([keeping])
        if not keeping.cancelled():
            raise StorageError(f"{keeping.result()}, having taken over from this one. {_ADVICE}")


class _Claim:
    def __init__(self, url: str, engine: AsyncEngine, count: int, ids: Sequence[int]) -> None:
        self._url, self._engine, self._count, self._ids = url, engine, count, ids
        self._holder: LockHolder | None = None
        # A lock that marks this process's connections, since the server may keep a lost one.
        self._mark = secrets.randbits(31), secrets.randbits(32)

    async def take(self) -> None:
        clock = asyncio.get_running_loop().time
        give_up = clock() + WAIT
        if rival := await self._try():
            log.warning("%s. Waiting up to %d s for it to stop.", rival, WAIT)
        while rival:
            if clock() > give_up:
                raise StorageError(f"{rival}. {_ADVICE}")
            await asyncio.sleep(RETRY * random.uniform(0.5, 1))  # Two may have met, and both left.
            rival = await self._try()

    async def keep(self) -> str:
        """Claim again after each lost connection. Returns only if another process was first."""
        while True:
            if self._holder is not None:
                await self._holder.keep_alive()
            with suppress(StorageError):  # Reads and commits report an outage.
                if rival := await self._try():
                    return rival
                continue
            await asyncio.sleep(RETRY)

    async def aclose(self) -> None:
        await self._let_go()
        await self._engine.dispose()

    async def _try(self) -> str | None:
        """Claim the shards, or say who is in the way."""
        await self._let_go()
        try:
            with explained_for(self._url):
                self._holder = await LockHolder.open(self._engine)
                rival = await self._show_shards(self._holder)
        except StorageError:
            await self._let_go()
            raise
        if rival:
            await self._let_go()
        return rival

    async def _show_shards(self, holder: LockHolder) -> str | None:
        # Bots in different schemas of one database have nothing in common.
        [(schema,)] = await holder.rows("SELECT current_schema()")
        family = lock_key(f"shards in {schema}") % (1 << 31)
        if rival := await self._rival(holder, family):
            return rival
        keys = [self._mark, *((family, self._count << 16 | shard) for shard in self._ids)]
        await holder.run(
            ";".join(
                f"SELECT pg_advisory_xact_lock_shared({high << 32 | low})" for high, low in keys
            )
        )
        return await self._rival(holder, family)  # It may have come at the same moment.

    async def _rival(self, holder: LockHolder, family: int) -> str | None:
        locks = await holder.rows(_LOCKS)
        own = {pid for pid, high, low in locks if (high, low) == self._mark}
        theirs = (
            divmod(low, 1 << 16) for pid, high, low in locks if high == family and pid not in own
        )
        for count, shard in theirs:
            # A server's shard is a remainder, so two shards share servers if these agree.
            common = math.gcd(count, self._count)
            if any(shard % common == mine % common for mine in self._ids):
                return (
                    f"Another hearts-bot process is already running shard {shard} of {count} "
                    "on this database, which overlaps this one's shards"
                )
        return None

    async def _let_go(self) -> None:
        holder, self._holder = self._holder, None
        if holder is not None:
            await holder.aclose()
