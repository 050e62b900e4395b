import pytest

from bot.storage.database import Database
from bot.storage.store import Store
from tests.storage.network import Network


@pytest.fixture
async def store(database_url):
    store = Store(await Database.open(database_url))
    yield store
    await store.close()


@pytest.fixture
async def network(postgres_url):
    async with Network(postgres_url) as network:
        yield network
