"""Tells Discord the commands, but only when they have changed."""

from __future__ import annotations

import hashlib
import json
import logging
from collections.abc import Iterable, Mapping
from typing import Any, Protocol

import discord
from discord import app_commands

from bot.chat.wire import Wire, WireError

log = logging.getLogger(__name__)

_COMPARED = ("name", "description", "value", "required", "autocomplete", "min_value", "max_value")


class Memory(Protocol):
    async def get(self, key: str) -> str | None: ...

    async def set(self, key: str, value: str) -> None: ...


async def sync_commands(
    tree: app_commands.CommandTree, memory: Memory, dev_guild: int | None
) -> None:
    guild = None if dev_guild is None else discord.Object(dev_guild)
    if guild is not None:
        tree.copy_global_to(guild=guild)
    commands = tree.get_commands(guild=guild)
    payload = json.dumps([command.to_dict(tree) for command in commands], sort_keys=True)
    digest = hashlib.sha256(payload.encode()).hexdigest()
    application_id = tree.client.application_id or 0
    key = f"commands {application_id} {dev_guild or 'global'}"
    try:
        # Discord's copy shows if something else has changed them, and the digest shows the rest.
        if await memory.get(key) == digest and await Wire.attempt(
            commands_are_current(tree, application_id, dev_guild)
        ):
            return
        await Wire.attempt(tree.sync(guild=guild))
    except WireError as error:
        advice = (
            "Is the bot in the server HEARTS_DEV_GUILD names?" if guild else "Restart to retry."
        )
        log.warning("The commands could not be synced (%s). %s", error, advice)
        return
    await memory.set(key, digest)
    log.info("Synced the commands to %s", f"server {dev_guild}" if guild else "every server")


async def commands_are_current(
    tree: app_commands.CommandTree, application_id: int, dev_guild: int | None
) -> bool:
    """Whether Discord has these commands, as far as its copy can be compared with ours."""
    http = tree.client.http
    registered = await (
        http.get_guild_commands(application_id, dev_guild)
        if dev_guild
        else http.get_global_commands(application_id)
    )
    return _outline(registered) == _outline(
        command.to_dict(tree) for command in tree.get_commands()
    )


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
