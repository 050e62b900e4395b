"""`/hearts review`, the `Review` button, and moving about in a review."""

from __future__ import annotations

from typing import Final

from bot.chat import ids
from bot.chat.components import MOST_OPTIONS
from bot.chat.context import Context, Route
from bot.chat.declined import Declined
from bot.chat.ids import Click
from bot.chat.views import review as views
from bot.tables import Status
from bot.text import mark

_MOST_GAMES: Final = 1_000_000


async def latest(context: Context) -> None:
    found = await context.club.past_tables(context.person.id, limit=1)
    if not found:
        raise Declined(
            mark(
                "You have no round to review yet. `/hearts start` opens a table. "
                "A daily deal's review opens at midnight, UTC."
            )
        )
    await context.reply.private(views.summary(context.reader, await _study(context, found[0].id)))


async def review(context: Context, click: Click) -> None:
    """A new message, since the button is on a panel or on the public table."""
    number = click.number(0)
    if context.private_message:
        snapshot = await context.look(click.table_id)
        if snapshot.table.status is Status.PLAYING:
            await context.show_panel(snapshot)  # which renews its token
    await context.reply.private(
        views.summary(context.reader, await _study(context, click.table_id, number))
    )


async def summary(context: Context, click: Click) -> None:
    number = click.number(0) if click.arguments else ids.number(click.value)
    await context.show(views.summary(context.reader, await _study(context, click.table_id, number)))


async def step(context: Context, click: Click) -> None:
    trick = ids.number(click.value) if click.values else click.number(1)
    await context.show(
        views.step(context.reader, await _study(context, click.table_id, click.number(0)), trick)
    )


async def games(context: Context, click: Click) -> None:
    if click.values:
        await context.show(
            views.summary(context.reader, await _study(context, ids.number(click.value)))
        )
        return
    offset = min(click.number(0), _MOST_GAMES)
    found = await context.club.past_tables(context.person.id, MOST_OPTIONS + 1, offset)
    await context.show(views.games(context.reader, found, offset))


async def _study(context: Context, table_id: int, number: int | None = None) -> views.Study:
    reviewed = await context.play.reviews.of(context.person.id, table_id, number)
    return views.Study(*reviewed, context.preferences)


ROUTES: Final = {
    "review": Route(review, on_panel=False),
    "summary": Route(summary, on_panel=False),
    "step": Route(step, on_panel=False),
    "games": Route(games, on_panel=False),
}
