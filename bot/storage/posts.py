"""The messages that chat has posted for each table. Noting one never touches the game."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Final

from sqlalchemy import select

from bot.storage import writes
from bot.storage.models import PostRow
from bot.storage.store import Store

_IDS_AT_ONCE: Final = 500


class Posts:
    """A table's posts are deleted when its place changes.

    Await one write to a slot before making the next, since a batch orders them by kind.
    Reads raise `ReadFailed`, and writes `CommitFailed`.
    """

    def __init__(self, store: Store) -> None:
        self._store = store

    async def of_table(self, table_id: int) -> dict[str, tuple[int, str]]:
        """By slot, the message id and the key."""
        rows = await self._store.read(select(PostRow.__table__).where(PostRow.table_id == table_id))
        return {row["slot"]: (row["message_id"], row["key"]) for row in rows}

    async def in_slot(self, slot: str, table_ids: Iterable[int]) -> dict[int, int]:
        """By table, the message id."""
        ids, found = list(table_ids), dict[int, int]()
        query = select(PostRow.table_id, PostRow.message_id).where(PostRow.slot == slot)
        for start in range(0, len(ids), _IDS_AT_ONCE):
            some = query.where(PostRow.table_id.in_(ids[start : start + _IDS_AT_ONCE]))
            found |= {row["table_id"]: row["message_id"] for row in await self._store.read(some)}
        return found

    async def put(self, table_id: int, slot: str, message_id: int, key: str) -> None:
        """Writes nothing for a table whose place has been erased."""
        where = {"table_id": table_id, "slot": slot}
        row = where | {"message_id": message_id, "key": key}
        await self._store.writer.commit([writes.delete_post(where), writes.insert_post(row)])

    async def drop(self, table_id: int, slot: str) -> None:
        await self._store.writer.commit([writes.delete_post({"table_id": table_id, "slot": slot})])

    async def clear(self, table_id: int) -> None:
        await self._store.writer.commit([writes.delete_posts({"table_id": table_id})])
