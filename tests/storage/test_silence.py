"""PostgreSQL's connections go silent, as after a failover or when a router forgets them."""

import asyncio

import pytest
from sqlalchemy import text

from bot.storage.database import Database
from bot.storage.memos import Memos
from bot.storage.store import ReadFailed, Store
from bot.storage.writer import CommitFailed
from bot.tables import Reason
from bot.tables.keeper import RETRY_AFTER
from tests.tables.refusing import refused
from tests.tables.room import ANN, BOB, HandClock, Room

pytestmark = pytest.mark.postgres


@pytest.fixture
async def store(network, monkeypatch):
    store = Store(await Database.open(network.url))
    monkeypatch.setattr("bot.storage.postgres.PING_WAIT", 0.1)
    monkeypatch.setattr("bot.storage.connections.SILENCE", 0.6)
    yield store
    await store.close()


async def test_reads_and_commits_move_to_new_connections(store, network, caplog):
    memos = Memos(store)
    await asyncio.gather(*(memos.get("a") for _ in range(3)))
    network.go_silent()
    await memos.set("a", "saved")
    assert await asyncio.gather(*(memos.get("a") for _ in range(3))) == ["saved"] * 3
    assert caplog.text.count("gone silent") == 1


async def test_a_transaction_that_goes_silent_fails_and_frees_its_rows(store, network):
    memos = Memos(store)
    await memos.set("a", "first")
    network.last_words = b"never committed"
    with pytest.raises(CommitFailed, match="no answer"):
        await memos.set("a", "never committed")
    assert await memos.get("a") == "first"
    await memos.set("a", "second")
    assert await memos.get("a") == "second"


async def test_reads_are_refused_while_nothing_answers(store, network, monkeypatch):
    network.is_down = True
    network.go_silent()
    monkeypatch.setattr("bot.storage.store.READ_WAIT", 0.2)
    with pytest.raises(ReadFailed, match="in time"):
        await store.read(text("SELECT 1"))
    monkeypatch.setattr("bot.storage.store.READ_WAIT", 3600)
    monkeypatch.setattr("bot.storage.store.HURRIED_WAIT", 0.01)
    with pytest.raises(ReadFailed, match="in time"):
        await store.read(text("SELECT 1"))


async def test_closing_waits_for_no_silent_connection(store, network):
    network.go_silent()
    pool = store.database.engine.pool
    assert pool.checkedin() > 0
    async with asyncio.timeout(10):
        await store.close()
    assert pool.checkedin() == 0


async def test_a_wait_for_a_job_ends_if_its_connection_goes_silent(store, network, monkeypatch):
    monkeypatch.setattr("bot.storage.locks.ANSWER_WAIT", 0.2)
    network.last_words = b"pg_try_advisory"
    with pytest.raises(ReadFailed):
        await store.database.exclusive("sync").__aenter__()


async def test_a_move_whose_answer_is_lost_counts_once_and_costs_no_time(
    store, network, monkeypatch
):
    room = Room(store, HandClock())
    await room.start()
    await room.deal(ANN, BOB, clock=30)
    await store.writer.flush()
    before = await room.stored()
    network.last_words = b"COMMIT"
    with monkeypatch.context() as patch:
        patch.setattr("bot.storage.writer.COMMIT_WAIT", 0.3)
        with refused(Reason.NOT_SAVED):
            await room.move(ANN)
    await room.wait(60)
    await store.writer._task
    await room.wait(RETRY_AFTER)
    assert (await room.stored()).round.to_pass == (1,)
    assert before.round.to_pass == (0, 1)
    await room.keeper.close()
