"""What Discord knows about the bot, asked over HTTP alone so that no identify is spent."""

import asyncio
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from bot.cli.failures import discord_explained, require_token
from bot.config import Settings

_PATIENCE = 20
_COMPARED = ("name", "description", "value", "required", "autocomplete", "min_value", "max_value")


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
    from bot.chat.permissions import invite_url

    bot = create_bot(settings)
    current = None
    try:
        with discord_explained():
            async with asyncio.timeout(_PATIENCE):
                # Not `bot.login`, which would open the database and start the tables.
                user = await bot.http.static_login(token)
                info = await bot.http.application_info()
                if commands:
                    registered = await (
                        bot.http.get_guild_commands(info["id"], settings.dev_guild)
                        if settings.dev_guild
                        else bot.http.get_global_commands(info["id"])
                    )
                    ours = [command.to_dict(bot.tree) for command in bot.tree.get_commands()]
                    current = _outline(registered) == _outline(ours)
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


def _outline(items: Iterable[Mapping[str, Any]]) -> dict[str, object]:
    """Commands, options or choices, without the ids and defaults that Discord adds or drops."""
    return {
        item["name"]: (
            item.get("type", 1),
            [item.get(key) or None for key in _COMPARED],
            _outline(item.get("options") or ()),
            _outline(item.get("choices") or ()),
        )
        for item in items
    }
