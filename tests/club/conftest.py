import pytest

from tests.club.house import House


@pytest.fixture
async def house(database_url):
    house = await House.open(database_url)
    yield house
    await house.close()
