"""Time in which nobody could play counts against nobody."""

import pytest

from bot.tables import DAY, Shards
from bot.tables.uptime import HEARTBEAT
from tests.tables.room import ANN, BOB, HOUR, MINUTE, Room, channel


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


async def test_time_in_which_two_processes_overlapped_counts_once(room):
    other = Room(room.store, room.clock)
    await other.start()
    await room.deal(ANN, BOB)
    await room.wait(20)
    await other.keeper.close()
    await room.restart(down_for=HOUR)
    assert await seconds_left(room) == 70
