"""Tells Discord the commands, but only when they have changed."""

from __future__ import annotations

import hashlib
import json
import logging
from typing import Protocol

import discord
from discord import app_commands

from bot.chat.wire import Wire, WireError

log = logging.getLogger(__name__)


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
    key = f"commands {tree.client.application_id} {dev_guild or 'global'}"
    try:
        # Discord adds to what it is sent, so its copy can show only whether they are still there.
        if await memory.get(key) == digest:
            registered = await Wire.attempt(tree.fetch_commands(guild=guild))
            if {found.name for found in registered} == {command.name for command in commands}:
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
