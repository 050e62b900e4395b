"""The panel's own controls: passing, playing and looking things up."""

from __future__ import annotations

from typing import Final, get_args

from bot.chat import ids
from bot.chat.context import Call, Route
from bot.chat.ids import Click
from bot.chat.views.obstacles import offer_to_move
from bot.chat.views.panel import Aside, Extras, Page
from bot.chat.views.scores import scores_screen
from bot.engine import Card
from bot.tables import Hold, NotSeated, Presence, Snapshot, Status, game, not_seated


async def open_hand(call: Call, table_id: int) -> None:
    """Someone who has left gets their seat back."""
    snapshot = await call.look(table_id)
    human = snapshot.table.human(call.person.id)
    if human is None:
        table = snapshot.table
        can_join = table.format.joinable and not (table.ending or table.outsider(call.person.id))
        advice = "Press Join on it" if can_join else "`/hearts start` opens a table"
        raise NotSeated(f"{not_seated(table, call.person.id)} {advice} to play.")
    notice = None
    if human.presence is Presence.LEFT and snapshot.table.status is Status.PLAYING:
        snapshot = await call.tables.join(table_id, call.person)
        notice = "You had left, and now you have your seat back."
    if (
        snapshot.table.hold is Hold.LOCKED
        and snapshot.table.place.channel_id != call.place.channel_id
    ):
        await call.show(offer_to_move(snapshot.table))
    else:
        await call.show_panel(snapshot, Extras(notice))


async def play_card(call: Call, table_id: int, position: ids.Position | None, card: Card) -> None:
    snapshot = await call.act(table_id, game.play_card, position, card)
    call.moved = True
    await call.show_panel(snapshot)


async def show_scores(call: Call, snapshot: Snapshot, page: int | None = None) -> None:
    wins = await call.club.wins(call.person.id, call.interaction.guild_id)
    screen = scores_screen(snapshot.table, call.reader, page, wins)
    await (call.reply.private(screen) if page is None else call.show(screen))


async def hand(call: Call, click: Click) -> None:
    await open_hand(call, click.table_id)
    if click.arguments == ("ping",) and call.interaction.message is not None:
        call.courier.messages(await call.look(click.table_id)).pings.found(
            call.interaction.message.id
        )


async def refresh(call: Call, click: Click) -> None:
    await call.show_panel(await call.look(click.table_id))


async def pick(call: Call, click: Click) -> None:
    cards = [*map(ids.card, click.values)]
    await call.show_panel(await call.act(click.table_id, game.pick, click.position(0), cards))


async def send_pass(call: Call, click: Click) -> None:
    cards = [ids.card(card) for card in click.word(1).split(".") if card]
    snapshot = await call.act(click.table_id, game.pass_cards, click.position(0), cards)
    call.moved = True
    await call.show_panel(snapshot)


async def play(call: Call, click: Click) -> None:
    await play_card(call, click.table_id, click.position(0), ids.card(click.word(1)))


async def confirm(call: Call, click: Click) -> None:
    await play_card(call, click.table_id, click.position(1), ids.card(click.word(0)))


async def choose(call: Call, click: Click) -> None:
    await play_card(call, click.table_id, click.position(0), ids.card(click.value))


async def lift(call: Call, click: Click) -> None:
    card = ids.card(click.word(1))
    snapshot = await call.act(click.table_id, game.consider_card, click.position(0), card)
    await call.show_panel(snapshot, Extras(chosen=card))


async def scores(call: Call, click: Click) -> None:
    wins = await call.club.wins(call.person.id, call.interaction.guild_id)
    await _toggle(call, click, Aside("scores", click.number(0) if click.arguments else None, wins))


async def cards(call: Call, click: Click) -> None:
    await _toggle(call, click, Aside("cards"))


async def sheet(call: Call, click: Click) -> None:
    page = click.number(0) if click.arguments else None
    await show_scores(call, await call.look(click.table_id), page)


async def page(call: Call, click: Click) -> None:
    wanted: Page | None = next((name for name in get_args(Page) if name == click.word(0)), None)
    if wanted == "settings":
        call.preferences = await call.club.stored_preferences(call.person.id)
    await call.show_panel(await call.look(click.table_id), Extras(page=wanted))


async def _toggle(call: Call, click: Click, aside: Aside) -> None:
    """A second press of the same button puts it away."""
    snapshot = await call.look(click.table_id)
    panel = call.courier.use(snapshot, call.person.id).panel
    showing = panel and panel.extras.aside
    put_away = showing and showing.topic == aside.topic and not click.arguments
    await call.show_panel(snapshot, Extras(aside=None if put_away else aside))


ROUTES: Final = {
    "hand": Route(hand),
    "refresh": Route(refresh),
    "pick": Route(pick),
    "pass": Route(send_pass),
    "play": Route(play),
    "lift": Route(lift),
    "confirm": Route(confirm),
    "choose": Route(choose),
    "scores": Route(scores),
    "cards": Route(cards),
    "page": Route(page),
    "sheet": Route(sheet, on_panel=False),
}
