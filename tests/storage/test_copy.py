"""Copying, on a toy schema with the column types that two databases disagree about."""

import asyncio
from datetime import UTC, datetime

import pytest
import sqlalchemy as sa

from bot.storage import copy
from bot.storage.copy import copy_database
from bot.storage.database import Database, borrowed_engine
from bot.storage.errors import StorageError

TOY = sa.MetaData()
GAMES = sa.Table(
    "toy_games",
    TOY,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("host", sa.BigInteger),
    sa.Column("name", sa.Text),
    sa.Column("rules", sa.JSON),
    sa.Column("rating", sa.Double),
    sa.Column("began", sa.DateTime(timezone=True)),
    sqlite_autoincrement=True,
)
GAME = {
    "host": 2**63 - 1,
    "name": "Zoë ♥ 'مرحبا'",
    "rules": {"target": 50, "jack": True},
    "rating": 0.1 + 0.2,
    "began": datetime(2026, 1, 2, 3, 4, 5, 6, UTC),
}


async def execute(url, statement, rows=None):
    async with borrowed_engine(url) as engine, engine.begin() as connection:
        result = await connection.execute(statement, rows)
        return result.all() if result.returns_rows else None


async def create(url):
    database = await Database.open(url)
    async with database.engine.begin() as connection:
        await connection.run_sync(TOY.create_all)
    await database.close()
    return url


def quietly(*_):
    pass


@pytest.fixture
async def source(database_url, monkeypatch):
    """Games 1 to 5, after a sixth was deleted."""
    monkeypatch.setattr(copy, "METADATA", TOY)
    monkeypatch.setattr(copy, "_BATCH", 2)
    await execute(await create(database_url), GAMES.insert(), [GAME] * 6)
    await execute(database_url, GAMES.delete().where(GAMES.c.id == 6))
    return database_url


@pytest.fixture
async def target(tmp_path):
    return await create(f"sqlite+aiosqlite:///{tmp_path}/target.db")


async def test_every_row_arrives_and_no_id_is_used_twice(source, target):
    steps = []
    assert await copy_database(source, target, lambda *step: steps.append(step)) == 5
    assert steps[:3] == [("Copying", 2, 5), ("Copying", 4, 5), ("Copying", 5, 5)]
    assert steps[-1] == ("Verifying", 5, 5)
    plain = sa.select(GAMES.c["host", "name", "rules", "rating"])
    assert await execute(target, plain) == [tuple(GAME.values())[:4]] * 5
    assert await execute(target, GAMES.insert().returning(GAMES.c.id)) == [(7,)]


@pytest.mark.postgres
async def test_postgres_goes_on_numbering_after_a_copy_there_and_back(source, target):
    await copy_database(source, target, quietly)
    await execute(source, sa.text("TRUNCATE toy_games RESTART IDENTITY"))
    await copy_database(target, source, quietly)
    assert await execute(source, sa.select(GAMES.c.began).distinct()) == [(GAME["began"],)]
    assert await execute(source, GAMES.insert().returning(GAMES.c.id)) == [(7,)]


async def test_a_move_made_during_the_copy_undoes_it(source, target, monkeypatch):
    copy_rows = copy._copy_rows

    async def copy_then_move(*arguments):
        total = await copy_rows(*arguments)
        await execute(source, GAMES.update().where(GAMES.c.id == 1).values(rating=0.3))
        return total

    monkeypatch.setattr(copy, "_copy_rows", copy_then_move)
    with pytest.raises(StorageError, match="differs from the original"):
        await copy_database(source, target, quietly)
    assert await execute(target, GAMES.select()) == []


async def test_a_database_with_rows_in_it_is_refused_untouched(source, target):
    await execute(target, GAMES.insert(), [GAME])
    with pytest.raises(StorageError, match="not empty"):
        await copy_database(source, target, quietly)
    assert len(await execute(target, GAMES.select())) == 1


async def test_a_missing_source_is_not_created(tmp_path):
    with pytest.raises(StorageError, match="There is no database"):
        await copy_database(f"{tmp_path}/typo.db", f"{tmp_path}/new.db", quietly)
    assert await asyncio.to_thread(lambda: list(tmp_path.iterdir())) == []
