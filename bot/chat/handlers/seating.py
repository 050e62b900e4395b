"""Leaving, ending, pausing and other people's seats."""

from __future__ import annotations

from typing import Final

from bot.chat.calls import Call, Route
from bot.chat.components import line
from bot.chat.ids import Click
from bot.chat.views.pages import confirm_end
from bot.chat.views.panel import Extras
from bot.tables import NotSeated, Refusal, Snapshot, Status, seats


async def leave_table(call: Call, table_id: int) -> None:
    snapshot = await call.act(table_id, seats.leave)
    if snapshot.table.human(call.person.id) is None:
        await _dismiss(call, snapshot, "You have left the table.")
    else:
        await call.show_panel(snapshot)


async def ask_to_end(call: Call, table_id: int) -> None:
    snapshot = await call.look(table_id)
    table, me = snapshot.table, snapshot.table.human(call.person.id)
    if table.status is Status.OVER:
        raise Refusal("This table is already closed.")
    if not (is_moderator(call) or (me is not None and me.is_playing)):
        raise NotSeated("Only its players, or someone with Manage Messages, can end a table.")
    screen = confirm_end(table, call.person.id, moderator=is_moderator(call))
    if call.is_private and me is not None:
        # In the panel's place, where it must not be overwritten while they decide.
        await call.show_panel(snapshot, Extras(page=screen))
    else:
        await call.show(screen)


async def leave(call: Call, click: Click) -> None:
    await leave_table(call, click.table_id)


async def quit_game(call: Call, click: Click) -> None:
    await ask_to_end(call, click.table_id)


async def end(call: Call, click: Click) -> None:
    snapshot = await call.act(click.table_id, seats.end, is_moderator(call))
    if snapshot.table.human(call.person.id) is None:
        await _dismiss(call, snapshot, "The table is closed.")
    elif snapshot.table.status is Status.OVER:
        await call.show_panel(snapshot)
    else:
        notice = "It ends when the others agree, with `/hearts end`. Until then, play goes on."
        await call.show_panel(snapshot, Extras(notice))


async def stay(call: Call, click: Click) -> None:
    try:
        await call.show_panel(await call.act(click.table_id, seats.keep_playing))
    except NotSeated:
        await call.show(line("The game goes on."))


async def pause(call: Call, click: Click) -> None:
    await call.show_panel(await call.act(click.table_id, seats.pause))


async def resume(call: Call, click: Click) -> None:
    await call.show_panel(await call.act(click.table_id, seats.resume))


async def mark_away(call: Call, click: Click) -> None:
    await call.show_panel(await call.tables.mark_away(click.table_id, call.person, click.number(0)))


async def answer_request(call: Call, click: Click) -> None:
    admit = click.action == "admit"
    snapshot = await call.act(click.table_id, seats.answer_request, click.number(0), admit)
    await call.show_panel(snapshot)


def is_moderator(call: Call) -> bool:
    may = call.interaction.permissions
    return call.interaction.guild_id is not None and (may.manage_messages or may.administrator)


async def _dismiss(call: Call, snapshot: Snapshot, content: str) -> None:
    viewer, clicked = call.courier.use(snapshot, call.person.id), call.interaction.message
    if viewer.panel is not None and clicked is not None and viewer.panel.message_id == clicked.id:
        viewer.panel = None  # The answer takes its place.
    await call.show(line(content))


ROUTES: Final = {
    "leave": Route(leave),
    "quit": Route(quit_game),
    "end": Route(end),
    "stay": Route(stay),
    "pause": Route(pause),
    "resume": Route(resume),
    "away": Route(mark_away),
    "admit": Route(answer_request),
    "decline": Route(answer_request),
}
