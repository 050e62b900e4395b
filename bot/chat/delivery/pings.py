"""Pings: one for a turn, or a deal, that its player may have missed, deleted when they act."""

from __future__ import annotations

import contextlib
from collections.abc import Mapping

from bot.chat.delivery.budgets import Priority
from bot.chat.delivery.feed import Feed
from bot.chat.delivery.lane import Depot, Lane
from bot.chat.delivery.panels import Viewer
from bot.chat.transport.wire import Trouble, WireError
from bot.chat.views.table import ping
from bot.tables import Hold, Human, Post, Refusal, Status, TableView

_SILENT = 0
"""The message id of a ping that was not sent, because its player has turned them off."""


class Pings(Lane):
    def __init__(self, depot: Depot, feed: Feed, viewers: Mapping[int, Viewer]) -> None:
        super().__init__(depot)
        self._feed, self._viewers = feed, viewers
        self._posts = {slot: post for slot, post in feed.table.posts.items() if slot != "table"}

    def found(self, message_id: int) -> None:
        """A crash just after a ping was sent loses its id. A click on it gives that back."""
        if all(post.message_id != message_id for post in self._posts.values()):
            self._posts[f"stray {message_id}"] = Post(message_id, "")
            self.nudge()

    def has_told(self, human: Human) -> bool:
        """Someone who has turned pings off is told enough once their panel is out of reach."""
        post, viewer = self._posts.get(_slot(human)), self._viewers.get(human.user_id or 0)
        if post is None or post.key != self._key():
            return False
        return post.message_id != _SILENT or viewer is None or viewer.is_cut_off

    def _is_behind(self) -> bool:
        if self._feed.table.hold is Hold.LOCKED:
            return False
        return self._outdated() is not None or self._missing() is not None

    async def _step(self) -> None:
        try:
            if (slot := self._outdated()) is not None:
                await self._delete(slot)
            elif (human := self._missing()) is not None and human.user_id is not None:
                await self._send(human, human.user_id)
        except WireError as error:
            await self._feed.channel_answered(error.trouble)
            if error.trouble is Trouble.CHANNEL_GONE:
                self._posts.clear()
            elif error.trouble is not Trouble.LOCKED or self._is_behind():
                raise
        self._feed.on_delivery()

    def _key(self) -> str:
        """Names the turn, and whether this is the last call that a 24-hour clock adds."""
        table = self._feed.table
        if table.status is Status.LOBBY:
            return "deal"
        passing = table.round is not None and table.round.is_passing
        return f"{table.position} {'pass' if passing else 'play'} {max(table.reminders, 1)}"

    def _outdated(self) -> str | None:
        if not self._posts:
            return None
        wanted = {_slot(human) for human in _holding_up(self._feed.table)}
        stale = (
            slot
            for slot, post in self._posts.items()
            if slot not in wanted or post.key != self._key()
        )
        return next(stale, None)

    def _missing(self) -> Human | None:
        table = self._feed.table
        for human in _holding_up(table):
            viewer = self._viewers.get(human.user_id or 0)
            due = table.reminders or viewer is None or viewer.is_cut_off
            if (
                due
                and _slot(human) not in self._posts
                and not self._depot.holds.postpones(human.user_id, self.nudge)
            ):
                return human
        return None

    async def _send(self, human: Human, user_id: int) -> None:
        feed, depot, key = self._feed, self._depot, self._key()
        if not (await depot.club.preferences(user_id)).pings:
            self._posts[_slot(human)] = Post(_SILENT, key)
            return
        await depot.budgets.turn(feed.channel.window, Priority.PING)
        if self._key() == key and human in _holding_up(feed.table):
            nonce = feed.nonce(_slot(human), key, feed.table.waiting_since)
            sent = await depot.wire.send(feed.channel.id, ping(feed.table, user_id), nonce)
            await feed.channel_answered(None)
            await self._note(_slot(human), Post(sent.message_id, key))

    async def _delete(self, slot: str) -> None:
        feed, depot, message_id = self._feed, self._depot, self._posts[slot].message_id
        if message_id != _SILENT:
            await depot.budgets.turn(feed.channel.window, Priority.PING)
            try:
                await depot.wire.delete(feed.channel.id, message_id)
            except WireError as error:
                if error.trouble is Trouble.PASSING:
                    raise
        await self._note(slot, None)

    async def _note(self, slot: str, post: Post | None) -> None:
        if post is None:
            del self._posts[slot]
        else:
            self._posts[slot] = post
        with contextlib.suppress(Refusal):  # It matters only to a restart.
            await self._depot.tables.note_post(self._feed.table.id, slot, post)


def _holding_up(table: TableView) -> tuple[Human, ...]:
    if table.status is Status.LOBBY and table.reminders and table.host is not None:
        return (table.host,)
    return table.awaited


def _slot(human: Human) -> str:
    return f"ping {human.seat}"
