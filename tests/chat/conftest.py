import pytest

from tests.chat.kit import open_room


@pytest.fixture
async def room(sqlite_url):
    async with open_room(sqlite_url) as room:
        yield room
