"""A person's settings, and a server's."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, Final

from bot.chat import ids
from bot.chat.calls import Call, Route
from bot.chat.ids import Click
from bot.chat.views.directory import admin_page
from bot.chat.views.pages import settings_page
from bot.chat.views.panel import Extras
from bot.tables import Refusal, Status


async def show_settings(call: Call) -> None:
    await call.reply.private(settings_page(call.preferences))


async def show_admin(call: Call) -> None:
    await call.reply.private(admin_page(await call.club.server_settings(_managed_server(call))))


async def prefer(call: Call, click: Click) -> None:
    field = click.word(0)
    value: Any = click.value if field in ("style", "suit_order") else click.value == "on"
    try:
        call.preferences = replace(call.preferences, **{field: value})
    except (TypeError, ValueError):
        raise ids.BadClick from None
    await call.club.set_preferences(call.person.id, call.preferences)
    if click.table_id:
        await call.show_panel(await call.look(click.table_id), Extras(page="settings"))
    else:
        await call.show(settings_page(call.preferences))
    # Panels that are open take it up at once, and tables learn of forced cards.
    for snapshot in await call.tables.of_person(call.person.id):
        table = snapshot.table
        # Not where they are away, since a look would bring them back.
        present = table.human(call.person.id) in table.present
        here = present and table.place.guild_id == call.interaction.guild_id
        if here and table.id != click.table_id and table.status is Status.PLAYING:
            viewer = call.courier.messages(await call.look(table.id)).viewer(call.person.id)
            viewer.preferences = call.preferences
            if viewer.panel is not None:
                viewer.panel.doubt()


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
        settings = replace(await call.club.server_settings(guild_id), **{field: value})
    except (TypeError, ValueError):
        raise ids.BadClick from None
    await call.club.set_server_settings(guild_id, settings)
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
