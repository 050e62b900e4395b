"""`/hearts help` and the `Help` button."""

from __future__ import annotations

from typing import Final

from bot.chat import ids
from bot.chat.calls import Call, Route
from bot.chat.ids import Click
from bot.chat.views.help import TOPICS, help_page
from bot.chat.views.panel import Extras


async def show_help(call: Call) -> None:
    await call.reply.private(help_page("play", call.faces))


async def help_topic(call: Call, click: Click) -> None:
    topic = click.value if click.values else "play"
    if topic not in TOPICS:
        raise ids.BadClick
    page = help_page(topic, call.faces, click.table_id)
    if click.table_id:
        await call.show_panel(await call.look(click.table_id), Extras(page=page))
    else:
        await call.show(page)


ROUTES: Final = {"help": Route(help_topic, on_panel=False)}
