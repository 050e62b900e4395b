"""`/hearts daily`: playing the day's deal, and seeing how it went."""

from __future__ import annotations

from typing import Final

from bot.chat.components import Screen
from bot.chat.context import Call, Route
from bot.chat.handlers.opening import check_place
from bot.chat.ids import Click
from bot.chat.views.daily import result_screen, shared_screen
from bot.chat.views.panel import Extras
from bot.club import AlreadyTried, Attempt
from bot.tables import Refusal

_WELCOME: Final = "Everyone gets these cards today. You have one round and one try: score low."


async def play(call: Call) -> None:
    daily = call.club.daily
    if await daily.attempt(call.person.id, daily.today) is None:
        check_place(call, await call.club.server_settings(call.interaction.guild_id))
    try:
        snapshot = await daily.start(call.tables, call.person, call.place)
    except AlreadyTried as tried:
        if (table_id := tried.attempt.table_id) is None:
            raise
        if tried.attempt.is_open:
            await _resume(call, table_id)
        else:
            await call.reply.private(await _result(call, tried.attempt))
    else:
        await call.show_panel(snapshot, Extras(_WELCOME))


async def result(call: Call, click: Click) -> None:
    """With a page, this is a click on the result itself. Without, it is on the panel."""
    attempt = await _ended_attempt(call, click.table_id)
    if click.arguments:
        await call.show(await _result(call, attempt, click.number(0)))
    else:
        await call.reply.private(await _result(call, attempt))


async def share(call: Call, click: Click) -> None:
    attempt = await _ended_attempt(call, click.table_id)
    if attempt.score is None or attempt.is_late:
        raise Refusal("Only a round that was played out on its own day can be shared.")
    par = await call.club.daily.par(attempt.day)
    post = shared_screen(call.person.name, attempt.day, attempt.score, par)
    async with call.club.daily.sharing(call.person.id, attempt.day, call.place.channel_id):
        if await call.reply.public(post) is None:
            raise Refusal("That took too long to be posted. Press Share again.")


async def _resume(call: Call, table_id: int) -> None:
    place = (await call.tables.get(table_id)).table.place
    if place.guild_id != call.interaction.guild_id:
        # Another process may be the one that keeps that server's tables.
        where = f"<#{place.channel_id}>" if place.guild_id else "your direct messages with me"
        raise Refusal(
            f"Your try at today's deal is open in {where}. `/hearts daily` resumes it there."
        )
    await call.show_panel(await call.look(table_id))


async def _ended_attempt(call: Call, table_id: int) -> Attempt:
    attempt = await call.club.daily.attempt_at(call.person.id, table_id)
    if attempt is None or attempt.is_open:
        raise Refusal("You have no result at that table. `/hearts daily` has today's deal.")
    return attempt


async def _result(call: Call, attempt: Attempt, page: int = 0) -> Screen:
    daily, guild_id = call.club.daily, call.interaction.guild_id
    par = await daily.par(attempt.day)
    board = None
    if guild_id is not None:
        board = await daily.board(guild_id, attempt.day, call.person.id, page)
    return result_screen(attempt, par, board, daily.today, call.reader)


ROUTES: Final = {"daily": Route(result, on_panel=False), "share": Route(share, on_panel=False)}
