"""When a hint may be had, and when it costs the chance of a better rating."""

from __future__ import annotations

from functools import partial
from typing import NamedTuple

from bot import coach
from bot.engine import Card
from bot.play.work import WorkQueue
from bot.tables import Person, Snapshot, Tables, game, not_seated
from bot.tables.state import Actor, Table

Position = tuple[int, int]


class HintAnswer(NamedTuple):
    """With neither of the last two, the person has first to accept the cost."""

    snapshot: Snapshot
    only_card: Card | None = None
    advice: coach.Advice | None = None


class Hints:
    def __init__(self, tables: Tables, queue: WorkQueue) -> None:
        self._tables, self._queue = tables, queue

    async def ask(
        self, table_id: int, person: Person, position: Position, *, accepts_cost: bool
    ) -> HintAnswer:
        snapshot = await self._tables.act(table_id, person, _may_take_hint, position)
        player = snapshot.player(person.id)
        if player is None or (view := player.cards) is None:
            raise not_seated(snapshot.table, person.id)
        if len(view.legal_cards) == 1:  # The panel already says as much, so it costs nothing.
            return HintAnswer(snapshot, only_card=view.legal_cards[0])
        if player.me.first_round == 1 and not player.me.hinted and not accepts_cost:
            return HintAnswer(snapshot)
        advice = await self._queue.run(person.id, partial(coach.advise, view))
        # It is noted only now, so that a hint which fails or comes too late costs nothing.
        snapshot = await self._tables.act(table_id, person, _take_hint, position, view.is_passing)
        return HintAnswer(snapshot, advice=advice)


def _may_take_hint(table: Table, actor: Actor, position: Position) -> Table:
    game.take_hint(table, actor, position)
    return table


def _take_hint(table: Table, actor: Actor, position: Position, passing: bool) -> Table:
    # The pass and the opening lead share a position, and no position is (0, 0) once dealt.
    still_due = table.round is not None and table.round.is_passing == passing
    return game.take_hint(table, actor, position if still_due else (0, 0))
