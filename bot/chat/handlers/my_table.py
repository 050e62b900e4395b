"""Commands about "my table": finding which one is meant, and then doing the deed."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Sequence
from typing import Final, NamedTuple

import discord

from bot.chat import ids
from bot.chat.context import Call, Route
from bot.chat.delivery.courier import Courier
from bot.chat.handlers import playing, seating
from bot.chat.ids import Click
from bot.chat.typed import read_card
from bot.chat.views import directory
from bot.chat.views.pages import rules_page
from bot.chat.views.panel import Extras
from bot.chat.views.scores import win_count
from bot.engine import Card
from bot.tables import Format, Hold, Presence, Refusal, Snapshot, Status, Unavailable

_NO_SEAT: Final = "You are not sitting at a table in this channel. `/hearts start` opens one."
_NO_TABLE: Final = "There is no open table in this channel. `/hearts start` opens one."


class Deed(NamedTuple):
    run: Callable[..., Awaitable[None]]
    """Takes the call, the table's id and the command's arguments."""
    needs_seat: bool = True
    otherwise: Callable[[Call], Awaitable[None]] | None = None
    """What to do when there is no table."""


async def do(call: Call, name: str, *arguments: str) -> None:
    deed = _DEEDS[name]
    found = await candidates(
        call.courier, call.interaction, needs_seat=deed.needs_seat, even_left=name == "hand"
    )
    if name == "end" and call.is_moderator:
        # They may mean someone else's table as well as their own.
        here = await call.tables.in_channel(call.place.channel_id)
        found = [one for one in here if one.table.format.public or one.player(call.person.id)]
    if not found and name == "hand":
        found = await _locked_out(call)
    if len(found) == 1:
        await deed.run(call, found[0].table.id, *arguments)
    elif found:
        # The deed's name comes last, since only a card button's id may end in a card.
        tables = [snapshot.table for snapshot in found]
        await call.reply.private(directory.which_table(tables, call.person.id, (*arguments, name)))
    else:
        await call.tables.check_readable(call.person.id, call.place)
        if deed.otherwise is None:
            raise Refusal(_NO_SEAT if deed.needs_seat else _NO_TABLE)
        await deed.otherwise(call)


async def candidates(
    courier: Courier, interaction: discord.Interaction, *, needs_seat: bool, even_left: bool = False
) -> Sequence[Snapshot]:
    """The tables here that the caller could mean. One that they used last stands alone.

    A seat that they have left comes second to one that they hold, unless `even_left`.
    """
    user_id = interaction.user.id
    here = await courier.depot.tables.in_channel(interaction.channel_id or 0)
    known = [(found, human) for found in here if (human := found.table.human(user_id))]
    mine = [found for found, human in known if human.presence is not Presence.LEFT]
    if even_left and len(mine) < len(known):
        return [found for found, _ in known]
    mine = mine or [found for found, _ in known]
    if not mine and needs_seat:
        return [found for found in here if found.table.outsider(user_id)][-1:]  # to say why
    if not mine:
        return [found for found in here if found.table.format.public]
    last = courier.last_used(user_id, (found.table.id for found in mine))
    return [found for found in mine if found.table.id == last] or mine


async def _locked_out(call: Call) -> list[Snapshot]:
    """The caller's tables in this server that are in locked threads."""
    theirs = await call.tables.of_person(call.person.id)
    here = (found for found in theirs if found.table.place.guild_id == call.interaction.guild_id)
    return [found for found in here if found.table.hold is Hold.LOCKED]


async def play_typed(call: Call, typed: str) -> None:
    await do(call, "play", str(read_card(typed)))


async def legal_cards(courier: Courier, interaction: discord.Interaction) -> Sequence[Card]:
    found = await candidates(courier, interaction, needs_seat=True)
    player = found[0].player(interaction.user.id) if len(found) == 1 else None
    return player.cards.legal_cards if player and player.cards and player.is_awaited else ()


async def list_tables(call: Call) -> None:
    tables = [snapshot.table for snapshot in await call.tables.of_person(call.person.id)]
    here = [table for table in tables if table.place.guild_id == call.interaction.guild_id]
    await call.reply.private(directory.your_tables(here, call.person.id))


async def at_table(call: Call, click: Click) -> None:
    *arguments, name = click.arguments or ("",)
    if name not in _DEEDS or len(arguments) != (name == "play"):
        raise ids.BadClick
    await _DEEDS[name].run(call, click.table_id, *arguments)


async def _play(call: Call, table_id: int, card: str) -> None:
    try:
        await playing.play_card(call, table_id, None, ids.card(card))
    except Unavailable:
        raise
    except Refusal as refusal:
        await call.show_panel(await call.look(table_id), Extras(str(refusal)))


async def _repost(call: Call, table_id: int) -> None:
    snapshot = await call.look(table_id)
    table, public = snapshot.table, call.courier.messages(snapshot).public
    if not table.format.public:
        raise Refusal("The daily deal has no public table. `/hearts hand` shows your cards.")
    if table.place.channel_id != call.interaction.channel_id:
        public.repost()
        await call.say(f"The table is at the bottom of <#{table.place.channel_id}>.")
        return
    await public.answer(call.reply)
    if not call.reply.is_complete:
        await call.say("The table is on its way to the bottom of the channel.")


async def _scores(call: Call, table_id: int) -> None:
    snapshot = await call.look(table_id)
    if snapshot.table.status is Status.LOBBY:
        snapshot = await call.tables.last_game(call.place.channel_id, call.person.id) or snapshot
    await playing.show_scores(call, snapshot)


async def _last_scores(call: Call) -> None:
    last = await call.tables.last_game(call.place.channel_id, call.person.id)
    if last is not None:
        await playing.show_scores(call, last)
        return
    wins = await call.club.wins(call.person.id, call.interaction.guild_id)
    await call.say(
        f"No game has been played here yet. `/hearts start` opens one.\n{win_count(wins)}"
    )


async def _rules(call: Call, table_id: int) -> None:
    table = (await call.look(table_id)).table
    await call.show(rules_page(table.options, table.format, call.reader))


async def _default_rules(call: Call) -> None:
    settings = await call.club.server_settings(call.interaction.guild_id)
    await call.show(rules_page(settings.table_options(), Format(), call.reader))


_DEEDS: Final = {
    "hand": Deed(playing.open_hand),
    "play": Deed(_play),
    "leave": Deed(seating.leave_table),
    "end": Deed(seating.ask_to_end, needs_seat=False),
    "table": Deed(_repost, needs_seat=False),
    "scores": Deed(_scores, needs_seat=False, otherwise=_last_scores),
    "rules": Deed(_rules, needs_seat=False, otherwise=_default_rules),
}

ROUTES: Final = {"at": Route(at_table, on_panel=False)}
