"""Opening a table, and its lobby."""

from __future__ import annotations

import logging
from collections.abc import Awaitable
from dataclasses import asdict
from typing import Any, Final

import discord

from bot.chat import ids, names
from bot.chat.context import Call, Route
from bot.chat.delivery.budgets import Priority
from bot.chat.ids import Click
from bot.chat.transport import permissions
from bot.chat.transport.wire import WireError
from bot.chat.views.directory import dealt_rematch
from bot.chat.views.lobby import SWITCHES
from bot.chat.views.panel import Extras
from bot.club import ServerSettings
from bot.engine import PRESETS, Rules
from bot.tables import AlreadySeated, Kind, Options, Place, Refusal, Snapshot, holds, lobby

log = logging.getLogger(__name__)


async def start(
    call: Call,
    preset: str | None,
    players: int | None,
    target: int | None,
    level: str | None,
    clock: int | None,
    solo: bool | None,
) -> None:
    settings = await call.club.server_settings(call.interaction.guild_id)
    overrides = {"players": players, "target": target}
    try:
        rules = Rules.preset(
            preset or settings.preset, **{k: v for k, v in overrides.items() if v is not None}
        )
        given = {"rules": preset, "target": target, "level": level, "clock": clock}
        options = Options(
            rules,
            level or settings.level,
            settings.clock if clock is None else clock,
            fixed_players=players is not None,
            chosen=tuple(name for name, value in given.items() if value is not None),
        )
    except ValueError as why:
        raise Refusal(f"That table cannot be opened: {why}.") from None
    in_dm = call.interaction.guild_id is None
    kind = Kind.SOLO if solo or in_dm else Kind.SHARED
    try:
        check_place(call, settings)
        place = await _own_thread(call, kind) if settings.threads else call.place
        deal = in_dm if solo is None else solo
        snapshot = await call.tables.open(call.person, place, kind, options, deal=deal)
    except AlreadySeated as seated:
        await _return_to(call, seated)
    else:
        await _announce(call, snapshot)


def check_place(call: Call, settings: ServerSettings) -> None:
    """Refuse to open a table where the server does not want one, or it could not be shown."""
    channel = call.interaction.channel
    here = {call.interaction.channel_id, getattr(channel, "parent_id", None)}
    if settings.channels and here.isdisjoint(settings.channels):
        allowed = ", ".join(f"<#{channel_id}>" for channel_id in settings.channels)
        raise Refusal(f"In this server, tables open only in {allowed}.")
    if lacking := permissions.missing(call.interaction):
        raise Refusal(f"I need {lacking} here to host a table. Ask a moderator to allow that.")
    if isinstance(channel, discord.Thread) and channel.locked:
        raise Refusal("This thread is locked, so a table cannot open in it.")


async def rematch(call: Call, click: Click) -> None:
    old = (await call.tables.get(click.table_id)).table
    settings = await call.club.server_settings(call.interaction.guild_id)
    # Its own thread is where a table's rematch belongs, wherever the click came from.
    if old.place.channel_id == old.place.home_id:
        check_place(call, settings)
    defaults, apart = settings.table_options(), "apart" in click.arguments
    try:
        snapshot, is_new = await call.tables.rematch(
            old.id, call.person, call.place, defaults, apart=apart
        )
    except AlreadySeated as seated:
        await _return_to(call, seated)
        return
    if is_new:
        await _announce(call, snapshot)
    elif snapshot.table.human(call.person.id) is None:
        await call.reply.private(dealt_rematch(snapshot.table, old.id))
    else:
        await call.show_panel(await call.look(snapshot.table.id), below=True)


async def move_here(call: Call, click: Click) -> None:
    check_place(call, await call.club.server_settings(call.interaction.guild_id))
    table = (await call.tables.get(click.table_id)).table
    if table.place.channel_id == call.place.channel_id:  # Someone else was first.
        snapshot = await call.look(table.id)
    else:
        snapshot = await call.act(table.id, holds.move_out, call.place.channel_id)
    await call.show_panel(snapshot)


async def join(call: Call, click: Click) -> None:
    await call.show_panel(await call.tables.join(click.table_id, call.person))


