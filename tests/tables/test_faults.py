"""A failing database, a damaged table, a bad computer or a bad watcher costs nobody a game."""

import asyncio
import json
import threading
from contextlib import contextmanager
from dataclasses import asdict
from types import SimpleNamespace

import pytest
from sqlalchemy import event, text
from sqlalchemy.ext.asyncio import AsyncConnection

from bot import ai
from bot.engine import Card
from bot.storage.writer import Writer
from bot.tables import (
    AlreadySeated,
    Reason,
    Refusal,
    Unavailable,
    schedule,
    seats,
    thinking,
)
from bot.tables.keeper import RETRY_AFTER
from tests.tables.refusing import refused
from tests.tables.room import ANN, BOB, CY, HERE, MINUTE, channel


@contextmanager
def failing(room, *beginnings):
    """The database fails every statement that begins in one of these ways."""

    def fail(connection, cursor, statement, *_):
        if statement.startswith(beginnings):
            raise OSError("No space left on device")

    engine = room.store.database.engine.sync_engine
    event.listen(engine, "before_cursor_execute", fail)
    try:
        yield
    finally:
        event.remove(engine, "before_cursor_execute", fail)


@contextmanager
def answers_lost():
    """Every commit lands, and then reports a failure."""
    transact = Writer._transact

    async def land_and_fail(writer, batch):
        await transact(writer, batch)
        raise OSError("Connection reset")

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Writer, "_transact", land_and_fail)
        yield


async def test_a_failed_commit_tells_the_player_and_changes_nothing(room, errors):
    await room.deal(ANN)
    before, news = await room.truth(), len(room.onlooker.news)
    with failing(room, "INSERT INTO moves"), refused(Reason.NOT_SAVED):
        await room.move(ANN)
    assert await room.truth() == await room.stored() == before
    assert len(room.onlooker.news) == news
    assert "No space left" in errors.text
    assert not (await room.move(ANN)).round.is_passing


async def test_a_table_that_could_not_be_opened_leaves_nothing_behind(room, errors):
    with failing(room, "INSERT INTO participants"), refused(Reason.NOT_SAVED):
        await room.lobby(ANN)
    await room.wait(RETRY_AFTER)
    assert (room.keeper._slots, room.onlooker.news) == ({}, [])
    assert (await room.lobby(ANN)).status == "lobby"


async def test_the_last_move_and_the_result_commit_together(room, moons_for, errors):
    moons_for(0)
    await room.deal(ANN, passing="none", target=25)
    await room.play(lambda table: table.position == (1, 44))
    with failing(room, "INSERT INTO memos"), pytest.raises(Refusal):
        await room.move(ANN)
    assert (await room.stored()).position == (1, 44)
    with answers_lost():
        await room.move(ANN)
    assert await room.results() == {"Ann": "won"}


async def test_commits_that_land_though_they_report_failure_count_once(room, errors):
    with answers_lost():
        ids = [(await room.deal(ANN, BOB, place=channel(number))).id for number in range(3)]
        await asyncio.gather(*(room.tables.act(each, BOB, seats.leave) for each in ids))
    for room.id in ids:
        stored = await room.stored()
        assert (stored.version, stored) == (3, await room.truth())
        assert room.onlooker.latest[room.id].table.version == 3


async def test_a_commit_that_landed_unconfirmed_is_shown_once_the_database_is_back(room, errors):
    await room.deal(ANN, BOB)
    with answers_lost(), failing(room, "SELECT"):
        with refused(Reason.NOT_SAVED):
            await room.move(ANN)
        await room.wait(3 * RETRY_AFTER)
        with refused(Reason.DATABASE_DOWN, Unavailable):
            await room.act(BOB, seats.look)
    await room.wait(RETRY_AFTER)
    assert "interrupted" in room.onlooker.news
    assert room.onlooker.latest[room.id].table.round.to_pass == (1,)


