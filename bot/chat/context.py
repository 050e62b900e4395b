"""One interaction being handled: who made it, and the ways to answer."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Concatenate, NamedTuple, ParamSpec

import discord

from bot.chat.components import Component, Screen, line
from bot.chat.delivery.courier import Courier
from bot.chat.ids import Click
from bot.chat.transport import permissions
from bot.chat.transport.reply import Reply
from bot.chat.views.panel import Extras
from bot.club import Club, Preferences
from bot.tables import Hold, Person, Place, Snapshot, Tables, not_seated, seats
from bot.tables.state import Actor, Table
from bot.text import Reader

P = ParamSpec("P")

_NO_EXTRAS = Extras()


@dataclass(slots=True)
class Call:
    interaction: discord.Interaction
    reply: Reply
    courier: Courier
    preferences: Preferences = field(default_factory=Preferences)
    moved: bool = False
    """Set by a handler whose click passed or played."""

    @property
    def tables(self) -> Tables:
        return self.courier.depot.tables

    @property
    def club(self) -> Club:
        return self.courier.depot.club

    @property
    def reader(self) -> Reader:
        return self.courier.depot.deck.reader(self.preferences.words)

    @property
    def person(self) -> Person:
        user = self.interaction.user
        return Person(user.id, user.display_name, self.preferences.auto_play)

    @property
    def place(self) -> Place:
        channel_id = self.interaction.channel_id or 0
        return Place(self.interaction.guild_id, channel_id, channel_id)

    @property
    def is_private(self) -> bool:
        """True for a click on a message that only the caller sees."""
        message = self.interaction.message
        return message is not None and message.flags.ephemeral

    @property
    def is_moderator(self) -> bool:
        may = self.interaction.permissions
        return self.interaction.guild_id is not None and (may.manage_messages or may.administrator)

    async def act(
        self,
        table_id: int,
        action: Callable[Concatenate[Table, Actor, P], Table],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> Snapshot:
        return await self.tables.act(table_id, self.person, action, *args, **kwargs)

    async def look(self, table_id: int) -> Snapshot:
        """The table, noting that the caller is here."""
        return await self.act(table_id, seats.look)

    async def show_panel(
        self, snapshot: Snapshot, extras: Extras = _NO_EXTRAS, *, below: bool = False
    ) -> None:
        """Answer with the caller's panel, for a snapshot that `act`, `look` or a join gave.

        It replaces a private message that was clicked, unless it is to come `below`.
        """
        table, user_id = snapshot.table, self.interaction.user.id
        if table.human(user_id) is None:
            await self.say(str(not_seated(table, user_id)))
            return
        if table.place.channel_id == self.interaction.channel_id:
            channel = self.interaction.channel
            locked = isinstance(channel, discord.Thread) and channel.locked
            if locked != (table.hold is Hold.LOCKED) and not table.ending:
                snapshot = await self.tables.set_hold(table.id, Hold.LOCKED, locked)
            private = channel is not None and channel.type is discord.ChannelType.private_thread
            lacking = permissions.missing(self.interaction)
            self.courier.messages(snapshot).clicked_here(lacking, in_private_thread=private)
        viewer = self.courier.use(snapshot, user_id)
        await viewer.answer(
            self.interaction, self.reply, extras, in_place=self.is_private and not below
        )

    async def show(self, screen: Screen) -> None:
        """Answer privately, in place of a private message that was clicked."""
        await (self.reply.update(screen) if self.is_private else self.reply.private(screen))

    async def say(self, content: str, *buttons: Component) -> None:
        """Answer with a new private line."""
        await self.reply.private(line(content, *buttons))


class Route(NamedTuple):
    """What a button does. On a panel, a refusal is shown on the panel as it now stands."""

    handler: Callable[[Call, Click], Awaitable[None]]
    on_panel: bool = True
