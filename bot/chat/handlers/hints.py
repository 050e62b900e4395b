"""The panel's `Hint` button."""

from __future__ import annotations

from functools import partial
from typing import Final

from bot import coach
from bot.chat import ids
from bot.chat.components import Style, button
from bot.chat.context import Call, Route
from bot.chat.ids import Click
from bot.chat.views.panel import Extras
from bot.engine import SeatView
from bot.play.work import Desk
from bot.tables import game, not_seated
from bot.tables.state import Actor, Table

_DESK: Final = Desk("hints", places=20)
_WARNING: Final = "If you take a hint, this game can lower your rating but not raise it."


async def hint(call: Call, click: Click) -> None:
    table_id, position = click.table_id, click.position(0)
    snapshot = await call.act(table_id, _may_take_hint, position)
    player = snapshot.player(call.person.id)
    if player is None or (view := player.cards) is None:
        raise not_seated(snapshot.table, call.person.id)
    if len(view.legal_cards) == 1:
        # The panel already says as much, so it forfeits nothing.
        notice = f"You have no choice here: play {call.reader.cards(view.legal_cards)}."
        await call.show_panel(snapshot, Extras(notice))
        return
    has_a_stake = player.me.first_round == 1 and not player.me.hinted
    if has_a_stake and click.arguments[1:] != ("sure",):
        sure = button("Take a hint", ids.make("hint", table_id, position, "sure"), Style.PRIMARY)
        await call.show_panel(snapshot, Extras(_WARNING, sure))
        return

    cards, reason = await _DESK.run(call.person.id, partial(_best_hint_now, view))
    # It is noted only now, so that a hint which fails or comes too late costs nothing.
    snapshot = await call.act(table_id, _take_hint, position, view.is_passing)
    deed, offer = "play", None
    if view.is_passing:
        adopt = ids.make("adopt", table_id, position, ".".join(map(str, cards)))
        deed, offer = "pass", button("Pick these", adopt)
    notice = f"**Hint:** {deed} {call.reader.cards(cards)}. {reason}"
    await call.show_panel(snapshot, Extras(notice, offer))


async def adopt(call: Call, click: Click) -> None:
    """Pick the hinted pass, which `Pass` then sends."""
    cards = [*map(ids.card, click.word(1).split("."))]
    await call.show_panel(await call.act(click.table_id, game.pick, click.position(0), cards))


def _best_hint_now(view: SeatView) -> coach.Hint:
    return coach.hint(view) if coach.can_search() else coach.quick_hint(view)


def _may_take_hint(table: Table, actor: Actor, position: ids.Position) -> Table:
    game.take_hint(table, actor, position)
    return table


def _take_hint(table: Table, actor: Actor, position: ids.Position, passing: bool) -> Table:
    # The pass and the opening lead share a position, and no position is (0, 0) once dealt.
    still_due = table.round is not None and table.round.is_passing == passing
    return game.take_hint(table, actor, position if still_due else (0, 0))


ROUTES: Final = {"hint": Route(hint), "adopt": Route(adopt)}
