"""Who may sit down: one table of each kind in a channel, within the limits."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.storage import writes
from bot.storage.queries import TableQueries
from bot.storage.store import Store
from bot.tables import rows
from bot.tables.formats import Kind
from bot.tables.keeper import Keeper
from bot.tables.refusals import AlreadySeated, Damaged, Reason, Refusal
from bot.tables.state import Person, Place


class Limits(NamedTuple):
    tables_per_member: int = 25
    tables_per_server: int = 2000


class Admission:
    def __init__(self, store: Store, keeper: Keeper, limits: Limits) -> None:
        self._writer, self._queries = store.writer, TableQueries(store)
        self._keeper, self._limits = keeper, limits

    async def check_can_sit(
        self, people: Sequence[Person], place: Place, kind: Kind, table_id: int | None = None
    ) -> None:
        """`table_id` is the table that they want, if it is open already."""
        for person in people:
            claims, most = await self._queries.claims(person.id), self._limits.tables_per_member
            if (held := claims.get(rows.claim(kind, place))) is not None:
                if held != table_id and not await self._clear_unreadable([held]):
                    raise AlreadySeated(held)
            elif len(claims) >= most and not await self._clear_unreadable(claims.values()):
                raise Refusal(Reason.MEMBER_LIMIT, n=len(claims))

    async def check_room_in(self, place: Place) -> None:
        most = self._limits.tables_per_server
        if place.guild_id and await self._queries.count_in_server(place.guild_id) >= most:
            raise Refusal(Reason.SERVER_LIMIT, n=most)

    async def set_aside(self, table_id: int) -> None:
        """Free its players to sit elsewhere. It is put back when it next loads."""
        key = {"key": table_id}
        await self._writer.commit([writes.set_table_aside(key), writes.release_claims(key)])

    async def _clear_unreadable(self, table_ids: Iterable[int]) -> bool:
        """Set aside the first of these that cannot be read, if there is one."""
        for table_id in table_ids:
            try:
                await self._keeper.peek(table_id)
            except Damaged:
                await self.set_aside(table_id)
                return True
        return False
