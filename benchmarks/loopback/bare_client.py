"""The least that a discord.py bot can do with a click: answer it with a fixed panel.

The panel is a copy of the first message clicked, built once, so it has exactly that size.
"""

import os
import sys

import discord
import yarl
from discord import app_commands
from discord.gateway import DiscordWebSocket
from discord.http import Route

COMMAND = (sys.executable, "-m", "benchmarks.loopback.bare_client")


class BareClient(discord.Client):
    def __init__(self) -> None:
        super().__init__(intents=discord.Intents(guilds=True), max_messages=None)
        self.tree = app_commands.CommandTree(self)
        self._panel: discord.ui.LayoutView | None = None

    async def setup_hook(self) -> None:
        @self.tree.command(description="Answers privately")
        async def ping(interaction: discord.Interaction) -> None:
            await interaction.response.send_message("Pong", ephemeral=True)

        await self.tree.sync()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.message is None:
            return
        if self._panel is None:
            panel = discord.ui.LayoutView.from_message(interaction.message)
            assert isinstance(panel, discord.ui.LayoutView)
            panel.stop()
            self._panel = panel
        await interaction.response.edit_message(view=self._panel)


if __name__ == "__main__":
    Route.BASE = discord.Asset.BASE = os.environ["DISCORD_API_URL"]
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(os.environ["DISCORD_GATEWAY_URL"])
    BareClient().run(os.environ["DISCORD_TOKEN"])
