"""Keeps tables: one change at a time for each, committed before anyone sees it."""

from __future__ import annotations

import asyncio
import logging
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Final, Protocol

from bot.engine import Card
from bot.metrics import Metrics
from bot.storage import writes
from bot.storage.queries import TableQueries
from bot.storage.store import ReadFailed, Store
from bot.storage.writer import CommitFailed, Conflict, Work
from bot.tables import game, records, results
from bot.tables.clock import SLACK, Alarm, Background, Clock
from bot.tables.refusals import AlreadySeated, Refusal, Unavailable
from bot.tables.schedule import Schedule, restart_clock_if_due
from bot.tables.snapshots import Snapshot
from bot.tables.state import Moved, Status, Table
from bot.tables.thinking import Thinker
from bot.tables.uptime import HEARTBEAT, Shards, Uptime

log = logging.getLogger(__name__)

IDLE_LIFE: Final = 15 * 60
"""Seconds that an untouched table stays in memory."""
AFTERLIFE: Final = 120
RETRY_AFTER: Final = 6.0

Change = Callable[[Table, float], Table]
Recorder = Callable[[results.GameRecord], Work]
"""Gives the work that belongs in the same transaction as a game's end."""


class Watcher(Protocol):
    """Told about tables. It must return at once."""

    def loaded(self, snapshot: Snapshot, interrupted: bool) -> None:
        """`interrupted` means that its last change may never have been shown."""

    def changed(self, snapshot: Snapshot) -> None: ...

    def unloaded(self, table_id: int) -> None: ...


class _Damaged(Unavailable):
    def __init__(self) -> None:
        super().__init__(
            "This table's record is damaged, so it was set aside. It counts for nobody. "
            "Open a new one with `/hearts start`."
        )


@dataclass(slots=True)
class _Slot:
    """An open table always has one, with its alarm. `table` is None while it is out of memory."""

    id: int
    lock: asyncio.Lock
    alarm: Alarm
    table: Table | None = None
    used_at: float = 0.0
    interrupted: bool = False
    thinking: bool = False


