import pytest
from sqlalchemy import event, text

from bot.metrics import Metrics
from bot.storage import health
from bot.storage.database import Database
from bot.storage.health import StorageHealth
from bot.storage.memos import Memos
from bot.storage.store import Store
from bot.storage.writer import CommitFailed


async def test_a_full_disk_is_unhealthy_until_there_is_room(sqlite_url, monkeypatch):
    monkeypatch.setattr(health, "DOUBT", 0)
    metrics = Metrics()
    store = Store(await Database.open(sqlite_url), metrics.commits_failed.inc)
    engine, storage = store.database.engine.sync_engine, StorageHealth(store)
    most_pages = 1  # which SQLite raises to what the file has

    @event.listens_for(engine, "checkout")
    def limit(connection, *_):
        connection.cursor().execute(f"PRAGMA max_page_count={most_pages}")

    assert await storage.can_save()
    with pytest.raises(CommitFailed, match="full"):
        await Memos(store).set("large", "x" * 100_000)
    assert metrics.registry.get_sample_value("hearts_commits_failed_total") == 1
    await Memos(store).set("small", "x")
    assert not await storage.can_save()
    most_pages = 10_000
    assert await storage.can_save()
    assert await store.read(text("SELECT key FROM memos")) == [{"key": "small"}]
    await store.close()


async def test_a_failed_commit_is_unhealthy_until_one_succeeds(store):
    storage = StorageHealth(store)
    with pytest.raises(CommitFailed):
        await store.writer.commit((), lambda each: each.execute(text("SELECT * FROM nowhere")))
    assert not await storage.can_save()
    await Memos(store).set("a", "b")
    assert await storage.can_save()
