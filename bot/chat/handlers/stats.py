"""`/hearts stats` and `/hearts leaderboard`."""

from __future__ import annotations

from functools import partial
from typing import Final

import discord

from bot import art
from bot.chat import ids
from bot.chat.context import Context, Route
from bot.chat.declined import Declined
from bot.chat.ids import Click
from bot.chat.views.boards import leaderboard_screen
from bot.chat.views.profile import Subject, profile_screen
from bot.club import ANCHORS, Measure, Period
from bot.play import QueueFull
from bot.text import mark


async def profile(
    context: Context, member: discord.User | None, *, everywhere: bool = False
) -> None:
    club, here = context.club, context.interaction.guild_id
    user = member or context.interaction.user
    is_own = user.id == context.person.id
    if not is_own and here is None:
        raise Declined(mark("You can see someone else's record only in a server that you share."))
    guild_id = None if everywhere else here
    record = await club.profile(user.id, guild_id)
    # Of someone else, a server learns nothing unless they have played in it.
    rating = await club.rating(user.id) if is_own or record.wins.played else None
    elsewhere = None
    if is_own and here is not None:
        elsewhere = await club.wins(user.id, here if everywhere else None)
    chart = None
    if rating and context.delivery.has_pictures and not context.preferences.words:
        chart = await _chart(context, user.id, user.display_name, None if is_own else here)
    subject = Subject(user.display_name, is_own, everywhere=guild_id is None)
    await context.show(profile_screen(context.reader, subject, record, rating, elsewhere, chart))


async def leaderboard(context: Context, by: str, when: str, page: int = 0) -> None:
    guild_id = context.interaction.guild_id
    if guild_id is None:
        raise Declined(
            mark("A leaderboard belongs to a server. `/hearts stats` has your own record.")
        )
    try:
        measure, period = Measure(by), Period(when)
    except ValueError:
        raise ids.BadClick from None
    board = await context.club.leaderboard(guild_id, measure, period, context.person.id, page)
    await context.show(leaderboard_screen(context.reader, board, measure, period))


async def _switch_scope(context: Context, click: Click) -> None:
    await profile(context, None, everywhere=click.word(0) == "everywhere")


async def _turn_board(context: Context, click: Click) -> None:
    period = click.value if click.values else click.word(1)
    await leaderboard(context, click.word(0), period, click.number(2) if click.arguments[2:] else 0)


async def _chart(
    context: Context, user_id: int, name: str, guild_id: int | None
) -> art.Picture | None:
    history = await context.club.rating_history(user_id, guild_id)
    if len(history) < 2:
        return None
    try:
        return await context.play.charts.run(
            context.person.id,
            partial(art.rating_picture, name, history, ANCHORS, reader=context.reader),
        )
    except QueueFull:
        return None  # Under load the figures go without it.


ROUTES: Final = {
    "stats": Route(_switch_scope, on_panel=False),
    "board": Route(_turn_board, on_panel=False),
}
