"""Private panels. They travel on interaction tokens, so no channel's budget can hold them up."""

from __future__ import annotations

import contextlib
from collections.abc import Callable
from typing import Final

import discord

from bot.chat.components import Screen
from bot.chat.delivery.budgets import Window
from bot.chat.delivery.feed import Feed
from bot.chat.delivery.lane import Depot, Lane
from bot.chat.reply import Reply
from bot.chat.views.panel import Extras, panel
from bot.chat.wire import Trouble, WireError
from bot.club import Preferences
from bot.tables import Alarm

_TOKEN_LIFE: Final = 14.5 * 60
_SKIPPED_FRAME_WAIT: Final = 3.0


class Viewer:
    """One person at one table, and the panel that they have open, if any."""

    def __init__(self, depot: Depot, feed: Feed, user_id: int, on_lost: Callable[[], None]) -> None:
        self.depot, self.feed, self.user_id, self.on_lost = depot, feed, user_id, on_lost
        self.panel: Panel | None = None
        self.preferences = Preferences()
        self.seen: object = None
        """The `focus` that their panel last showed."""
        self.surfaced: object = None
        """The last `focus` for which the panel was checked for being buried."""
        self.used = 0

    @property
    def is_awaited(self) -> bool:
        return any(human.user_id == self.user_id for human in self.feed.table.awaited)

    @property
    def focus(self) -> object:
        """What this person has to do. A change in it is urgent, and any other can wait."""
        table = self.feed.table
        human, passing = table.human(self.user_id), table.round and table.round.is_passing
        turn = table.position if self.is_awaited else table.position[0]
        return table.status, turn, passing, table.is_running, human and human.presence

    @property
    def is_cut_off(self) -> bool:
        """Their panel is out of date, and cannot be edited."""
        return self.seen != self.focus and (self.panel is None or not self.panel.is_alive)

    async def render(self, extras: Extras) -> Screen:
        feed = self.feed
        wins = await feed.wins()
        rating = await self.depot.club.rating_change(self.user_id, feed.table.id) if wins else None
        faces = self.depot.deck.faces(self.preferences.words)
        return panel(
            feed.snapshot.player(self.user_id), faces, self.preferences, extras, wins, rating
        )

    async def answer(
        self, interaction: discord.Interaction, reply: Reply, extras: Extras, *, in_place: bool
    ) -> None:
        """Show the panel as the response to an interaction, and carry on with its token."""
        previous, fresh = self.panel, Panel(self, interaction, extras)
        screen = await self.render(extras)
        self.panel = fresh
        fresh.mark_shown()
        try:
            shown = await (reply.update(screen) if in_place else reply.private(screen))
        except WireError:
            if self.panel is fresh:
                self.panel, self.seen = previous, None
                if previous is not None:
                    previous.doubt()
                self.on_lost()
            raise
        fresh.message_id, fresh.is_own = shown
        for outdated in (previous, fresh):
            if outdated is not None and outdated is not self.panel:
                outdated.retire()
        if self.panel is not None:
            if self.panel is not fresh:
                self.panel.doubt()  # Two answers crossed, and either may have landed last.
            self.panel.nudge()


