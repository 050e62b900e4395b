"""Tables in the database: saving a change, reading a table back, setting a damaged one aside."""

from __future__ import annotations

import contextlib
import logging
from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.storage import writes
from bot.storage.queries import TableQueries
from bot.storage.store import ReadFailed, Store
from bot.storage.writer import CommitFailed, Work
from bot.tables import records, results
from bot.tables.refusals import Damaged, DatabaseDown, Unavailable
from bot.tables.state import Status, Table

log = logging.getLogger(__name__)

Recorder = Callable[[results.GameRecord], Work]
"""Gives the work that belongs in the same transaction as a game's end."""


class Archive:
    def __init__(self, store: Store, recorder: Recorder) -> None:
        self._writer, self._queries, self._recorder = store.writer, TableQueries(store), recorder

    async def save(
        self, old: Table | None, new: Table, now: float, wake_at: float, work: Sequence[Work] = ()
    ) -> Table:
        """Commit a change and return the table as stored. Raises `CommitFailed`."""
        if new.status is Status.OVER and old is not None and old.status is Status.PLAYING:
            work = (*work, self._recorder(results.record(new)))
        saved = replace(new, unsaved=(), version=new.version + (old is not None))
        try:
            await self._writer.commit(records.changes(old, new, now, wake_at), *work)
        except CommitFailed:
            if not await self._landed(saved):
                raise
        return saved

    async def read(self, table_id: int) -> Table:
        """Raises `Unavailable`."""
        try:
            stored = await self._queries.table(table_id)
            if stored is None:
                raise Unavailable("This table is not on record. Open one with `/hearts start`.")
            if stored.table["status"] == "damaged":
                raise Damaged
            return records.restore(stored)
        except ReadFailed as error:
            log.warning("Table %d could not be read. %s", table_id, error)
            raise DatabaseDown from error
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            # Only the kind of error, since its message may name a card.
            log.error("Table %d is damaged (%s), and is set aside", table_id, type(error).__name__)
        await self._set_aside(table_id)
        raise Damaged

    async def catch_up(self) -> None:
        """Wait out any commit that its caller gave up on, so that a read will see it."""
        with contextlib.suppress(CommitFailed):
            await self._writer.commit()

    async def _landed(self, table: Table) -> bool:
        """A commit can land though its answer is lost."""
        try:
            return await self.read(table.id) == table
        except Unavailable:
            return False

    async def _set_aside(self, table_id: int) -> None:
        """Free its players to sit elsewhere, and keep its rows for whoever looks into it."""
        key = {"key": table_id}
        try:
            await self._writer.commit([writes.set_table_aside(key), writes.release_claims(key)])
        except CommitFailed as error:
            raise DatabaseDown from error
