"""A person's settings, and a server's."""

from __future__ import annotations

from typing import Any, Final

import discord

from bot.chat import ids
from bot.chat.checkup import Checkup
from bot.chat.context import Call, Route
from bot.chat.ids import Click
from bot.chat.views import checkup as views
from bot.chat.views.directory import admin_page
from bot.chat.views.pages import settings_page
from bot.chat.views.panel import Extras
from bot.tables import Refusal


async def show_settings(call: Call) -> None:
    await call.reply.private(settings_page(await call.club.stored_preferences(call.person.id)))


async def show_admin(call: Call) -> None:
    await call.reply.private(admin_page(await call.club.server_settings(_managed_server(call))))


async def prefer(call: Call, click: Click) -> None:
    field = click.word(0)
    value: Any = click.value if field in ("style", "suit_order") else click.value == "on"
    try:
        call.preferences = await call.club.change_preferences(call.person.id, **{field: value})
    except ValueError:
        raise ids.BadClick from None
    call.courier.preferences_changed(call.person.id)
    if click.table_id:
        await call.show_panel(await call.look(click.table_id), Extras(page="settings"))
    else:
        await call.show(settings_page(call.preferences))
    if field == "auto_play":
        await call.tables.set_auto_play(call.person.id, value)


async def administer(call: Call, click: Click) -> None:
    guild_id = _managed_server(call)
    if not click.arguments:
        await call.show(admin_page(await call.club.server_settings(guild_id)))
        return
    field = click.word(0)
    value: Any
    if field == "channels":
        value = tuple(map(ids.number, click.values))
    elif field == "clock":
        value = ids.number(click.value)
    else:
        value = click.value == "on" if field == "threads" else click.value
    try:
        settings = await call.club.change_server_settings(guild_id, **{field: value})
    except ValueError:
        raise ids.BadClick from None
    await call.show(admin_page(settings, "Saved. Tables that are open stay as they are."))


async def check_channel(call: Call, _: Click) -> None:
    _managed_server(call)
    interaction, depot = call.interaction, call.courier.depot
    kind = interaction.channel and interaction.channel.type
    with Checkup(depot, call.place.channel_id, call.person.id, interaction.token) as trials:
        await call.show(views.progress("Checking this channel. It takes under a minute."))
        findings = await trials.run(can_have_threads=kind is discord.ChannelType.text)
    report = views.report(findings, str(kind), interaction.app_permissions.value)
    await (call.show(report) if findings[0].outcome == "ok" else call.reply.private(report))


def _managed_server(call: Call) -> int:
    # Checked at each click, since a server can open the command to anyone, and roles change.
    may, guild_id = call.interaction.permissions, call.interaction.guild_id
    if guild_id is None or not (may.manage_guild or may.administrator):
        raise Refusal("These settings need the **Manage Server** permission.")
    return guild_id


ROUTES: Final = {
    "prefer": Route(prefer, on_panel=False),
    "check": Route(check_channel, on_panel=False),
    "admin": Route(administer, on_panel=False),
}