class Panel(Lane):
    """One message, for as long as one token serves it."""

    def __init__(self, viewer: Viewer, interaction: discord.Interaction, extras: Extras) -> None:
        super().__init__(viewer.depot)
        self.message_id: int | None = None
        self.is_own = True
        self._viewer, self._token, self.extras = viewer, interaction.token, extras
        self._channel = viewer.depot.channel(interaction.channel_id or 0)
        now = viewer.depot.clock.now()
        self._expires_at = now + _TOKEN_LIFE
        self._window = Window()
        self._window.spend(now)
        self._focus: object = None
        self._appearance: object = None
        self._deadline: float | None = None
        self._later = Alarm(viewer.depot.clock, self._stop_skipping)
        self._overdue = self._cleared = False

    @property
    def is_alive(self) -> bool:
        return self._depot.clock.now() < self._expires_at

    @property
    def is_buried(self) -> bool:
        feed, message_id = self._viewer.feed, self.message_id or 0
        # The public table is tall enough to bury a panel by itself.
        under_table = self._channel is feed.channel and (feed.message_id or 0) > message_id
        return under_table or self._channel.has_buried(message_id)

    def mark_shown(self) -> None:
        self._focus = self._viewer.seen = self._viewer.focus
        self._appearance = self._viewer.feed.appearance
        self._deadline = self._viewer.feed.table.deadline
        self._overdue = self._cleared = False
        self._later.cancel()

    def doubt(self) -> None:
        """What the message shows is unknown, so send it again."""
        self._appearance, self._overdue = None, True
        self.nudge()

    def retire(self) -> None:
        """Give way to a newer panel, deleting this message unless they share it."""
        self.close()
        current = self._viewer.panel
        known = current is not None and None not in (self.message_id, current.message_id)
        if known and self.is_alive and current and current.message_id != self.message_id:
            self._depot.tasks.run(self._delete(self._target))

    def close(self) -> None:
        super().close()
        self._later.cancel()

    @property
    def _target(self) -> int | None:
        return None if self.is_own else self.message_id

    @property
    def _has_wrong_clock(self) -> bool:
        table = self._viewer.feed.table
        if table.round is not None and table.round.is_passing:
            # An edit would undo a half-made choice, so only a clock that is not shown warrants one.
            return self._deadline is None and table.deadline is not None
        return self._deadline != table.deadline

    def _is_behind(self) -> bool:
        viewer, depot = self._viewer, self._depot
        if viewer.panel is not self or self.message_id is None or not self.is_alive:
            return False
        focus, awaited = viewer.focus, viewer.is_awaited
        if awaited and focus != viewer.surfaced and not self.is_buried:
            viewer.surfaced = focus
        urgent = focus != self._focus or (awaited and focus != viewer.surfaced)
        if not urgent:
            # It holds still while its owner chooses a card or reads a page.
            still = (awaited and not self._has_wrong_clock) or self.extras.page is not None
            if (
                still and self._appearance is not None
            ) or self._appearance == viewer.feed.appearance:
                return False
        if depot.holds.postpones(viewer.user_id, self.nudge):
            return False
        return self._can_afford(urgent)

    def _can_afford(self, urgent: bool) -> bool:
        budgets, now = self._depot.budgets, self._depot.clock.now()
        if not budgets.binding:
            return True
        # In-between frames leave room for the one that says "your turn", even at the bottom.
        free_at = self._window.free_at(0 if urgent else 1 + self.is_buried)
        if free_at > now:
            self._later.set(free_at)
        elif urgent or self._overdue or self._cleared or budgets.can_spare_a_frame():
            self._cleared = True
            return True
        elif not self._later.is_set:
            self._later.set(now + _SKIPPED_FRAME_WAIT)
        if not self._overdue:
            self._depot.metrics.frames_skipped.inc()
        return False

    def _stop_skipping(self) -> None:
        self._overdue = True
        self.nudge()

    async def _step(self) -> None:
        viewer = self._viewer
        if viewer.focus != self._focus:
            self.extras = Extras(aside=self.extras.aside)
        screen = await viewer.render(self.extras)
        surfacing = viewer.is_awaited and viewer.focus != viewer.surfaced
        self.mark_shown()
        self._window.spend(self._depot.clock.now())
        try:
            if surfacing:
                await self._surface(screen)
            else:
                await self._depot.wire.edit_private(self._token, self._target, screen)
        except WireError as error:
            self._appearance = self._focus = None
            if viewer.panel is self:
                viewer.seen = None
            if error.trouble is Trouble.PASSING:
                raise
            self._expires_at = 0
            viewer.on_lost()
        if viewer.panel is not self and viewer.panel is not None:
            viewer.panel.doubt()  # A click was answered meanwhile, and this may have landed last.

    async def _surface(self, screen: Screen) -> None:
        """Move to the bottom of the channel."""
        viewer, buried, focus = self._viewer, self._target, self._focus
        sent = await self._depot.wire.follow_up(self._token, screen)
        viewer.surfaced = focus
        if viewer.panel is self:
            self.message_id, self.is_own = sent.message_id, False
            self._depot.tasks.run(self._delete(buried))
        elif viewer.panel is not None and viewer.panel.message_id != sent.message_id:
            self._depot.tasks.run(self._delete(sent.message_id))

    async def _delete(self, target: int | None) -> None:
        self._window.spend(self._depot.clock.now())
        with contextlib.suppress(WireError):  # A panel that is left over still works.
            await self._depot.wire.delete_private(self._token, target)