async def deal(call: Call, click: Click) -> None:
    snapshot = await call.act(click.table_id, lobby.deal, call.is_moderator)
    if snapshot.table.human(call.person.id) is None:
        await call.say("You dealt for them, as a moderator.")
        return
    panel = call.courier.use(snapshot, call.person.id).panel
    in_sight = panel and panel.token.is_alive and panel.channel.id == call.interaction.channel_id
    if in_sight and not call.is_private:
        await (
            call.reply.acknowledge()
        )  # The dealer's panel turns into their hand, like the others'.
    else:
        await call.show_panel(snapshot)


async def house_rules(call: Call, click: Click) -> None:
    await _on_house_page(call, click, call.act(click.table_id, lobby.configure, {}))


async def set_rule(call: Call, click: Click) -> None:
    if click.word(0) == "preset" and click.value in PRESETS:
        change = call.act(click.table_id, lobby.choose_preset, click.value)
    else:
        change = call.act(click.table_id, lobby.configure, _changes(click))
    await _on_house_page(call, click, change)


async def remove(call: Call, click: Click) -> None:
    action = lobby.remove if click.action == "remove" else lobby.let_back
    await _on_house_page(call, click, call.act(click.table_id, action, ids.number(click.value)))


async def _on_house_page(call: Call, click: Click, change: Awaitable[Snapshot]) -> None:
    try:
        snapshot, notice = await change, None
    except Refusal as refusal:
        if not call.is_private:
            raise
        snapshot, notice = await call.look(click.table_id), str(refusal)
    await call.show_panel(snapshot, Extras(notice, page="house"))


def _changes(click: Click) -> dict[str, Any]:
    field = click.word(0)
    if field == "switches":
        usual = asdict(Options()) | asdict(Rules())
        return {name: on if name in click.values else usual[name] for name, on in SWITCHES}
    if field == "players":
        players = ids.number(click.value)
        return {"players": players} if players else {"fixed_players": False}
    if field in ("target", "clock"):
        return {field: ids.number(click.value)}
    if field in ("moon", "passing", "level"):
        return {field: click.value}
    raise ids.BadClick


async def _own_thread(call: Call, kind: Kind) -> Place:
    place, channel, depot = call.place, call.interaction.channel, call.courier.depot
    may = call.interaction.app_permissions
    if channel is None or channel.type is not discord.ChannelType.text:
        return place
    if not (may.create_public_threads and may.send_messages_in_threads):
        return place
    await call.tables.check_can_open(call.person, place, kind)
    await depot.budgets.turn(None, Priority.POST)
    try:
        thread_id = await depot.wire.open_thread(
            place.channel_id, f"Hearts with {names.not_you(call.person.name)}"
        )
    except WireError as error:
        log.info("A table's thread was refused, so it opens in the channel: %s", error)
        return place
    return place._replace(channel_id=thread_id)


async def _announce(call: Call, snapshot: Snapshot) -> None:
    """The public table first, so that the panel is the lowest message."""
    channel_id = snapshot.table.place.channel_id
    if channel_id != call.interaction.channel_id:
        await call.show_panel(snapshot, Extras(f"Your table is in <#{channel_id}>."), below=True)
        return
    messages = call.courier.messages(snapshot)
    # With the response spent on the table, the panel has to be a follow-up.
    if call.courier.depot.clock.now() >= messages.feed.channel.follow_ups_from:
        await messages.public.answer(call.reply)
    await call.show_panel(snapshot, below=True)


async def _return_to(call: Call, seated: AlreadySeated) -> None:
    if seated.table_id is None:
        raise seated
    notice = "You already have this table here. `/hearts leave` gives it up."
    await call.show_panel(await call.look(seated.table_id), Extras(notice), below=True)


ROUTES: Final = {
    "join": Route(join),
    "move": Route(move_here, on_panel=False),
    "deal": Route(deal),
    "house": Route(house_rules),
    "set": Route(set_rule),
    "remove": Route(remove),
    "unremove": Route(remove),
    "rematch": Route(rematch, on_panel=False),
}
