"""Screens about several tables, and about a server."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from bot.chat import ids, names
from bot.chat.components import (
    Accent,
    Screen,
    button,
    channel_select,
    option,
    rows,
    screen,
    select,
    text,
)
from bot.chat.views import lobby, phrases
from bot.club import ServerSettings
from bot.tables import Kind, Presence, Status, TableView

_MOST_BUTTONS: Final = 25
_MOST_LISTED: Final = 25


def link(table: TableView) -> str:
    place, post = table.place, table.posts.get("table")
    message = "" if post is None else f"/{post.message_id}"
    return f"https://discord.com/channels/{place.guild_id or '@me'}/{place.channel_id}{message}"


def describe(table: TableView) -> str:
    """Enough to tell it from the other tables in a channel. It is not escaped."""
    host = f"{names.plain(table.host)}, " if table.host else ""
    return f"{_title(table)}: {host}{_stage(table)}"


def which_table(tables: Sequence[TableView], deed: Sequence[str]) -> Screen:
    buttons = [
        button(
            describe(table),
            ids.make("at", table.id, *deed),
        )
        for table in tables[-_MOST_BUTTONS:]
    ]
    return screen(text("### Which table?"), *rows(buttons), accent=Accent.QUIET)


def your_tables(tables: Sequence[TableView], user_id: int) -> Screen:
    def waits_for_me(table: TableView) -> bool:
        return any(human.user_id == user_id for human in table.awaited)

    lines = []
    for table in sorted(tables, key=waits_for_me, reverse=True)[:_MOST_LISTED]:
        me = table.human(user_id)
        if table.status is Status.LOBBY:
            state = "Waiting for the deal"
        elif me is not None and me.presence is Presence.LEFT:
            state = "You left, and can return"
        else:
            seats = names.seats(table, you=None if me is None or not me.is_playing else me.seat)
            state = "**Your turn**" if waits_for_me(table) else phrases.awaiting(table, seats)
        lines.append(f"- [{_title(table)}, {_stage(table)}]({link(table)}): {state}")
    empty = None if lines else "You have none here. `/hearts start` opens one."
    return screen(text("### Your tables", empty, *lines), accent=Accent.QUIET)


def admin_page(settings: ServerSettings, notice: str | None = None) -> Screen:
    threads = [
        option("Tables stay in the channel", "off", chosen=not settings.threads),
        option(
            "Each table opens its own thread",
            "on",
            "The channel serves if that is refused",
            chosen=settings.threads,
        ),
    ]
    return screen(
        text("### Hearts in this server", notice and f"> {notice}", "**New tables start with**"),
        select(ids.make("admin", 0, "preset"), "Rules", lobby.presets(settings.preset)),
        select(ids.make("admin", 0, "level"), "Computers", lobby.levels(settings.level)),
        select(ids.make("admin", 0, "clock"), "Clock", lobby.clocks(settings.clock)),
        text("**Where tables open**"),
        channel_select(ids.make("admin", 0, "channels"), "In any channel", settings.channels),
        select(ids.make("admin", 0, "threads"), "Threads", threads),
        accent=Accent.QUIET,
    )


def _title(table: TableView) -> str:
    return {Kind.SHARED: "Shared table", Kind.SOLO: "Solo table", Kind.DAILY: "Daily deal"}[
        table.kind
    ]


def _stage(table: TableView) -> str:
    return "in the lobby" if table.round is None else f"round {table.round.number}"
