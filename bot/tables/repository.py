"""Tables in the database: saving a change, reading a table back, and setting one aside.

A table that cannot be read may be damaged, or may come from a newer release, so reading it writes
nothing. It is set aside only when it stands in someone's way, and is put back when it next loads.
"""

from __future__ import annotations

import logging
from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.storage import writes
from bot.storage.queries import TableQueries
from bot.storage.store import ReadFailed, Store
from bot.storage.writer import CommitFailed, Conflict, Work
from bot.tables import results, rows, seats
from bot.tables.clock import Clock
from bot.tables.refusals import Damaged, DatabaseDown, Reason, Unavailable
from bot.tables.state import Status, Table

log = logging.getLogger(__name__)

Recorder = Callable[[results.GameRecord], Work | None]
"""Gives the work that belongs in the same transaction as a game's end, if it has any."""


class Repository:
    def __init__(self, store: Store, clock: Clock, recorders: Sequence[Recorder]) -> None:
        self._writer, self._queries = store.writer, TableQueries(store)
        self._clock, self._recorders = clock, recorders
        self._reported: set[int] = set()

    async def save(
        self, old: Table | None, new: Table, now: float, wake_at: float, work: Sequence[Work] = ()
    ) -> Table:
        """Commit a change and return the table as stored. Raises `CommitFailed`."""
        if new.status is Status.OVER and old is not None and old.status is Status.PLAYING:
            record = results.record(new)
            work = (*work, *filter(None, (recorder(record) for recorder in self._recorders)))
        saved = replace(new, unsaved=(), version=new.version + (old is not None))
        try:
            await self._writer.commit(rows.changes(old, new, now, wake_at), *work)
        except CommitFailed as failure:
            landed = await self._landed(saved)
            if landed is None:
                # Never a `Conflict`: it may be with this very change, which must not be made again.
                raise CommitFailed(str(failure)) from failure
            if not landed:
                raise
        return saved

    async def read(self, table_id: int) -> Table:
        """Raises `Unavailable`."""
        try:
            stored = await self._queries.table(table_id)
            if stored is None:
                raise Unavailable(Reason.UNKNOWN_TABLE)
            table = rows.restore(stored)
        except ReadFailed as error:
            log.warning("Table %d could not be read. %s", table_id, error)
            raise DatabaseDown from error
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            if table_id not in self._reported:
                self._reported.add(table_id)
                # Only the kind of error, since its message may name a card.
                kind = type(error).__name__
                log.error("Table %d is damaged, or from a newer release (%s)", table_id, kind)
            raise Damaged from None
        return await self._put_back(table) if stored.is_set_aside else table

    async def catch_up(self) -> None:
        """Wait out any commit that its caller gave up on, so that a read will see it.

        Raises `DatabaseDown` while one may yet land.
        """
        if not await self._writer.catch_up():
            raise DatabaseDown

    async def _landed(self, table: Table) -> bool | None:
        """A commit can land though its answer is lost. None if there is no telling yet."""
        try:
            await self.catch_up()
            return await self.read(table.id) == table
        except DatabaseDown:
            return None
        except Unavailable:
            return False

    async def _put_back(self, table: Table) -> Table:
        """With full clocks, since nobody could play while it was set aside."""
        now = self._clock.now()
        new = seats.see_off_the_forgotten(replace(table, waiting_since=now, active_at=now), now)
        claims = {human.id: held for human in new.humans if (held := rows.claim_of(new, human))}
        try:
            return await self.save(
                table, new, now, now, [writes.put_back(new.id, new.status, claims)]
            )
        except Conflict:  # Another reader was first.
            return await self.read(table.id)
        except CommitFailed as error:
            raise DatabaseDown from error
