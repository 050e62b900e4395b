"""When the bot could be played with. Clocks run only then, so an outage counts against nobody."""

from __future__ import annotations

import contextlib
import math
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass
from operator import attrgetter
from typing import Final, NamedTuple

from bot.storage import writes
from bot.storage.store import Row
from bot.storage.writer import CommitFailed, Writer
from bot.tables.clock import STALL, Alarm, Background, Clock
from bot.tables.state import DAY, new_id

HEARTBEAT: Final = 15.0
_KEPT_FOR: Final = 90 * DAY
_SHARD_SHIFT: Final = 22


class Shards(NamedTuple):
    """The servers that are one process's to look after."""

    total: int = 1
    ids: tuple[int, ...] = (0,)

    def own(self, guild_id: int | None) -> bool:
        return ((guild_id or 0) >> _SHARD_SHIFT) % self.total in self.ids


@dataclass(slots=True)
class _Span:
    id: int
    shard_count: int
    shard_ids: tuple[int, ...]
    started_at: float
    alive_at: float

    def covers(self, guild_id: int | None) -> bool:
        return Shards(self.shard_count, self.shard_ids).own(guild_id)


class Uptime:
    def __init__(
        self, clock: Clock, steady: Clock, writer: Writer, shards: Shards, tasks: Background
    ) -> None:
        self.on_gap: Callable[[], None] = lambda: None
        """Called when `check` has moved the deadlines."""
        self._clock, self._writer, self._shards, self._tasks = clock, writer, shards, tasks
        self._steady, self._stalls = steady, clock.stalls
        self._checked_at = clock.now()
        self._offset = self._checked_at - steady.now()
        self._past: list[_Span] = []  # in the order in which they ended
        self._current: _Span | None = None
        self._stirred_at = 0.0
        self._alarm = Alarm(clock, self._ring)

    @property
    def is_up(self) -> bool:
        return self._current is not None

    def recall(self, rows: Iterable[Row]) -> None:
        # A span from the future was written while the wall clock was wrong.
        spans = (_Span(**row) for row in rows if row["started_at"] <= self._clock.now() + STALL)
        self._past = sorted(spans, key=attrgetter("alive_at"))

    def check(self) -> None:
        """Leave out of the uptime any freeze of the process, or step of the wall clock."""
        now, steady = self._clock.now(), self._steady.now()
        froze, self._stalls = self._clock.stalls != self._stalls, self._clock.stalls
        expected = steady + self._offset
        # Nothing says when a freeze began, so the error is in the players' favour.
        up_until = self._checked_at if froze else expected
        self._checked_at, self._offset = now, now - steady
        if not froze and abs(now - expected) <= STALL:
            return
        if (span := self._current) is not None:
            span.alive_at = max(span.started_at, up_until)
            self._tasks.run(self._save(asdict(span)))
            self._past.append(span)
            self.begin()
        self.on_gap()

    def begin(self) -> None:
        now = self._stirred_at = self._clock.now()
        self._current = _Span(new_id(now), *self._shards, now, now)
        self._beat()

    def end(self) -> None:
        if self._current is not None:
            self._beat()
            self._past.append(self._current)
        self._current = None
        self._alarm.cancel()

    def stir(self) -> None:
        """Note that someone is playing, which keeps the heartbeat at its full rate."""
        if self._current is not None:
            now = self._stirred_at = self._clock.now()
            if now - self._current.alive_at >= HEARTBEAT:
                self._beat()
            self._alarm.set(self._current.alive_at + HEARTBEAT)

    def last_alive(self, guild_id: int | None) -> float:
        """When a server was last looked after, before this span."""
        return next((span.alive_at for span in reversed(self._past) if span.covers(guild_id)), 0.0)

    def first_outage(self) -> float:
        """The earliest `last_alive` among this process's shards; now, if none was ever up."""
        ends = (self.last_alive(shard << _SHARD_SHIFT) for shard in self._shards.ids)
        return min(filter(None, ends), default=self._clock.now())

    def after(self, guild_id: int | None, start: float, seconds: float) -> float:
        """When a clock that was set at `start` runs out; never, while the bot is down."""
        if self._current is None:
            return math.inf
        since = self._current.started_at
        if start >= since:
            return start + seconds
        return since + seconds - self._counted(guild_id, start)

    def elapsed(self, guild_id: int | None, start: float) -> float:
        """The seconds since `start` in which a server could be played in."""
        if self._current is None:
            return self._counted(guild_id, start)
        return self._clock.now() - self.after(guild_id, start, 0)

    def _counted(self, guild_id: int | None, start: float) -> float:
        # Spans overlap while one process takes over from another, so each second counts once.
        total, counted_from = 0.0, self._current.started_at if self._current else math.inf
        for span in reversed(self._past):
            if span.alive_at <= start:
                break
            begin, end = max(span.started_at, start), min(span.alive_at, counted_from)
            if begin < end and span.covers(guild_id):
                total, counted_from = total + end - begin, begin
        return total

    def _ring(self) -> None:
        self.check()
        self._beat()

    def _beat(self) -> None:
        if self._current is not None:
            now = self._current.alive_at = self._clock.now()
            self._tasks.run(self._save(asdict(self._current)))
            # An idle bot writes less and less. After a crash the error is in the players' favour.
            self._alarm.set(now + max(HEARTBEAT, (now - self._stirred_at) / 4))

    async def _save(self, row: Row) -> None:
        outdated = {"key": row["id"], "before": row["alive_at"] - _KEPT_FOR}
        with contextlib.suppress(CommitFailed):  # The writer has logged it, and another will come.
            await self._writer.commit([writes.delete_uptime(outdated), writes.insert_uptime(row)])