async def test_a_click_that_is_cancelled_in_mid_commit_leaves_memory_true(room, monkeypatch):
    await room.deal(ANN, BOB)
    begun, transact = asyncio.Event(), Writer._transact

    async def slowly(writer, batch):
        begun.set()
        await asyncio.sleep(0.05)
        await transact(writer, batch)

    monkeypatch.setattr(Writer, "_transact", slowly)
    click = asyncio.create_task(room.move(ANN))
    await begun.wait()
    click.cancel()
    assert (await room.act(BOB, seats.look)).round.to_pass == (1,)


async def test_computers_play_on_when_the_database_recovers(room, moons_for, errors):
    moons_for(1)
    await room.restart(pace=1)
    await room.deal(ANN, passing="none")
    with failing(room, "UPDATE"):
        await room.wait(MINUTE)
    assert (await room.view()).position == (1, 0)
    await room.wait(RETRY_AFTER + 2)
    assert await room.awaited() == ["Ann"]


async def test_nobody_runs_out_of_time_because_the_database_was_down(room, errors):
    await room.deal(ANN, BOB)
    with failing(room, ""):
        await room.wait(2 * MINUTE)
    await room.wait(RETRY_AFTER)
    table = await room.view()
    assert (table.round.to_pass, table.human(ANN.id).timeouts) == ((0, 1), 0)
    assert table.deadline >= room.clock.now() + 90 - RETRY_AFTER


async def test_forgetting_says_so_when_it_could_not_be_done(room):
    await room.deal(ANN)
    await room.wait(20 * MINUTE)
    with failing(room, "SELECT rounds"), refused(Reason.DATABASE_DOWN, Unavailable):
        await room.tables.forget(ANN.id)


async def test_a_commit_in_the_middle_of_a_read_does_not_make_a_table_look_damaged(
    room, moons_for, monkeypatch
):
    moons_for(0)
    await room.deal(ANN, passing="none")
    await room.play(lambda table: table.position == (1, 44))
    before, execute = await room.truth(), AsyncConnection.execute

    async def finish_the_round_meanwhile(connection, statement):
        result = await execute(connection, statement)
        if str(statement).startswith("SELECT rounds"):
            monkeypatch.setattr(AsyncConnection, "execute", execute)
            await room.move(ANN)
        return result

    monkeypatch.setattr(AsyncConnection, "execute", finish_the_round_meanwhile)
    assert await room.stored() == before
    assert (await room.stored()).position == (2, 0)


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE moves SET cards = 'XX' WHERE table_id = {}",
        "UPDATE moves SET seat = 3 WHERE table_id = {}",
        "DELETE FROM rounds WHERE table_id = {}",
        "UPDATE participants SET seat = 9 WHERE table_id = {}",
        "UPDATE tables SET options = '[]' WHERE id = {}",
    ],
)
async def test_a_damaged_table_is_set_aside_and_stops_no_other(room, errors, damage):
    damaged = await room.deal(ANN)
    await room.deal(BOB, CY)
    await room.sql(damage.format(damaged.id))
    await room.restart()
    with refused(Reason.DAMAGED, Unavailable):
        await room.tables.act(damaged.id, ANN, seats.look)
    assert errors.text.count("is damaged") == 1
    assert [each.table.id for each in await room.tables.in_channel(HERE.channel_id)] == [room.id]
    assert list(room.keeper._slots) == [room.id]
    assert (await room.move(BOB)).round.to_pass == (1,)
    assert (await room.deal(ANN)).status == "playing"


async def stored_rows(room):
    names = "tables", "participants", "rounds", "moves"
    return await room.store.read_all(*(text(f"SELECT * FROM {name}") for name in names))


async def store_rules(room, table, **unknown):
    options = asdict(table.options)
    options["rules"] |= unknown
    await room.sql(f"UPDATE tables SET options = '{json.dumps(options)}' WHERE id = {table.id}")


