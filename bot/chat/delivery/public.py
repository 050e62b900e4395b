"""The public table: one message, edited in place with whatever budget is left."""

from __future__ import annotations

import asyncio
import contextlib
import logging
import math
from collections.abc import Callable
from typing import Final

import discord

from bot.art import Picture
from bot.chat.components import Screen
from bot.chat.delivery.budgets import Priority
from bot.chat.delivery.channels import TABLE_BURIED_UNDER
from bot.chat.delivery.feed import Feed
from bot.chat.delivery.lane import Depot, Lane
from bot.chat.transport.reply import Reply
from bot.chat.transport.wire import Sent, Trouble, WireError
from bot.chat.views.table import draw, public_table, scene
from bot.tables import NOWHERE, Hold, Post, Refusal, Status, TableView

log = logging.getLogger(__name__)

_EDITABLE_FOR: Final = 59 * 60
"""Discord rations the edits of messages over an hour old."""
_NO_PICTURES_FOR: Final = 60
"""Seconds after Discord has refused one here, or twice running has failed to take it."""


class PublicTable(Lane):
    def __init__(
        self, depot: Depot, feed: Feed, on_moved: Callable[[], None], *, up_to_date: bool
    ) -> None:
        super().__init__(depot)
        self._feed, self._on_moved = feed, on_moved
        self._appearance: object = feed.appearance if up_to_date else None
        post = feed.table.posts.get("table")
        self._posted_at = float(post.key) if post else 0.0
        self._chatter = feed.channel.chatter
        self._must_repost = False
        self._may_be_posted = not up_to_date and feed.table.version > 0
        self._pictures_from = -math.inf
        self._picture: tuple[object, Picture] | None = None
        """What the message shows a picture of, and that picture without its bytes."""

    def repost(self) -> None:
        self._must_repost, self._appearance = True, None
        self.retry_now()

    def doubt(self) -> None:
        self._appearance = None
        self.nudge()

    def deleted(self) -> None:
        if self._feed.table.status is not Status.OVER:
            self.repost()

    async def answer(self, reply: Reply) -> None:
        """Post it as the response to an interaction, which costs none of the budgets."""
        feed = self._feed
        shown, screen = feed.appearance, await self._render(feed.table, None)
        message_id = await reply.public(screen)
        if message_id is None:
            self.repost()
            return
        # A click never waits for a picture: an edit adds it.
        self._appearance = None if await self._wants_picture() else shown
        self._picture = None
        self._adopt(message_id)
        self.retry_now()

    def _is_behind(self) -> bool:
        feed = self._feed
        if self._appearance == feed.appearance or not feed.table.format.public:
            return False
        if feed.table.hold is Hold.LOCKED:
            return False
        if feed.message_id is not None or feed.table.place == NOWHERE:
            return feed.message_id is not None
        host = feed.table.host
        return host is None or not self._depot.holds.postpones(host.user_id, self.nudge)

    async def _step(self) -> None:
        feed, depot = self._feed, self._depot
        edited = feed.message_id
        urgent = edited is None or self._must_repost or feed.table.status is not Status.PLAYING
        version = feed.table.version
        await depot.budgets.turn(feed.channel.window, Priority.POST if urgent else Priority.EDIT)
        depot.metrics.frames_skipped.inc(feed.table.version - version)
        reposts = edited is None or self._needs_reposting()
        table, shown, depicted = feed.table, feed.appearance, scene(feed.table)
        picture = await self._picture_of(table, depicted, reposts)
        screen = await self._render(table, picture)
        if feed.message_id != edited:
            return  # A command has posted it afresh.
        if picture is not None and not picture.data:
            screen = screen._replace(uploads=(), keeps_uploads=True)
        self._picture = None
        try:
            if reposts or edited is None:
                sent, is_current = await self._post(screen)
            else:
                sent, is_current = await depot.wire.edit(feed.channel.id, edited, screen), True
        except WireError as error:
            if screen.uploads and error.trouble is Trouble.PASSING and self._failures:
                self._pictures_from = depot.clock.now() + _NO_PICTURES_FOR
            await self._recover(error)
            return
        await feed.channel_answered(None)
        if sent.lost_picture:
            self._pictures_from = depot.clock.now() + _NO_PICTURES_FOR
        if sent.message_id == feed.message_id:
            self._appearance = shown if is_current and not self._must_repost else None
            if picture is not None and is_current and not sent.lost_picture:
                self._picture = depicted, picture._replace(data=b"")

    def _needs_reposting(self) -> bool:
        buried = self._feed.channel.chatter - self._chatter >= TABLE_BURIED_UNDER
        old = discord.utils.utcnow().timestamp() - self._posted_at > _EDITABLE_FOR
        return self._must_repost or buried or old

    async def _post(self, screen: Screen) -> tuple[Sent, bool]:
        feed = self._feed
        # If an earlier try got through, Discord gives that message back as it was.
        is_current, self._may_be_posted = not self._may_be_posted, True
        nonce = feed.nonce("table", feed.message_id)
        sent = await self._depot.wire.send(feed.channel.id, screen, nonce)
        self._adopt(sent.message_id)
        self._on_moved()
        return sent, is_current

    async def _recover(self, error: WireError) -> None:
        await self._feed.channel_answered(error.trouble)
        if error.trouble is Trouble.CHANNEL_GONE:
            self._appearance = self._feed.appearance
        elif error.trouble in (Trouble.MESSAGE_GONE, Trouble.MESSAGE_FROZEN):
            if self._must_repost:
                raise error
            self._must_repost = True
        elif self._feed.table.hold is not Hold.LOCKED:
            raise error

    def _adopt(self, message_id: int) -> None:
        feed = self._feed
        previous, feed.message_id = feed.message_id, message_id
        self._posted_at, self._chatter = discord.utils.utcnow().timestamp(), feed.channel.chatter
        self._must_repost = self._may_be_posted = False
        self._depot.tasks.run(self._replace(previous, Post(message_id, str(self._posted_at))))

    async def _replace(self, previous: int | None, post: Post) -> None:
        feed, depot = self._feed, self._depot
        # At worst an old copy is left in the channel, and its buttons still work.
        with contextlib.suppress(Refusal, WireError):
            await depot.tables.note_post(feed.table.id, "table", post)
            if previous is not None and previous != post.message_id:
                await depot.budgets.turn(feed.channel.window, Priority.POST)
                await depot.wire.delete(feed.channel.id, previous)

    async def _in_words(self) -> bool:
        """True when everyone at the table uses a screen reader."""
        users = [human.user_id for human in self._feed.table.humans if human.user_id]
        return bool(users) and all([(await self._depot.club.preferences(u)).words for u in users])

    async def _wants_picture(self) -> bool:
        depot = self._depot
        allowed = depot.pictures and depot.clock.now() >= self._pictures_from
        if not allowed or scene(self._feed.table) is None or depot.budgets.under_load:
            return False
        return not await self._in_words()

    async def _picture_of(self, table: TableView, depicted: object, fresh: bool) -> Picture | None:
        """With no bytes if the message has it already: an upload blurs for a moment."""
        if depicted is None:
            return None
        if not fresh and self._picture is not None and self._picture[0] == depicted:
            return None if await self._in_words() else self._picture[1]
        if not await self._wants_picture():
            return None
        try:
            return await asyncio.to_thread(draw, table)
        except Exception:
            log.exception("A picture could not be drawn, so it is left out")
            return None

    async def _render(self, table: TableView, picture: Picture | None) -> Screen:
        reader = self._depot.deck.reader(await self._in_words())
        return public_table(table, reader, await self._feed.wins(), picture)
