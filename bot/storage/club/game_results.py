"""Writing a game's results, inside the transaction that ends it."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Final, NamedTuple

from sqlalchemy import Integer, case, cast, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.club.models import BoardRow, RatingRow, ResultRow
from bot.storage.club.sql import insert_into, lock_club, replace_rows
from bot.storage.store import Row
from bot.storage.writer import Work

_COUNTS: Final = ("games", "wins", "moons")
_THEIRS: Final = RatingRow.user_id == BoardRow.user_id

COPY_RATINGS_TO_BOARDS: Final = update(BoardRow).values(
    rating=select(cast(func.round(RatingRow.mu), Integer)).where(_THEIRS).scalar_subquery(),
    rated_games=select(RatingRow.games).where(_THEIRS).scalar_subquery(),
)


class Entries(NamedTuple):
    results: Sequence[Row]
    ratings: Sequence[Row]
    boards: Sequence[Row]
    """Their counts are added to what the boards hold."""


def record_game(user_ids: Collection[int], enter: Callable[[Mapping[int, Row]], Entries]) -> Work:
    """`enter` is given those people's ratings, which nothing else can change until the commit."""

    async def work(connection: AsyncConnection) -> None:
        await lock_club(connection)
        query = select(RatingRow.__table__).where(RatingRow.user_id.in_(user_ids))
        ratings = (await connection.execute(query)).mappings()
        entries = enter({row["user_id"]: dict(row) for row in ratings})
        # The key of `results` refuses a game that is recorded twice, and all of this with it.
        await connection.execute(insert(ResultRow), entries.results)
        if entries.ratings:
            await replace_rows(connection, RatingRow, *entries.ratings)
        if entries.boards:
            await _add_to_boards(connection, entries.boards)
        await connection.execute(COPY_RATINGS_TO_BOARDS.where(BoardRow.user_id.in_(user_ids)))

    return work


async def _add_to_boards(connection: AsyncConnection, rows: Sequence[Row]) -> None:
    statement = insert_into(connection, BoardRow)
    old, new = BoardRow.__table__.columns, statement.excluded
    same_period = old.first_day == new.first_day
    counts = {name: new[name] + case((same_period, old[name]), else_=0) for name in _COUNTS}
    upsert = statement.on_conflict_do_update(
        index_elements=["guild_id", "period", "user_id"],
        set_={"first_day": new.first_day, "name": new.name, **counts},
        where=old.first_day <= new.first_day,
    )
    await connection.execute(upsert, rows)
