"""The newest state of one table, which its lanes read."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping

from bot.chat.delivery.lane import Depot
from bot.club import Wins
from bot.tables import Kind, Snapshot, TableView


class Feed:
    def __init__(self, depot: Depot, snapshot: Snapshot) -> None:
        self._depot = depot
        self._wins: dict[int, Wins] | None = None
        self._read(snapshot)
        self.channel = depot.channel(self.table.place.channel_id)
        post = self.table.posts.get("table")
        self.message_id = None if post is None else post.message_id
        """Of the public table."""

    def take(self, snapshot: Snapshot) -> None:
        if snapshot is not self.snapshot and snapshot.table.version >= self.table.version:
            self._read(snapshot)

    async def wins(self) -> Mapping[int, Wins]:
        """By seat, once the game is over, the counts of those for whom it counted."""
        table = self.table
        if self._wins is None and table.standings and table.kind is not Kind.DAILY:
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
        self.news = [(human.id, human.presence, human.wants_end) for human in table.humans]
        """Changes when someone comes, goes or votes."""
        self.appearance = (
            self.stage,
            position,
            table.to_move,
            table.paused,
            table.deadline,
            table.humans,
            table.turned_away,
            table.options,
        )
        """Equal for two states of the table that look the same."""
