"""A server's boards. They are read from running counts, so their cost ignores its history."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Subquery, func, literal, select

from bot.storage.club.models import BoardRow, DailyListingRow, DailyTryRow
from bot.storage.store import Row, Store


class StoredPage(NamedTuple):
    """Rows have `user_id`, `name`, `games` and `merit`, of which the highest leads."""

    size: int
    """Of the whole board."""
    offset: int
    rows: Sequence[Row]
    first_place: int
    """Of the first row, which may tie with the page before."""
    reader: Row | None
    reader_place: int


def leaderboard(guild_id: int, measure: str, period: str, first_day: int) -> Subquery:
    merit = BoardRow.__table__.columns[measure]
    # Of equals, the better-founded rating comes first, and the count that took fewer games.
    games = BoardRow.rated_games if measure == "rating" else BoardRow.games
    tiebreak = -games if measure == "rating" else games
    figures = merit.label("merit"), games.label("games"), tiebreak.label("tiebreak")
    query = select(BoardRow.user_id, BoardRow.name, *figures).where(merit > 0)
    return query.filter_by(guild_id=guild_id, period=period, first_day=first_day).subquery()


def daily_board(guild_id: int, day: int, day_ends: float) -> Subquery:
    listing, attempt = DailyListingRow, DailyTryRow
    return (
        select(
            listing.user_id,
            listing.name,
            (-attempt.score).label("merit"),
            literal(1).label("games"),
            attempt.ended_at.label("tiebreak"),
        )
        .join(attempt, (attempt.user_id == listing.user_id) & (attempt.day == listing.day))
        .where(listing.guild_id == guild_id, listing.day == day)
        .where(attempt.score.is_not(None), attempt.ended_at < day_ends)
        .subquery()
    )


async def read_page(store: Store, board: Subquery, reader: int, page: int, rows: int) -> StoredPage:
    """A page that is past the end gives the last one."""
    own = select(board).where(board.c.user_id == reader)
    mine = next(iter(await store.read(own)), None)
    ahead = func.count().filter(board.c.merit > (mine["merit"] if mine else 0))
    (counts,) = await store.read(select(func.count().label("size"), ahead.label("ahead")))
    offset = rows * max(0, min(page, (counts["size"] - 1) // rows))
    in_order = select(board).order_by(board.c.merit.desc(), board.c.tiebreak, board.c.user_id)
    found = await store.read(in_order.offset(offset).limit(rows))
    above = 0
    if offset and found:
        query = select(func.count().label("above")).where(board.c.merit > found[0]["merit"])
        above = (await store.read(query))[0]["above"]
    return StoredPage(counts["size"], offset, found, above + 1, mine, counts["ahead"] + 1)
