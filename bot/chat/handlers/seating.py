"""Leaving, ending, pausing and other people's seats."""

from __future__ import annotations

from typing import Final

from bot.chat import ids
from bot.chat.components import Screen, line
from bot.chat.context import Call, Route
from bot.chat.ids import Click
from bot.chat.views.confirmations import confirm, vote_or_moderate
from bot.chat.views.panel import Extras
from bot.tables import (
    ConsequencesChanged,
    Ending,
    NotSeated,
    Refusal,
    Snapshot,
    Status,
    Stop,
    seats,
    stopping,
)


async def leave_table(call: Call, table_id: int, seal: str | None = None) -> None:
    try:
        snapshot = await call.act(table_id, stopping.carry_out, Stop.LEAVE, seal)
    except ConsequencesChanged:
        snapshot = await call.look(table_id)
        prospect = snapshot.prospect(call.person, Stop.LEAVE)
        question = confirm(snapshot.table, call.person.id, prospect, again=seal is not None)
        await _ask(call, snapshot, question)
        return
    if snapshot.table.human(call.person.id) is None:
        await _dismiss(call, snapshot, "You have left the table.")
    else:
        await call.show_panel(snapshot)


async def ask_to_end(call: Call, table_id: int, *, again: bool = False) -> None:
    snapshot, person = await call.look(table_id), call.person
    table, me = snapshot.table, snapshot.table.human(person.id)
    if table.status is Status.OVER:
        raise Refusal("This table is already closed.")
    vote = snapshot.prospect(person, Stop.END) if me is not None and me.is_playing else None
    force = snapshot.prospect(person, Stop.MODERATE) if call.is_moderator else None
    if vote and force and force.ending is Ending.MODERATED:
        question = vote_or_moderate(table, person.id, vote, force, again=again)
    elif only := vote or force:
        question = confirm(table, person.id, only, again=again)
    elif me is not None:
        await call.show_panel(snapshot, Extras("Only someone who is playing can ask to end it."))
        return
    else:
        raise NotSeated("Only its players, or someone with Manage Messages, can end a table.")
    await _ask(call, snapshot, question)


async def leave(call: Call, click: Click) -> None:
    await leave_table(call, click.table_id, click.word(0) if click.arguments else None)


async def quit_game(call: Call, click: Click) -> None:
    await ask_to_end(call, click.table_id)


async def end(call: Call, click: Click) -> None:
    if not click.arguments:  # A button from before confirmations were sealed.
        me = (await call.tables.get(click.table_id)).table.human(call.person.id)
        moderates = call.is_moderator and not (me and me.is_playing)
        stop, seal = Stop.MODERATE if moderates else Stop.END, None
    elif click.word(0) in (Stop.END, Stop.MODERATE):
        stop, seal = Stop(click.word(0)), click.word(1)
    else:
        raise ids.BadClick
    if stop is Stop.MODERATE and not call.is_moderator:
        raise Refusal("That needs the **Manage Messages** permission.")
    try:
        snapshot = await call.act(click.table_id, stopping.carry_out, stop, seal)
    except ConsequencesChanged:
        await ask_to_end(call, click.table_id, again=True)
        return
    if snapshot.table.human(call.person.id) is None:
        await _dismiss(call, snapshot, "The table is closed.")
    elif snapshot.table.status is Status.OVER:
        await call.show_panel(snapshot)
    else:
        await call.show_panel(snapshot, Extras("It ends when the others agree."))


async def stay(call: Call, click: Click) -> None:
    try:
        await call.show_panel(await call.act(click.table_id, seats.keep_playing))
    except NotSeated:
        await call.show(line("Nothing was ended."))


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


async def _ask(call: Call, snapshot: Snapshot, question: Screen) -> None:
    if call.is_private and snapshot.table.human(call.person.id) is not None:
        # In the panel's place, where it must not be overwritten while they decide.
        await call.show_panel(snapshot, Extras(page=question))
    else:
        await call.show(question)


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
