"""The newest state of one table, which its lanes read."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping

from bot.chat.delivery.lane import Depot, appearance
from bot.club import Wins
from bot.tables import Kind, Snapshot


class Feed:
    def __init__(self, depot: Depot, snapshot: Snapshot) -> None:
        self._depot = depot
        self._wins: dict[int, Wins] | None = None
        self.snapshot, self.table = snapshot, snapshot.table
        self.appearance = appearance(self.table)
        self.channel = depot.channel(self.table.place.channel_id)
        post = self.table.posts.get("table")
        self.message_id = None if post is None else post.message_id
        """Of the public table."""

    def take(self, snapshot: Snapshot) -> None:
        if snapshot.table.version >= self.table.version:
            self.snapshot, self.table = snapshot, snapshot.table
            self.appearance = appearance(self.table)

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
