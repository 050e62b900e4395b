"""Whether a move could be saved now."""

import secrets
import time
from typing import Final

from sqlalchemy import delete, insert
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.models import MemoRow
from bot.storage.store import Store
from bot.storage.writer import CommitFailed

DOUBT: Final = 7.0
"""Seconds for which a failed commit counts, unless one succeeds. A table tries again sooner."""
_ROOM: Final = 256 * 1024
"""Bytes to write after a failure, since a full disk often has room for a row but not a move."""


class StorageHealth:
    def __init__(self, store: Store) -> None:
        self._database, self._writer = store.database, store.writer
        self._failures_cleared = 0

    async def can_save(self) -> bool:
        """It makes a commit of its own, so it is right about an idle bot too."""
        failures = self._writer.failures
        if self._database.is_damaged or time.perf_counter() < self._writer.failed_at + DOUBT:
            return False
        key = f"health {secrets.token_hex(8)}"
        value = secrets.token_hex(_ROOM // 2) if failures > self._failures_cleared else ""

        async def write_and_erase(connection: AsyncConnection) -> None:
            await connection.execute(insert(MemoRow).values(key=key, value=value))
            await connection.execute(delete(MemoRow).where(MemoRow.key == key))

        try:
            await self._writer.commit((), write_and_erase)
        except CommitFailed:
            return False
        self._failures_cleared = failures
        return True
