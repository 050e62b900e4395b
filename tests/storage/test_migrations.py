import pytest

from bot.storage import migrate
from bot.storage.database import Database
from bot.storage.schema import METADATA
from tests.storage.saved_games import ANN, hosting, play, restore, summary


async def test_the_models_and_the_migrations_do_not_differ(database_url):
    database = await Database.open(database_url)
    try:
        assert await migrate.differences(database.engine, METADATA) == []
    finally:
        await database.close()


@pytest.mark.parametrize("revision", migrate.revisions())
async def test_a_game_saved_by_each_revision_upgrades_and_plays_on(database_url, revision):
    as_saved = await restore(database_url, revision)
    async with hosting(database_url) as (tables, club):
        (snapshot,) = await tables.of_person(ANN.id)
        assert summary(snapshot) == as_saved
        before = await club.wins(ANN.id)
        assert max((await play(tables, snapshot)).table.totals) >= 50
        assert (await club.wins(ANN.id)).played == before.played + 1
