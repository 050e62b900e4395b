"""The Discord client: which gateway events matter, and where each goes."""

from __future__ import annotations

import contextlib

import discord

from bot.chat.health import Health
from bot.chat.router import Router
from bot.chat.wire import Wire, WireError, skip_unread_data
from bot.tables import Shards


class Gateway(discord.AutoShardedClient):
    def __init__(self, router: Router, health: Health, shards: Shards) -> None:
        self.router, self.health = router, health
        super().__init__(
            # Messages are only counted, to know what is buried. Their content is never asked for.
            intents=discord.Intents(guilds=True, guild_messages=True, dm_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=shards.total,
            shard_ids=list(shards.ids),
            http_trace=health.trace(),
        )
        skip_unread_data(self)
        health.probe = lambda: self.dispatch("probe")

    async def on_probe(self) -> None:
        with contextlib.suppress(WireError):  # `Health` sees every answer for itself.
            await Wire.attempt(self.application_info())

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            await self.router.click(interaction)

    async def on_message(self, message: discord.Message) -> None:
        if not message.flags.ephemeral:
            ours = message.author == self.user
            self.router.courier.message_sent(message.channel.id, message.id, ours=ours)

    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        self.router.courier.message_deleted(event.channel_id, event.message_id)

    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        for message_id in event.message_ids:
            self.router.courier.message_deleted(event.channel_id, message_id)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.router.courier.depot.tables.close_channel(channel.id)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self.router.courier.depot.tables.close_channel(event.thread_id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.router.courier.depot.tables.close_server(guild.id)

    async def on_shard_connect(self, shard_id: int) -> None:
        self.health.shard_up(shard_id)

    async def on_shard_resumed(self, shard_id: int) -> None:
        self.health.shard_up(shard_id)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.health.shard_down(shard_id)
