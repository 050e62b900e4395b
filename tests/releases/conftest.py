import pytest

from tests.releases import rows
from tests.releases.saved_release import RELEASES, recorded, start_on


@pytest.fixture(params=RELEASES)
def release(request):
    return request.param


@pytest.fixture
async def server(release, sqlite_url):
    """Today's bot, which has just upgraded the release's database."""
    await rows.load(sqlite_url, recorded(release, "rows"))
    async with start_on(sqlite_url, release) as server:
        yield server