class Keeper:
    def __init__(
        self,
        store: Store,
        clock: Clock,
        *,
        pace: float,
        shards: Shards,
        recorder: Recorder,
        metrics: Metrics,
    ) -> None:
        self.watchers: list[Watcher] = []
        self.tasks = Background()
        self.uptime = Uptime(clock, store.writer, shards, self.tasks)
        self._writer, self._queries = store.writer, TableQueries(store)
        self._clock, self._shards, self._recorder, self._metrics = clock, shards, recorder, metrics
        self._schedule = Schedule(pace, self.uptime.after)
        self._thinker = Thinker(metrics)
        self._slots: dict[int, _Slot] = {}
        self._closed = False
        metrics.live_tables.set_function(lambda: self.in_memory)

    @property
    def in_memory(self) -> int:
        return sum(slot.table is not None for slot in self._slots.values())

    async def start(self) -> None:
        """Set an alarm for each open table. None is loaded until it is needed."""
        self.uptime.recall(await self._queries.uptime())
        for row in await self._queries.open_tables():
            if self._shards.own(row["guild_id"]):
                slot = self._slot(row["id"])
                last_alive = self.uptime.last_alive(row["guild_id"])
                slot.interrupted = row["changed_at"] > last_alive - 2 * HEARTBEAT
                slot.alarm.set(0 if slot.interrupted else row["wake_at"])

    def set_reachable(self, reachable: bool) -> None:
        """Clocks run only while players can reach the bot."""
        if reachable == self.uptime.is_up or self._closed:
            return
        if not reachable:
            self.uptime.end()
            return
        self.uptime.begin()
        for slot in self._slots.values():
            if slot.table is not None:
                self._set_alarm(slot, slot.table)

    async def close(self) -> None:
        self._closed = True
        self.uptime.end()
        for slot in self._slots.values():
            slot.alarm.cancel()
        await self.tasks.close(grace=2)
        self._thinker.close()

    async def add(self, table: Table, *work: Work) -> Snapshot:
        """Commit a new table. Raises `AlreadySeated` if it conflicts with another."""
        slot = self._slot(table.id)
        async with slot.lock:
            now = slot.used_at = self._clock.now()
            try:
                return await self._commit(slot, None, self._schedule.advance(table, now), now, work)
            except Conflict:
                raise AlreadySeated from None

    async def change(self, table_id: int, change: Change) -> Snapshot:
        """Apply a change and all that is then due. A `Refusal` leaves the table as it was."""
        while True:
            slot = self._slot(table_id)
            async with slot.lock:
                # The slot may have been dropped while this waited for its lock.
                if self._slots.get(table_id) is slot:
                    slot.used_at = self._clock.now()
                    return await self._change(slot, change)

    async def peek(self, table_id: int) -> Table:
        """A table as it stands, without bringing it into memory or waking it."""
        slot = self._slots.get(table_id)
        return slot.table if slot is not None and slot.table else await self._read(table_id)

    def snapshot(self, table: Table) -> Snapshot:
        return Snapshot(table, self._schedule.deadline(table), self.idle(table))

    def idle(self, table: Table) -> float:
        return self.uptime.elapsed(table.place.guild_id, table.waiting_since)

    async def _change(self, slot: _Slot, change: Change, *, retry: bool = True) -> Snapshot:
        old = slot.table or await self._load(slot)
        now = self._clock.now()
        try:
            new = restart_clock_if_due(old, change(old, now), now)
            if self._shards.own(old.place.guild_id):
                new = self._schedule.advance(new, now)
            if new is old:
                return self.snapshot(old)
            return await self._commit(slot, old, new, now)
        except Conflict:
            if not retry:
                raise AlreadySeated from None
        finally:
            self._keep_or_release(slot)
        # Another process may have changed the table, so try once more from the database.
        return await self._change(slot, change, retry=False)

    async def _commit(
        self, slot: _Slot, old: Table | None, new: Table, now: float, work: Sequence[Work] = ()
    ) -> Snapshot:
        rows = records.changes(old, new, now, self._schedule.next(new).at)
        if new.status is Status.OVER and old is not None and old.status is Status.PLAYING:
            work = (*work, self._recorder(results.record(new)))
        try:
            await self._writer.commit(rows, *work)
        except BaseException as failure:
            # A commit can land though its answer is lost, so only the database knows the truth.
            slot.table, slot.interrupted = None, not isinstance(failure, Conflict)
            slot.alarm.set(now + RETRY_AFTER)
            if type(failure) is CommitFailed:
                raise Refusal("That could not be saved, so it did not count. Try again.") from None
            raise
        self._count_tricks(new)
        slot.table = replace(new, unsaved=(), version=new.version + (old is not None))
        snapshot = self.snapshot(slot.table)
        self.uptime.stir()
        if self._shards.own(new.place.guild_id):
            for watcher in self.watchers:
                watcher.changed(snapshot)
        if old is None:
            self._set_alarm(slot, slot.table)
        return snapshot

    async def _load(self, slot: _Slot) -> Table:
        try:
            table = slot.table = await self._read(slot.id)
        except Unavailable as why:
            if isinstance(why.__cause__, ReadFailed):
                slot.alarm.set(self._clock.now() + RETRY_AFTER)
            else:
                self._release(slot)
                del self._slots[slot.id]
            raise
        if self._shards.own(table.place.guild_id):
            for watcher in self.watchers:
                watcher.loaded(self.snapshot(table), slot.interrupted)
        slot.interrupted = False
        return table

    async def _read(self, table_id: int) -> Table:
        try:
            stored = await self._queries.table(table_id)
            if stored is None:
                raise Unavailable("This table is not on record. Open one with `/hearts start`.")
            if stored.table["status"] == "damaged":
                raise _Damaged
            return records.restore(stored)
        except ReadFailed as error:
            log.warning("Table %d could not be read: %s", table_id, error)
            raise Unavailable("The database is not answering. Try again in a moment.") from error
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            log.error("Table %d is damaged, and is set aside: %r", table_id, error)
            self.tasks.run(self._set_aside(table_id))
            raise _Damaged from None

    async def _set_aside(self, table_id: int) -> None:
        """Free its players to sit elsewhere, and keep its rows for whoever looks into it."""
        key = {"key": table_id}
        await self._writer.commit([writes.set_table_aside(key), writes.release_claims(key)])

    def _slot(self, table_id: int) -> _Slot:
        if table_id not in self._slots:
            alarm = Alarm(self._clock, lambda: self.tasks.run(self._wake(table_id)))
            self._slots[table_id] = _Slot(table_id, asyncio.Lock(), alarm)
        return self._slots[table_id]

    def _keep_or_release(self, slot: _Slot) -> None:
        table = slot.table
        if table is None:
            return
        if not self._shards.own(table.place.guild_id):
            self._release(slot)
            del self._slots[slot.id]
        elif not self._closed:
            self._set_alarm(slot, table)

    def _set_alarm(self, slot: _Slot, table: Table) -> None:
        due = math.inf if slot.thinking else self._schedule.next(table).at
        slot.alarm.set(min(due, self._leaves_at(slot, table)))

    def _leaves_at(self, slot: _Slot, table: Table) -> float:
        life = AFTERLIFE if table.status is Status.OVER else IDLE_LIFE
        return max(slot.used_at, table.waiting_since) + life

    def _release(self, slot: _Slot) -> None:
        slot.table = None
        slot.alarm.cancel()
        for watcher in self.watchers:
            watcher.unloaded(slot.id)

    async def _wake(self, table_id: int) -> None:
        slot = self._slots.get(table_id)
        if slot is None:
            return
        try:
            async with slot.lock:
                if slot.table is None:
                    slot.used_at = self._clock.now()
                await self._change(slot, lambda table, _: table)
                self._release_if_idle(slot)
            await self._think(slot)
        except Refusal:
            pass  # Already logged, and the alarm is set if another try can help.
        except Exception:
            log.exception("Table %d could not move on", table_id)
            slot.alarm.set(self._clock.now() + 10 * RETRY_AFTER)

    def _release_if_idle(self, slot: _Slot) -> None:
        table, now = slot.table, self._clock.now()
        if table is None or self._leaves_at(slot, table) > now + SLACK:
            return
        if table.status is Status.OVER:
            self._release(slot)
            del self._slots[slot.id]
        elif now < (due := self._schedule.next(table).at) < math.inf:
            self._release(slot)
            slot.alarm.set(due)
        else:
            slot.used_at = now
            self._set_alarm(slot, table)

    async def _think(self, slot: _Slot) -> None:
        """Let a slow computer move. It thinks outside the lock, so that no click waits for it."""
        table = slot.table
        if table is None or slot.thinking:
            return
        due = self._schedule.next(table)
        if due.what != "think" or due.at > self._clock.now() + SLACK:
            return
        slot.thinking = True
        self._set_alarm(slot, table)
        try:
            level, view = table.level_at(due.seat) or "normal", table.live_round.view(due.seat)
            cards = await self._thinker.think(level, table.seed, view)
        finally:
            slot.thinking = False
        await self.change(slot.id, partial(self._move_if_still_due, table, due.seat, cards))

    def _move_if_still_due(
        self, asked: Table, seat: int, cards: tuple[Card, ...], table: Table, now: float
    ) -> Table:
        due = self._schedule.next(table)
        same = table.position == asked.position and (due.what, due.seat) == ("think", seat)
        if same and table.live_round.is_passing == asked.live_round.is_passing:
            return game.move(table, now, seat, cards)
        return table

    def _count_tricks(self, table: Table) -> None:
        # Cheaper than counting them from the rounds, and the same over a round.
        plays = sum(isinstance(event, Moved) and len(event.cards) == 1 for event in table.unsaved)
        if plays and table.round is not None:
            players = table.rules.players
            if tricks := (plays + (table.round.cards_played - plays) % players) // players:
                self._metrics.tricks_finished.inc(tricks)
