"""A person's settings, and a server's."""

from __future__ import annotations

from typing import Any, Final

from bot.chat import ids
from bot.chat.calls import Call, Route
from bot.chat.ids import Click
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
    guild_id, field = _managed_server(call), click.word(0)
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


def _managed_server(call: Call) -> int:
    # Checked at each click, since a server can open the command to anyone, and roles change.
    may, guild_id = call.interaction.permissions, call.interaction.guild_id
    if guild_id is None or not (may.manage_guild or may.administrator):
        raise Refusal("These settings need the **Manage Server** permission.")
    return guild_id


ROUTES: Final = {
    "prefer": Route(prefer, on_panel=False),
    "admin": Route(administer, on_panel=False),
}
