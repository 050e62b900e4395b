"""Private panels. They travel on interaction tokens, so no channel's budget can hold them up."""

from __future__ import annotations

import contextlib
from collections import deque
from collections.abc import Callable
from typing import Final, NamedTuple

import discord

from bot.chat.components import Screen
from bot.chat.delivery.feed import Feed
from bot.chat.delivery.lane import Depot, Lane
from bot.chat.delivery.tokens import Token
from bot.chat.transport.reply import Reply
from bot.chat.transport.wire import Trouble, WireError
from bot.chat.views.obstacles import warning
from bot.chat.views.panel import Extras, outsider_panel, panel
from bot.tables import Hold, Status

_JUST_SHOWN: Final = 3.0
"""Seconds in which a new turn can still be moved, since nobody has begun to choose."""


class Frame(NamedTuple):
    """What a panel was last sent."""

    focus: object
    appearance: object
    news: object
    status: Status
    locked: bool
    deadline: float | None
    at: float


class Viewer:
    """One person at one table, and the panel that they have open, if any."""

    def __init__(self, depot: Depot, feed: Feed, user_id: int, on_lost: Callable[[], None]) -> None:
        self.depot, self.feed, self.user_id, self.on_lost = depot, feed, user_id, on_lost
        self.panel: Panel | None = None
        self.seen: object = None
        """The `focus` that their panel last showed, or is being sent."""
        self.delivered: object = None
        """The last `focus` that Discord confirmed."""
        self.surfaced: object = None
        """The last `focus` for which the panel was checked for being buried."""
        self.deleted: deque[int | None] = deque(maxlen=4)
        """Their latest panels that were deleted. A click may still come from one."""
        self.used = 0

    @property
    def is_awaited(self) -> bool:
        return self.user_id in self.feed.awaited

    @property
    def focus(self) -> object:
        """What this person has to do. A change in it is urgent, and any other can wait."""
        feed = self.feed
        human = feed.table.human(self.user_id) or feed.table.outsider(self.user_id)
        return feed.stage, self.is_awaited and feed.table.position, human and human.presence

    @property
    def is_cut_off(self) -> bool:
        """Their panel is out of date, and cannot be edited."""
        return (self.panel is None or not self.panel.token.is_alive) and self.seen != self.focus

    async def render(self, extras: Extras) -> Screen:
        feed = self.feed
        preferences = await self.depot.club.preferences(self.user_id)
        wins = await feed.wins()
        rating = await self.depot.club.rating_change(self.user_id, feed.table.id) if wins else None
        if (player := feed.snapshot.player(self.user_id)) is None:
            return outsider_panel(feed.table, self.user_id)
        if trouble := warning(feed.table, feed.obstacles, self.depot.wire.user_id):
            extras = extras._replace(warning=trouble)
        reader = self.depot.deck.reader(preferences.words)
        return panel(player, reader, preferences, extras, wins, rating)

    async def answer(
        self, interaction: discord.Interaction, reply: Reply, extras: Extras, *, in_place: bool
    ) -> None:
        """Show the panel as the response to an interaction, and carry on with its token."""
        screen = await self.render(extras)
        previous, fresh = self.panel, Panel(self, interaction, extras)
        self.panel, focus = fresh, self.focus
        clicked = interaction.message
        in_place = in_place and clicked is not None and clicked.id not in self.deleted
        try:
            shown = await (reply.update(screen) if in_place else reply.private(screen))
        except WireError as error:
            fresh.token.kill()
            fresh.note_limit(error)
            if self.panel is fresh:
                self.panel, self.seen = previous, None
                if previous is not None:
                    previous.doubt()
                self.on_lost()
            raise
        fresh.message_id, fresh.is_own = shown
        self.delivered = focus
        for outdated in (previous, fresh):
            if outdated is not None and outdated is not self.panel:
                outdated.retire()
        if self.panel is fresh:
            fresh.nudge()
        elif self.panel is not None:
            self.panel.doubt()  # Two answers crossed, and either may have landed last.
        self.feed.on_delivery()