async def test_a_table_from_a_newer_release_is_left_untouched_and_loses_no_move(room, errors):
    table = await room.deal(ANN, BOB)
    await store_rules(room, table, jokers=2)
    before = await stored_rows(room)
    await room.restart()
    with refused(Reason.DAMAGED, Unavailable):
        await room.act(ANN, seats.look)
    await room.wait(10 * MINUTE)
    assert await stored_rows(room) == before
    await store_rules(room, table)
    await room.restart()
    assert await room.awaited() == ["Ann", "Bob"]
    assert (await room.move(ANN)).round.to_pass == (1,)


async def test_a_table_that_was_set_aside_is_put_back_when_it_loads_again(room, errors):
    table = await room.deal(ANN, BOB, CY)
    await store_rules(room, table, jokers=2)
    await room.restart()
    await room.lobby(ANN)
    await room.tables.forget(CY.id)
    await store_rules(room, table)
    await room.restart()
    room.id = table.id
    assert await room.awaited() == ["Ann", "Bob"]
    assert (await room.act(ANN._replace(name="Annie"), seats.look)).status == "playing"
    assert await room.stored() == await room.truth()
    with pytest.raises(AlreadySeated):
        await room.lobby(BOB)


async def test_a_watcher_that_raises_stops_neither_the_game_nor_other_watchers(room, errors):
    room.keeper.watchers.insert(0, SimpleNamespace(changed=lambda snapshot: 1 / 0))
    await room.deal(ANN)
    assert room.onlooker.news == ["changed"] * 2
    assert "ZeroDivisionError" in errors.text


def stand_in(monkeypatch, choose, slow):
    """Let `choose(view)` decide for `easy`, which if `slow` thinks off the event loop."""
    real = ai.computer
    player = SimpleNamespace(choose_pass=choose, choose_card=choose)
    monkeypatch.setattr(
        ai, "computer", lambda level, *a, **k: player if level == "easy" else real(level, *a, **k)
    )
    if slow:
        monkeypatch.setattr(schedule, "QUICK_LEVELS", ("normal",))


def cheat(view):
    return view.unseen[:3] if view.is_passing else view.unseen[0]


@pytest.mark.parametrize("slow", [False, True], ids=["quick", "slow"])
@pytest.mark.parametrize("choose", [lambda view: 1 / 0, cheat], ids=["raises", "cheats"])
async def test_a_bad_computer_is_replaced_for_each_move(room, monkeypatch, errors, choose, slow):
    stand_in(monkeypatch, choose, slow=slow)
    await room.deal(ANN, level="easy")
    assert len((await room.play(lambda table: table.position[1] >= 12)).round.tricks) == 3
    assert "The easy computer failed" in errors.text


async def test_a_computer_that_overruns_is_replaced_by_normal(room, monkeypatch, caplog):
    released = threading.Event()
    stand_in(monkeypatch, lambda view: released.wait(30), slow=True)
    monkeypatch.setattr(thinking, "OVERRUN", 0.01)
    await room.deal(ANN, BOB, CY, level="easy")
    normal = ai.computer("normal").choose_pass((await room.truth()).round.view(3))
    await room.wait(0)
    released.set()
    assert set((await room.truth()).round.passes[3]) == set(normal)
    assert "overran" in caplog.text


async def test_no_click_waits_for_a_computer_and_its_overtaken_choice_is_dropped(
    room, moons_for, monkeypatch
):
    asked, released = threading.Event(), threading.Event()

    def ponder(view):
        asked.set()
        released.wait(30)
        return Card.parse("AD")

    moons_for(0)
    stand_in(monkeypatch, ponder, slow=True)
    monkeypatch.setattr(thinking, "OVERRUN", 30)
    await room.deal(ANN, BOB, passing="none", level="easy")
    await room.act(BOB, seats.leave)
    await room.move(ANN)
    time_passing = asyncio.create_task(room.wait(0))
    await asyncio.to_thread(asked.wait, 30)
    await room.join(BOB)
    released.set()
    await time_passing
    assert ((await room.view()).position, await room.awaited()) == ((1, 1), ["Bob"])
