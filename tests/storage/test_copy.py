import asyncio

import pytest
import sqlalchemy as sa

from bot.storage import copy, migrate
from bot.storage.club.models import RatingRow
from bot.storage.copy import copy_database
from bot.storage.database import Database, borrowed_engine
from bot.storage.errors import StorageError
from bot.storage.models import MemoRow, ParticipantRow
from bot.storage.schema import METADATA
from tests.storage.saved_games import restore


async def execute(url, statement, rows=None):
    async with borrowed_engine(url) as engine, engine.begin() as connection:
        result = await connection.execute(statement, rows)
        return result.all() if result.returns_rows else None


async def contents(url):
    tables = METADATA.sorted_tables
    return [sorted(map(repr, await execute(url, table.select()))) for table in tables]


def quietly(*_):
    pass


@pytest.fixture
async def source(database_url, monkeypatch):
    """Two games, with values that two databases might store differently."""
    monkeypatch.setattr(copy, "_BATCH", 2)
    await restore(database_url, migrate.revisions()[-1])
    await execute(database_url, sa.update(ParticipantRow).values(name="Zoë ♥ 'مرحبا'"))
    await execute(database_url, sa.update(RatingRow).values(user_id=2**63 - 1, mu=0.1 + 0.2))
    return database_url


@pytest.fixture
async def target(tmp_path):
    url = f"sqlite+aiosqlite:///{tmp_path}/target.db"
    await (await Database.open(url)).close()
    return url


def test_the_database_numbers_no_row_so_a_copy_has_no_counter_to_carry():
    assert all(table.autoincrement_column is None for table in METADATA.sorted_tables)


async def test_every_row_arrives(source, target):
    steps, before = [], await contents(source)
    total = await copy_database(source, target, lambda *step: steps.append(step))
    assert total == sum(map(len, before))
    copied = [done for stage, done, _ in steps if stage == "Copying"]
    assert (copied, copied[-1]) == (sorted(set(copied)), total)
    assert steps[-1] == ("Verifying", total, total)
    assert await contents(target) == before


@pytest.mark.postgres
async def test_postgres_holds_the_same_after_a_copy_there_and_back(source, target):
    before = await contents(source)
    await copy_database(source, target, quietly)
    await execute(source, sa.text(f"TRUNCATE {', '.join(METADATA.tables)}"))
    await copy_database(target, source, quietly)
    assert await contents(source) == before


async def test_a_move_made_during_the_copy_undoes_it(source, target, monkeypatch):
    copy_rows = copy._copy_rows

    async def copy_then_move(*arguments):
        total = await copy_rows(*arguments)
        await execute(source, sa.update(RatingRow).values(mu=0.3))
        return total

    monkeypatch.setattr(copy, "_copy_rows", copy_then_move)
    with pytest.raises(StorageError, match="differs from the original"):
        await copy_database(source, target, quietly)
    assert not any(await contents(target))


async def test_a_database_with_rows_in_it_is_refused_untouched(source, target):
    await execute(target, sa.insert(MemoRow).values(key="a", value="b"))
    with pytest.raises(StorageError, match="not empty"):
        await copy_database(source, target, quietly)
    assert sum(map(len, await contents(target))) == 1


async def test_a_missing_source_is_not_created(tmp_path):
    with pytest.raises(StorageError, match="There is no database"):
        await copy_database(f"{tmp_path}/typo.db", f"{tmp_path}/new.db", quietly)
    assert await asyncio.to_thread(lambda: list(tmp_path.iterdir())) == []
