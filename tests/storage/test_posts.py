import json
from collections import defaultdict

import pytest

from bot.storage.database import Database
from bot.storage.posts import Posts
from bot.storage.store import Store
from tests.releases import rows
from tests.storage.saved_games import FOLDER


@pytest.mark.parametrize(
    ("stored", "moved"),
    [
        ({"table": [2**62, "12.5"], "7": [3, ""]}, {"table": (2**62, "12.5"), "7": (3, "")}),
        (["damaged"], {}),
    ],
)
async def test_an_upgrade_moves_the_posts_that_can_be_read(database_url, stored, moved):
    saved = json.loads((FOLDER / "0003.json").read_text())
    columns, table, _ = saved["tables"]
    table[columns.index("posts")] = stored
    await rows.load(database_url, defaultdict(lambda: [[]], saved, revision="0003"))
    store = Store(await Database.open(database_url))
    try:
        assert await Posts(store).of_table(table[columns.index("id")]) == moved
    finally:
        await store.close()
