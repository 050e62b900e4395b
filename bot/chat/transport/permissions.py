"""What the bot needs to be allowed."""

from __future__ import annotations

from typing import Final

import discord

INVITED_WITH: Final = discord.Permissions(
    view_channel=True,
    send_messages=True,
    embed_links=True,
    attach_files=True,
    create_public_threads=True,
    send_messages_in_threads=True,
)


def invite_url(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=INVITED_WITH)


def missing(interaction: discord.Interaction) -> str | None:
    """The permissions that a table cannot do without and that are not granted here, by name."""
    if interaction.guild_id is None:
        return None
    granted = interaction.app_permissions
    if granted.administrator:
        return None
    lacking = [] if granted.view_channel else ["**View Channel**"]
    if isinstance(interaction.channel, discord.Thread):
        lacking += [] if granted.send_messages_in_threads else ["**Send Messages in Threads**"]
    else:
        lacking += [] if granted.send_messages else ["**Send Messages**"]
    return " and ".join(lacking) or None
