"""Screens about several tables, and about a server."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Final

from bot.chat import ids, names
from bot.chat.components import (
    MOST_TEXT,
    Accent,
    Screen,
    Style,
    button,
    channel_select,
    line,
    option,
    row,
    rows,
    screen,
    select,
    text,
)
from bot.chat.views import lobby, phrases
from bot.chat.views.phrases import listed
from bot.club import ServerSettings
from bot.tables import Kind, Presence, Status, TableView

_MOST_BUTTONS: Final = 25
_MOST_NAMED: Final = 3
_ROOM_FOR_TABLES: Final = MOST_TEXT - 400


def link(table: TableView, message_id: int | None) -> str:
    place, message = table.place, "" if message_id is None else f"/{message_id}"
    return f"https://discord.com/channels/{place.guild_id or '@me'}/{place.channel_id}{message}"


def describe(table: TableView) -> str:
    """Enough to tell it from the other tables in a channel. It is not escaped."""
    host = f"{names.people(table)[table.host.id]}, " if table.host else ""
    return f"{_title(table)}: {host}{_stage(table)}"


def which_table(tables: Sequence[TableView], user_id: int, deed: Sequence[str]) -> Screen:
    def label(table: TableView) -> str:
        me = table.human(user_id)
        return describe(table) + ", which you left" * bool(me and me.presence is Presence.LEFT)

    buttons = [button(label(t), ids.make("at", t.id, *deed)) for t in tables[-_MOST_BUTTONS:]]
    return screen(text("### Which table?"), *rows(buttons), accent=Accent.QUIET)


def your_tables(tables: Sequence[TableView], user_id: int, messages: Mapping[int, int]) -> Screen:
    def waits_for_me(table: TableView) -> bool:
        return any(human.user_id == user_id for human in table.awaited)

    lines, room = list[str](), _ROOM_FOR_TABLES
    for table in sorted(tables, key=waits_for_me, reverse=True):
        state = "**Your turn**" if waits_for_me(table) else _state(table, user_id)
        where = f" in <#{table.place.channel_id}>" if table.place.guild_id else ""
        title = f"[{_title(table)}, {_stage(table)}]({link(table, messages.get(table.id))})"
        entry = f"- {title}{where}{_company(table, user_id)}: {state}"
        if (room := room - len(entry)) < 0:
            lines.append(f"There is no room for the other {len(tables) - len(lines)}.")
            break
        lines.append(entry)
    empty = None if lines else "You have none here. `/hearts start` opens one."
    return screen(text("### Your tables", empty, *lines), accent=Accent.QUIET)


def dealt_rematch(table: TableView, old_table_id: int, message_id: int | None) -> Screen:
    """For someone who pressed Rematch after the others had dealt."""
    people = names.people(table)
    who = listed([names.escape(people[human.id]) for human in table.playing])
    url = link(table, message_id)
    news = f"[The rematch]({url}) is already in round {table.position[0]}, with {who}."
    apart = button("New table", ids.make("rematch", old_table_id, "apart"))
    if not table.free_seats:
        return line(f"{news} It has no seat to spare.", apart)
    ask = button("Join", ids.make("join", table.id), Style.SUCCESS)
    return line(f"{news} Join asks for a computer's seat, from the next deal.", ask, apart)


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
        row(button("Check this channel", ids.make("check"))),
        accent=Accent.QUIET,
    )


def _state(table: TableView, user_id: int) -> str:
    me = table.human(user_id)
    if table.status is Status.LOBBY:
        return "Waiting for the deal"
    if me is None or me.is_present:
        return phrases.awaiting(table, names.seats(table, you=me.seat if me else None))
    return {
        Presence.AWAY: "You are away",
        Presence.LEFT: "You left, and can return",
        Presence.ASKING: "You have asked for a seat",
    }.get(me.presence, "You join at the next deal")


def _company(table: TableView, user_id: int) -> str:
    people = names.people(table)
    others = [names.escape(people[h.id]) for h in table.playing if h.user_id != user_id]
    if len(others) > _MOST_NAMED:
        others[_MOST_NAMED - 1 :] = [f"{len(others) - _MOST_NAMED + 1} others"]
    return f", with {listed(others)}" if others else ""


def _title(table: TableView) -> str:
    return {Kind.SHARED: "Shared table", Kind.SOLO: "Solo table", Kind.DAILY: "Daily deal"}[
        table.kind
    ]


def _stage(table: TableView) -> str:
    return "in the lobby" if table.round is None else f"round {table.round.number}"
