import asyncio

import pytest
from sqlalchemy import event, insert, select, text

from bot.storage import connections, writer
from bot.storage.memos import Memos
from bot.storage.models import MemoRow
from bot.storage.store import ReadFailed
from bot.storage.writer import CommitFailed, Conflict, Write

INSERT = insert(MemoRow)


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
    limits = store.database.engine.dialect.name == "postgresql"  # which one statement sets
    assert (len(commits), len(statements) - limits, len(await keys(store))) == (1, 1, 50)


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
    monkeypatch.setattr(writer, "SLOW_FAILURE", 0)
    attempts = []

    async def locked(connection):
        attempts.append(connection)
        raise TimeoutError

    failures = await outcomes(*(store.writer.commit((), locked) for _ in range(20)))
    assert (failures, len(attempts)) == ([CommitFailed] * 20, 2)
    await store.writer.commit([memo("a")])
    assert await keys(store) == ["a"]


async def test_callers_leave_an_overdue_commit_and_learn_when_it_has_ended(store, monkeypatch):
    go_on = asyncio.Event()
    commit = store.writer.commit
    with monkeypatch.context() as patch:
        patch.setattr(writer, "COMMIT_WAIT", 0.02)
        slow = asyncio.create_task(commit([memo("slow")], lambda _: go_on.wait()))
        await asyncio.sleep(0)
        await asyncio.sleep(0)
        assert await outcomes(slow, commit([memo("queued")])) == [CommitFailed] * 2
    assert await outcomes(commit([memo("later")])) == [CommitFailed]
    assert (await store.writer.catch_up(), store.writer.failures) == (False, 3)
    go_on.set()
    await store.writer._task
    assert await store.writer.catch_up()
    assert await keys(store) == ["slow"]


async def test_closing_does_not_wait_for_an_overdue_commit(store, monkeypatch):
    monkeypatch.setattr(writer, "COMMIT_WAIT", 0.05)
    stuck = store.writer.commit([memo("a")], lambda _: asyncio.Event().wait())
    async with asyncio.timeout(10):
        assert await outcomes(stuck, store.close()) == [CommitFailed, type(None)]


async def test_only_the_first_change_waits_for_another_programs_lock(store, monkeypatch):
    monkeypatch.setattr(writer, "SLOW_FAILURE", 0)
    engine, waits = store.database.engine, []
    sqlite = engine.dialect.name == "sqlite"

    async def note_wait(connection):
        ask = "PRAGMA busy_timeout" if sqlite else "SHOW lock_timeout"
        waits.append(str((await connection.exec_driver_sql(ask)).scalar()).removesuffix("ms"))

    async def write(connection):
        await connection.execute(INSERT, memo("a").row)

    monkeypatch.setattr(connections, "LOCK_WAIT", 0.05)
    await engine.dispose()
    async with engine.connect() as other:
        await write(other)
        for _ in range(2):
            with pytest.raises(CommitFailed, match="lock"):
                await store.writer.commit((), note_wait, write)
    await store.writer.commit((), note_wait, write)
    for _ in range(2):  # on each connection of the pool
        await store.writer.commit((), note_wait)
    assert waits == ["50", "1", "1", "50", "50"]


async def test_a_caller_who_gives_up_disturbs_nobody_and_flush_waits_for_all(store):
    gone, other = (asyncio.create_task(store.writer.commit([memo(key)])) for key in "ab")
    await asyncio.sleep(0)
    gone.cancel()
    await store.writer.flush()
    assert await keys(store) == ["a", "b"]
    await other


@pytest.mark.postgres
async def test_a_statement_that_a_pooler_has_lost_names_the_option(store, caplog):
    await store.database.engine.dispose()  # so that both commits use one connection
    await store.writer.commit([memo("a")], lambda each: each.exec_driver_sql("DEALLOCATE ALL"))
    assert await outcomes(store.writer.commit([memo("b")])) == [CommitFailed]
    assert "pgbouncer=true" in caplog.text


async def test_a_read_that_fails_names_the_cause(store):
    with pytest.raises(ReadFailed, match="nowhere"):
        await store.read(text("SELECT * FROM nowhere"))


async def test_a_memo_is_kept_and_replaced(store):
    memos = Memos(store)
    assert await memos.get("commands") is None
    for value in ("first", "second"):
        await memos.set("commands", value)
        assert await memos.get("commands") == value
