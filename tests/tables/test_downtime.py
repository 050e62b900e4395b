"""Time in which nobody could play counts against nobody."""

import asyncio

import pytest

from bot.tables import DAY, Shards, SteadyClock
from bot.tables.schedule import OPENING_BEATS
from bot.tables.uptime import HEARTBEAT
from tests.tables.room import ANN, BOB, HERE, HOUR, MINUTE, Room, channel


async def seconds_left(room):
    return (await room.view()).deadline - room.clock.now()


async def test_a_clock_goes_on_from_where_each_restart_stopped_it(room):
    await room.deal(ANN, BOB)
    for left in (70, 50, 30):
        await room.wait(20)
        await room.restart(down_for=HOUR)
        assert await seconds_left(room) == left
    await room.wait(29)
    assert (await room.human(ANN)).timeouts == 0
    await room.wait(1)
    assert (await room.human(ANN)).timeouts == 1


async def test_after_a_crash_the_error_is_under_a_heartbeat_and_favours_the_player(room):
    await room.deal(ANN, BOB)
    await room.wait(70)
    await room.restart(down_for=DAY, crash=True)
    assert 20 <= await seconds_left(room) <= 20 + HEARTBEAT


async def test_no_clock_runs_while_discord_is_out_of_reach(room):
    await room.deal(ANN, BOB)
    await room.wait(20)
    room.keeper.set_reachable(False)
    await room.wait(HOUR)
    await room.restart(reachable=False)
    await room.wait(HOUR)
    table = await room.view()
    assert (table.deadline, table.reminders) == (None, 0)
    room.keeper.set_reachable(True)
    assert await seconds_left(room) == 70
    await room.wait(70)
    assert (await room.human(ANN)).timeouts == 1


@pytest.mark.parametrize(("begin", "life"), [(Room.lobby, 30 * MINUTE), (Room.deal, 30 * DAY)])
async def test_a_table_out_of_memory_expires_only_in_time_that_the_bot_was_up(room, begin, life):
    await begin(room, ANN)
    await room.wait(life - 2 * MINUTE)
    await room.restart(down_for=40 * DAY)
    await room.wait(2 * MINUTE - 1)
    assert (await room.view()).ending is None
    await room.wait(1)
    assert (await room.view()).ending == "expired"


async def test_only_the_time_of_a_servers_own_shard_counts_whatever_the_shard_count(room):
    await room.deal(ANN, BOB, place=channel(0, shard=1), clock=300)
    await room.wait(50)
    await room.restart(shards=Shards(2, (0,)))
    await room.wait(HOUR)
    await room.restart(shards=Shards(4, (1, 2)))
    assert await seconds_left(room) == 250
    await room.wait(50)
    await room.restart(down_for=HOUR, shards=Shards())
    assert await seconds_left(room) == 200


async def test_a_freeze_of_the_process_counts_as_downtime(room):
    await room.deal(ANN, BOB, clock=30)
    await room.wait(10)
    room.clock.freeze(35)
    await room.wait(0)
    assert ((await room.human(ANN)).timeouts, await seconds_left(room)) == (0, 20)
    await room.wait(20)
    assert (await room.human(ANN)).timeouts == 1


async def test_a_real_timer_that_fires_late_is_counted_as_a_stall(monkeypatch):
    clock, rung = SteadyClock(), asyncio.Event()
    for threshold, stalls in ((60, 0), (-1, 1)):
        monkeypatch.setattr("bot.tables.clock.STALL", threshold)
        rung.clear()
        clock.call_at(0, rung.set)
        await rung.wait()
        assert clock.stalls == stalls


@pytest.mark.parametrize(
    "steps", [[-HOUR], [31 * DAY], [31 * DAY, -31 * DAY], [-40 * DAY, 40 * DAY]]
)
async def test_play_goes_on_at_its_pace_when_the_wall_clock_steps(room, steps):
    await room.restart(pace=1)
    await room.deal(ANN, BOB, passing="none")
    for seconds in steps:
        await room.play(lambda table: not table.awaited)
        before = (await room.view()).position
        room.clock.step(seconds)
        await room.wait(2 * OPENING_BEATS)
        assert (await room.view()).position > before
    await room.restart()
    table = await room.play(lambda table: table.awaited)
    assert (table.ending, [human.timeouts for human in table.humans]) == (None, [0, 0])
    await room.wait(90)
    assert sum(human.timeouts for human in (await room.view()).humans) == 1


async def test_a_lone_human_does_not_lose_a_game_that_expires_in_a_locked_thread(room, moons_for):
    moons_for(0)
    await room.deal(ANN, passing="none")
    await room.play_to_round(2)
    await room.tables.set_locked(HERE.channel_id, True)
    await room.wait(30 * DAY)
    assert await room.results() == {}


async def test_time_in_which_two_processes_overlapped_counts_once(room):
    other = Room(room.store, room.clock)
    await other.start()
    await room.deal(ANN, BOB)
    await room.wait(20)
    await other.keeper.close()
    await room.restart(down_for=HOUR)
    assert await seconds_left(room) == 70
