"""What Discord knows about the bot, asked over HTTP alone so that no identify is spent."""

import asyncio
from collections.abc import Mapping
from typing import Any, NamedTuple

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

    from bot.app import create_bot
    from bot.chat.transport.permissions import invite_url
    from bot.chat.transport.sync import commands_are_current

    bot = create_bot(settings)
    current = None
    try:
        with discord_explained():
            async with asyncio.timeout(_LOGIN_TIMEOUT):
                # Not `bot.login`, which would open the database and start the tables.
                user = await bot.http.static_login(token)
                info = await bot.http.application_info()
                if commands:
                    current = await commands_are_current(
                        bot.tree, int(info["id"]), settings.dev_guild
                    )
    finally:
        await bot.http.close()
    return Application(user["username"], invite_url(int(info["id"])), _faults(info), current)


def _faults(info: Mapping[str, Any]) -> tuple[str, ...]:
    advice = {
        "interactions_endpoint_url": "Discord sends every click to a web address instead. "
        "Clear Interactions Endpoint URL on the portal's General Information page.",
        "bot_require_code_grant": "The invite link will not work. "
        "Turn off Requires OAuth2 Code Grant on the portal's Bot page.",
    }
    return tuple(text for switch, text in advice.items() if info.get(switch))
