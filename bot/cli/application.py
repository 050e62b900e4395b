"""What Discord knows about the bot, asked over HTTP alone so that no identify is spent."""

import asyncio
from typing import NamedTuple

from bot.cli.failures import discord_explained, require_token
from bot.config import Settings

_LOGIN_TIMEOUT = 20


class Application(NamedTuple):
    """The application that a token belongs to."""

    name: str
    invite_url: str
    faults: tuple[str, ...]
    """Switches in the developer portal that would stop the bot from working."""
    commands_current: bool | None
    """Whether Discord has this version's commands, if that was asked."""


async def look_up(settings: Settings, *, commands: bool = False) -> Application:
    """Ask Discord. Raises `SettingsError` for a bad token, and `Outage`."""
    token = require_token(settings)

    import discord

    from bot.app import create_bot
    from bot.chat.transport.permissions import invite_url
    from bot.chat.transport.sync import commands_are_current

    ours = create_bot(settings).tree.get_commands()
    # Not the bot itself, whose login would open the database and start the tables.
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        tree = discord.app_commands.CommandTree(client)
        for command in ours:
            tree.add_command(command)
        with discord_explained():
            async with asyncio.timeout(_LOGIN_TIMEOUT):
                await client.login(token)
                current = await commands_are_current(tree, settings.dev_guild) if commands else None
        user, info = client.user, client.application
    assert user is not None
    assert info is not None
    return Application(user.name, invite_url(info.id), _faults(info), current)


def _faults(info: object) -> tuple[str, ...]:
    advice = {
        "interactions_endpoint_url": "Discord sends every click to a web address instead. "
        "Clear Interactions Endpoint URL on the portal's General Information page.",
        "bot_require_code_grant": "The invite link will not work. "
        "Turn off Requires OAuth2 Code Grant on the portal's Bot page.",
    }
    return tuple(text for switch, text in advice.items() if getattr(info, switch))