class Panel(Lane):
    """One message, for as long as one token serves it."""

    def __init__(self, viewer: Viewer, interaction: discord.Interaction, extras: Extras) -> None:
        super().__init__(viewer.depot)
        self.token, self.extras = Token(viewer.depot, interaction.token), extras
        self.channel = viewer.depot.channel(interaction.channel_id or 0)
        self.message_id: int | None = None
        self.is_own = True
        self._viewer = viewer
        self._shown = self._frame()
        self._in_doubt = False

    @property
    def is_buried(self) -> bool:
        feed, message_id = self._viewer.feed, self.message_id or 0
        # The public table is tall enough to bury a panel by itself.
        under_table = self.channel is feed.channel and (feed.message_id or 0) > message_id
        return under_table or self.channel.has_buried(message_id)

    def doubt(self) -> None:
        self._in_doubt = True
        self.nudge()

    def note_limit(self, error: WireError) -> None:
        """Of a follow-up."""
        if error.wait:
            self.channel.follow_ups_from = self._depot.clock.now() + error.wait

    def table_moved(self) -> None:
        """The change that brought a turn may also have reposted the table, on top of it."""
        if self._depot.clock.now() - self._shown.at < _JUST_SHOWN:
            self._viewer.surfaced = None
            self.nudge()

    def retire(self) -> None:
        """Give way to a newer panel, deleting this message unless they share it."""
        self.close()
        current = self._viewer.panel
        if current is None or None in (self.message_id, current.message_id):
            return
        if self.token.is_alive and current.message_id != self.message_id:
            self._delete(self.message_id, self._target)

    def close(self) -> None:
        super().close()
        self.token.stop_waiting()

    @property
    def _target(self) -> int | None:
        return None if self.is_own else self.message_id

    def _frame(self) -> Frame:
        viewer, feed = self._viewer, self._viewer.feed
        viewer.seen = viewer.focus
        table, now = feed.table, self._depot.clock.now()
        return Frame(
            viewer.seen,
            feed.appearance,
            feed.news,
            table.status,
            table.hold is Hold.LOCKED,
            table.deadline,
            now,
        )

    def _is_behind(self) -> bool:
        viewer = self._viewer
        if viewer.panel is not self or self.message_id is None:
            return False
        focus = viewer.focus
        urgent = self._must_surface(focus) or focus != self._shown.focus or self._in_doubt
        if not (urgent or self._has_news()) or not self.token.is_alive:
            return False
        if self._depot.holds.postpones(viewer.user_id, self.nudge):
            return False
        # In-between frames leave room for the one that says "your turn", even at the bottom.
        return self.token.can_send(urgent=urgent, reserve=1 + 2 * self.is_buried, then=self.nudge)

    def _must_surface(self, focus: object) -> bool:
        """Asked once for each turn, so that chat during the turn moves nothing."""
        viewer = self._viewer
        if not viewer.is_awaited or focus == viewer.surfaced:
            return False
        if not self.is_buried or self._depot.clock.now() < self.channel.follow_ups_from:
            viewer.surfaced = focus
        return focus != viewer.surfaced

    def _has_news(self) -> bool:
        """It holds still while its owner reads a page, and as far as it can while they choose."""
        feed, shown = self._viewer.feed, self._shown
        if (shown.appearance, shown.news) == (feed.appearance, feed.news):
            return False
        if shown.locked != (feed.table.hold is Hold.LOCKED):
            return True
        if self.extras.page is not None:
            return self.extras.page in ("house", "more") and shown.news != feed.news
        if not self._viewer.is_awaited:
            return True
        if feed.table.round is not None and feed.table.round.is_passing:
            # An edit would undo a half-made choice, so only a clock that is not shown warrants one.
            return shown.deadline is None and feed.table.deadline is not None
        return (shown.deadline, shown.news) != (feed.table.deadline, feed.news)

    async def _step(self) -> None:
        viewer = self._viewer
        if viewer.focus != self._shown.focus:
            stays = viewer.feed.table.status is self._shown.status
            self.extras = Extras(aside=self.extras.aside, page=self.extras.page if stays else None)
        screen = await viewer.render(self.extras)
        # A turn is shown in place before it is moved, since a follow-up can be kept waiting.
        is_shown = viewer.focus == self._shown.focus and not self._in_doubt
        self._shown, self._in_doubt = self._frame(), False
        focus = self._shown.focus
        self.token.spend()
        try:
            if is_shown and self._must_surface(focus):
                await self._surface(screen)
            else:
                await self._depot.wire.edit_private(self.token.secret, self._target, screen)
                viewer.delivered = focus
        except WireError as error:
            self._recover(error)
        if viewer.panel is not self and viewer.panel is not None:
            viewer.panel.doubt()  # A click was answered meanwhile, and this may have landed last.
        viewer.feed.on_delivery()

    def _recover(self, error: WireError) -> None:
        viewer = self._viewer
        self._in_doubt = True
        if viewer.panel is self:
            viewer.seen = None
        if error.trouble is Trouble.PASSING:
            raise error
        self.token.kill()
        viewer.on_lost()

    async def _surface(self, screen: Screen) -> None:
        """Move to the bottom of the channel."""
        viewer = self._viewer
        viewer.surfaced = self._shown.focus
        try:
            sent = await self._depot.wire.follow_up(self.token.secret, screen)
        except WireError as error:  # The turn is on show where it was, and a ping will follow.
            self.note_limit(error)
            self._in_doubt = True
            return
        if viewer.panel is self:
            self._delete(self.message_id, self._target)
            self.message_id, self.is_own = sent.message_id, False
        elif viewer.panel is not None and viewer.panel.message_id != sent.message_id:
            self._delete(sent.message_id, sent.message_id)

    def _delete(self, message_id: int | None, target: int | None) -> None:
        async def request() -> None:
            with contextlib.suppress(WireError):  # A panel that is left over still works.
                await self._depot.wire.delete_private(self.token.secret, target)

        self._viewer.deleted.append(message_id)
        self.token.spend()
        self._depot.tasks.run(request())
