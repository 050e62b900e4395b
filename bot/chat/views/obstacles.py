"""Why the bot cannot use a table's channel, and what the players can do about it."""

from __future__ import annotations

from typing import NamedTuple

from bot.chat import ids
from bot.chat.components import Screen, Style, button, line
from bot.tables import Hold, TableView
from bot.text import Reader


class Obstacles(NamedTuple):
    lacking: str | None
    """Permissions, by name."""
    outside_thread: bool
    refused: bool


def offer_to_move(reader: Reader, table: TableView) -> Screen:
    thread = f"<#{table.place.channel_id}>"
    return line(
        reader.say(
            "Your table's thread, {thread}, is locked. It can wait there with its "
            "clock stopped, or move here for everyone at it.",
            thread=thread,
        ),
        button(reader.say("Move it here"), ids.make("move", table.id), Style.PRIMARY),
    )


def warning(reader: Reader, table: TableView, obstacles: Obstacles, bot_id: int) -> str | None:
    if table.ending:
        return None
    if table.hold is Hold.LOCKED:
        return reader.say(
            "This table's thread is locked, so its clock is stopped. "
            "To play on before it is unlocked, use `/hearts hand` in another channel."
        )
    if obstacles.lacking:
        return reader.say(
            "I need {permissions} here to show the table. Your game goes on.",
            permissions=obstacles.lacking,
        )
    if obstacles.outside_thread:
        mention = f"<@{bot_id}>"
        return reader.say(
            "I am not in this private thread, so I cannot show the table or ping you. "
            "Mention {bot} in a message here to add me. Your game goes on.",
            bot=mention,
        )
    if obstacles.refused:
        return reader.say(
            "Discord will not let me show the table here. Your game goes on. "
            "A server's manager can find out why with **Check this channel** in `/hearts-admin`."
        )
    return None
