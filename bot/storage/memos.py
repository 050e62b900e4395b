"""Facts that the bot keeps for itself, by name."""

from __future__ import annotations

from sqlalchemy import delete, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.models import MemoRow
from bot.storage.store import Store


class Memos:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def get(self, key: str) -> str | None:
        rows = await self._store.read(select(MemoRow.value).where(MemoRow.key == key))
        return str(rows[0]["value"]) if rows else None

    async def set(self, key: str, value: str) -> None:
        async def replace(connection: AsyncConnection) -> None:
            await connection.execute(delete(MemoRow).where(MemoRow.key == key))
            await connection.execute(insert(MemoRow).values(key=key, value=value))

        await self._store.writer.commit((), replace)
