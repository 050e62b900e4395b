"""`/hearts stats` and `/hearts leaderboard`."""

from __future__ import annotations

from functools import partial
from typing import Final

import discord

from bot import art
from bot.chat import ids
from bot.chat.context import Call, Route
from bot.chat.ids import Click
from bot.chat.views.boards import leaderboard_screen
from bot.chat.views.profile import Subject, profile_screen
from bot.club import ANCHORS, Measure, Period
from bot.play.work import Desk
from bot.tables import Refusal

_DESK: Final = Desk("charts", places=10)


async def profile(call: Call, member: discord.User | None, *, everywhere: bool = False) -> None:
    club, here = call.club, call.interaction.guild_id
    user = member or call.interaction.user
    is_own = user.id == call.person.id
    if not is_own and here is None:
        raise Refusal("You can see someone else's record only in a server that you share.")
    guild_id = None if everywhere else here
    record = await club.profile(user.id, guild_id)
    # Of someone else, a server learns nothing unless they have played in it.
    rating = await club.rating(user.id) if is_own or record.wins.played else None
    elsewhere = None
    if is_own and here is not None:
        elsewhere = await club.wins(user.id, here if everywhere else None)
    chart = None
    if rating and call.courier.depot.pictures and not call.preferences.words:
        chart = await _chart(call, user.id, user.display_name, None if is_own else here)
    subject = Subject(user.display_name, is_own, everywhere=guild_id is None)
    await call.show(profile_screen(subject, record, rating, elsewhere, chart, call.reader))


async def leaderboard(call: Call, by: str, when: str, page: int = 0) -> None:
    guild_id = call.interaction.guild_id
    if guild_id is None:
        raise Refusal("A leaderboard belongs to a server. `/hearts stats` has your own record.")
    try:
        measure, period = Measure(by), Period(when)
    except ValueError:
        raise ids.BadClick from None
    board = await call.club.leaderboard(guild_id, measure, period, call.person.id, page)
    await call.show(leaderboard_screen(board, measure, period, call.reader))


async def _switch_scope(call: Call, click: Click) -> None:
    await profile(call, None, everywhere=click.word(0) == "everywhere")


async def _turn_board(call: Call, click: Click) -> None:
    period = click.value if click.values else click.word(1)
    await leaderboard(call, click.word(0), period, click.number(2) if click.arguments[2:] else 0)


async def _chart(call: Call, user_id: int, name: str, guild_id: int | None) -> art.Picture | None:
    history = await call.club.rating_history(user_id, guild_id)
    if len(history) < 2:
        return None
    try:
        return await _DESK.run(call.person.id, partial(art.rating_picture, name, history, ANCHORS))
    except Refusal:
        return None  # Under load the figures go without it.


ROUTES: Final = {
    "stats": Route(_switch_scope, on_panel=False),
    "board": Route(_turn_board, on_panel=False),
}
