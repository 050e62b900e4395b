"""`/hearts review`, the `Review` button, and moving about in a review."""

from __future__ import annotations

from collections import OrderedDict
from functools import partial
from typing import Final

from bot import coach
from bot.chat import ids
from bot.chat.components import MOST_OPTIONS
from bot.chat.context import Call, Route
from bot.chat.ids import Click
from bot.chat.views import review as views
from bot.engine import Round
from bot.play.work import Desk
from bot.tables import Refusal, Status

_DESK: Final = Desk("reviews", places=6)
_MOST_KEPT: Final = 256
_MOST_GAMES: Final = 1_000_000

# Every step of a review shows its verdict, which depends on nothing but this key.
_verdicts: Final[OrderedDict[tuple[Round, int, frozenset[int]], coach.Review]] = OrderedDict()


async def latest(call: Call) -> None:
    found = await call.club.past_tables(call.person.id, limit=1)
    if not found:
        raise Refusal(
            "You have no round to review yet. `/hearts start` opens a table. "
            "A daily deal's review opens at midnight, UTC."
        )
    await call.reply.private(views.summary(await _study(call, found[0].id)))


async def review(call: Call, click: Click) -> None:
    """A new message, since the button is on a panel or on the public table."""
    number = click.number(0)
    if call.is_private:
        snapshot = await call.look(click.table_id)
        if snapshot.table.status is Status.PLAYING:
            await call.show_panel(snapshot)  # which renews its token
    await call.reply.private(views.summary(await _study(call, click.table_id, number)))


async def summary(call: Call, click: Click) -> None:
    number = click.number(0) if click.arguments else ids.number(click.value)
    await call.show(views.summary(await _study(call, click.table_id, number)))


async def step(call: Call, click: Click) -> None:
    trick = ids.number(click.value) if click.values else click.number(1)
    await call.show(views.step(await _study(call, click.table_id, click.number(0)), trick))


async def games(call: Call, click: Click) -> None:
    if click.values:
        await call.show(views.summary(await _study(call, ids.number(click.value))))
        return
    offset = min(click.number(0), _MOST_GAMES)
    found = await call.club.past_tables(call.person.id, MOST_OPTIONS + 1, offset)
    await call.show(views.games(found, offset))


async def _study(call: Call, table_id: int, number: int | None = None) -> views.Study:
    """The nearest round to `number` that the caller may see, or else their last."""
    user_id = call.person.id
    table = (await call.tables.get(table_id)).table
    rounds = call.club.reviewable(table, user_id)
    number = rounds[-1] if number is None else min(max(number, rounds[0]), rounds[-1])
    finished = await call.tables.finished_round(table_id, number)
    seat = next(human.seat or 0 for human in table.humans if human.user_id == user_id)
    key = finished.round, seat, finished.chosen[seat]
    verdict: coach.Review | views.Opinions | None = _verdicts.pop(key, None)
    if verdict is None:
        verdict = await _DESK.run(user_id, partial(_judge, *key))
    if isinstance(verdict, coach.Review):  # Second opinions are not kept: the search may yet come.
        _verdicts[key] = verdict
    if len(_verdicts) > _MOST_KEPT:
        _verdicts.popitem(last=False)
    return views.Study(table, rounds, *key, verdict, call.reader, call.preferences)


def _judge(round: Round, seat: int, chosen: frozenset[int]) -> coach.Review | views.Opinions:
    judge = coach.review if coach.can_search() else coach.second_opinions
    return judge(round, seat, chosen)


ROUTES: Final = {
    "review": Route(review, on_panel=False),
    "summary": Route(summary, on_panel=False),
    "step": Route(step, on_panel=False),
    "games": Route(games, on_panel=False),
}
