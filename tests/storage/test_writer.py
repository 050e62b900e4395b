import asyncio

import pytest
from sqlalchemy import event, insert, select, text

from bot.storage import writer
from bot.storage.database import Database
from bot.storage.memos import Memos
from bot.storage.models import MemoRow
from bot.storage.store import ReadFailed, Store
from bot.storage.writer import CommitFailed, Conflict, Write

INSERT = insert(MemoRow)


@pytest.fixture
async def store(database_url):
    store = Store(await Database.open(database_url))
    yield store
    await store.close()


def memo(key):
    return Write(1, INSERT, {"key": key, "value": "secret"})


def count(store, name):
    calls = []
    event.listen(store.database.engine.sync_engine, name, lambda *_: calls.append(name))
    return calls


async def keys(store):
    return sorted(row["key"] for row in await store.read(select(MemoRow.key)))


async def outcomes(*commits):
    return [type(each) for each in await asyncio.gather(*commits, return_exceptions=True)]


async def test_waiting_changes_share_one_commit_and_one_statement(store):
    commits, statements = count(store, "commit"), count(store, "before_cursor_execute")
    await asyncio.gather(*(store.writer.commit([memo(str(number))]) for number in range(50)))
    assert (len(commits), len(statements), len(await keys(store))) == (1, 1, 50)


async def test_statements_run_in_their_order_and_work_runs_last(store):
    seen = []

    async def work(connection):
        seen.extend(await connection.scalars(select(MemoRow.value)))

    shout = Write(2, text("UPDATE memos SET value = upper(value) WHERE key = :key"), {"key": "a"})
    await asyncio.gather(store.writer.commit([shout], work), store.writer.commit([memo("a")]))
    assert seen == ["SECRET"]


async def test_a_failed_batch_is_retried_change_by_change(store, caplog):
    async def broken(connection):
        await connection.execute(text("SELECT * FROM nowhere"))

    commit = store.writer.commit
    assert await outcomes(
        commit([memo("a")]),
        commit([memo("b"), memo("a")]),
        commit([memo("c")], broken),
        commit([memo("d")]),
    ) == [type(None), Conflict, CommitFailed, type(None)]
    assert await keys(store) == ["a", "d"]
    assert "nowhere" in caplog.text
    assert "secret" not in caplog.text


async def test_a_stuck_database_is_not_waited_for_once_for_each_change(store, monkeypatch):
    monkeypatch.setattr(writer, "PATIENCE", 0)
    attempts = []

    async def locked(connection):
        attempts.append(connection)
        raise TimeoutError

    failures = await outcomes(*(store.writer.commit((), locked) for _ in range(20)))
    assert (failures, len(attempts)) == ([CommitFailed] * 20, 2)
    await store.writer.commit([memo("a")])
    assert await keys(store) == ["a"]


async def test_a_caller_who_gives_up_disturbs_nobody_and_flush_waits_for_all(store):
    gone, other = (asyncio.create_task(store.writer.commit([memo(key)])) for key in "ab")
    await asyncio.sleep(0)
    gone.cancel()
    await store.writer.flush()
    assert await keys(store) == ["a", "b"]
    await other


async def test_a_read_that_fails_names_the_cause(store):
    with pytest.raises(ReadFailed, match="nowhere"):
        await store.read(text("SELECT * FROM nowhere"))


async def test_a_memo_is_kept_and_replaced(store):
    memos = Memos(store)
    assert await memos.get("commands") is None
    for value in ("first", "second"):
        await memos.set("commands", value)
        assert await memos.get("commands") == value
