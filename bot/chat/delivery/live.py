"""The newest state of one table, which its lanes read."""

from __future__ import annotations

import hashlib
import math
from collections.abc import Callable, Mapping

from bot.chat.delivery.lane import Depot
from bot.chat.transport.wire import Trouble
from bot.chat.views.obstacles import Obstacles
from bot.club import Wins
from bot.tables import NOWHERE, Snapshot, TableView


class Feed:
    def __init__(self, depot: Depot, snapshot: Snapshot, on_delivery: Callable[[], None]) -> None:
        self._depot = depot
        self.on_delivery = on_delivery
        """For a lane to call when it has shown something, or found that it cannot."""
        self.lacking: str | None = None
        """The permissions that the last click here showed to be missing."""
        self.refusal: Trouble | None = None
        """Why Discord turned down the last request in the channel."""
        self.refused_at = -math.inf
        self._wins: dict[int, Wins] | None = None
        self._read(snapshot)
        self.channel = depot.channel(self.table.place.channel_id)
        post = self.table.posts.get("table")
        self.message_id = None if post is None else post.message_id
        """Of the public table."""

    @property
    def obstacles(self) -> Obstacles:
        outside = self.refusal is Trouble.NO_ACCESS and self.channel.is_private_thread
        return Obstacles(self.lacking, outside, self.refusal is not None)

    @property
    def news(self) -> object:
        """Changes when someone comes, goes or votes, or when the channel fails or recovers."""
        return self._people, self.table.hold, self.obstacles

    async def channel_answered(self, trouble: Trouble | None) -> None:
        """Note how a request in the channel went, and tell the table if that concerns it."""
        if trouble is Trouble.CHANNEL_GONE:
            await self._depot.tables.close_channel(self.channel.id)
        elif trouble is Trouble.LOCKED:
            await self._depot.tables.set_locked(self.channel.id, True)
        elif trouble in (Trouble.NO_ACCESS, Trouble.FORBIDDEN):
            is_first = self.refusal is None
            self.refusal, self.refused_at = trouble, self._depot.clock.now()
            # Once, or a channel that the bot can hear but not use would be tried at each message.
            self.channel.is_shut = trouble is Trouble.NO_ACCESS and (
                is_first or self.channel.is_shut
            )
            self.on_delivery()
        elif trouble is None and self.refusal is not None:
            self.refusal = None
            self.on_delivery()

    def is_left_by(self, snapshot: Snapshot) -> bool:
        """Whether the table has since moved to another channel."""
        table = snapshot.table
        moved = table.place.channel_id not in (self.channel.id, NOWHERE.channel_id)
        return moved and table.version > self.table.version

    def take(self, snapshot: Snapshot) -> None:
        if snapshot is not self.snapshot and snapshot.table.version >= self.table.version:
            self._read(snapshot)

    async def wins(self) -> Mapping[int, Wins]:
        """By seat, once the game is over, the counts of those for whom it counted."""
        table = self.table
        if self._wins is None and table.standings and table.format.rated:
            club, guild_id = self._depot.club, table.place.guild_id
            self._wins = {
                standing.seat: await club.wins(standing.user_id, guild_id)
                for standing in table.standings
            }
        return self._wins or {}

    def nonce(self, *about: object) -> str:
        """The same for the same message, so that a resend after a crash makes no second one."""
        return hashlib.blake2s(repr((self.table.id, about)).encode(), digest_size=12).hexdigest()

    def _read(self, snapshot: Snapshot) -> None:
        table = snapshot.table
        self.snapshot: Snapshot = snapshot
        self.table: TableView = table
        self.awaited = [human.user_id for human in table.awaited]
        position, passing = table.position, table.round is not None and table.round.is_passing
        self.stage = table.status, position[0], passing, table.is_running, table.guests_may_deal
        """Changes when everyone has something new to look at."""
        self._people = [(human.id, human.presence, human.wants_end) for human in table.humans]
        self.appearance = (
            self.stage,
            position,
            table.to_move,
            table.paused,
            table.hold,
            table.deadline,
            table.humans,
            table.turned_away,
            table.options,
        )
        """Equal for two states of the table that look the same."""
