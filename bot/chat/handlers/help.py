"""`/hearts help` and the `Help` button."""

from __future__ import annotations

import contextlib
from typing import Final

from bot.chat import ids
from bot.chat.components import Screen, Style, button
from bot.chat.context import Call, Route
from bot.chat.handlers import finding
from bot.chat.ids import Click
from bot.chat.views.basics import Subject
from bot.chat.views.help import FIRST_TOPIC, TOPICS, help_page
from bot.chat.views.pages import back
from bot.chat.views.panel import Extras
from bot.club import ServerSettings
from bot.engine import Rules
from bot.tables import Presence, ReadFailed, TableView


async def show_help(call: Call) -> None:
    await call.reply.private(await _page_of_its_own(call, FIRST_TOPIC))


async def help_topic(call: Call, click: Click) -> None:
    topic = click.value if click.values else next(iter(click.arguments), FIRST_TOPIC)
    if topic not in TOPICS:
        raise ids.BadClick
    if click.table_id:
        snapshot = await call.look(click.table_id)
        table = snapshot.table
        page = help_page(topic, _subject(call, table), back(table.id), table.id)
        await call.show_panel(snapshot, Extras(page=page))
    else:
        await call.show(await _page_of_its_own(call, topic))


async def _page_of_its_own(call: Call, topic: str) -> Screen:
    table = await _own_table(call)
    if table is None:
        settings = ServerSettings()
        with contextlib.suppress(ReadFailed):
            settings = await call.club.server_settings(call.interaction.guild_id)
        return help_page(topic, Subject(Rules.preset(settings.preset), call.reader), None)
    me = table.human(call.person.id)
    # For someone who has left, the button would take their seat back without saying so.
    has_hand = me is not None and me.presence is not Presence.LEFT
    hand = button("My hand", ids.make("hand", table.id), Style.PRIMARY) if has_hand else None
    return help_page(topic, _subject(call, table), hand)


async def _own_table(call: Call) -> TableView | None:
    """The newest, if they could mean several. Help is worth having without the database too."""
    with contextlib.suppress(ReadFailed):
        if found := await finding.candidates(call.courier, call.interaction, needs_seat=True):
            return found[-1].table
    return None


def _subject(call: Call, table: TableView) -> Subject:
    return Subject(
        table.rules,
        call.reader,
        at_table=True,
        daily=table.format.set_deal,
        hints=table.hints_on,
        memory_aid=table.options.memory_aid,
    )


ROUTES: Final = {"help": Route(help_topic, on_panel=False)}
