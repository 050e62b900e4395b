"""Restarts, simultaneous clicks, memory, and tables that another process owns."""

import asyncio

import pytest

from bot.storage.posts import Posts
from bot.tables import (
    DAY,
    AlreadySeated,
    Reason,
    Refusal,
    Shards,
    TableFull,
    Unavailable,
    game,
    lobby,
    seats,
)
from bot.tables.keeper import AFTERLIFE, IDLE_LIFE
from tests.tables.refusing import refused
from tests.tables.room import ANN, BOB, CY, DI, GUS, HERE, HOUR, MINUTE, PEOPLE, Room, channel


async def at_once(*clicks):
    """The answers, and apart from them the refusals."""
    answers = await asyncio.gather(*clicks, return_exceptions=True)
    refusals = [answer for answer in answers if isinstance(answer, Exception)]
    assert all(isinstance(refusal, Refusal) for refusal in refusals)
    return [answer for answer in answers if answer not in refusals], refusals


@pytest.mark.parametrize(
    "rules", [{"players": 3, "jack_of_diamonds": True}, {"players": 6, "black_maria": True}]
)
async def test_a_restart_at_every_move_restores_an_equal_table(room, rules):
    room.pace = 1
    await room.lobby(ANN, BOB, **rules)
    await Posts(room.store).put(room.id, "table", 2**62, "lobby")
    await room.restart(crash=True)
    await room.act(ANN, lobby.deal)
    await room.act(BOB, game.pick, (1, 0), (await room.player(BOB)).cards.hand[:3])
    while (before := await room.truth()).position < (2, 1):
        await room.restart(crash=before.moves % 2)
        assert await room.truth() == before
        await (room.move() if await room.awaited() else room.wait(1))
    assert await Posts(room.store).of_table(room.id) == {"table": (2**62, "lobby")}


async def test_a_restart_loads_only_tables_whose_last_change_may_not_have_been_shown(room):
    await room.deal(ANN, place=channel(1))
    await room.deal(ANN, place=channel(2))
    await room.act(ANN, seats.leave)
    await room.wait(5 * MINUTE)
    playing = await room.deal(ANN, place=channel(3))
    await room.deal(ANN, place=channel(4))
    ended = await room.act(ANN, seats.leave)
    await room.restart(down_for=DAY, crash=True)
    assert room.onlooker.news == ["interrupted"] * 2
    assert room.onlooker.latest.keys() == {playing.id, ended.id}


async def test_simultaneous_starts_open_one_table(room):
    opened, refusals = await at_once(*(room.lobby(ANN) for _ in range(4)))
    assert [(type(each), each.table_id) for each in refusals] == [(AlreadySeated, opened[0].id)] * 3
    assert len(await room.tables.in_channel(HERE.channel_id)) == len(room.keeper._slots) == 1


async def test_one_person_joining_two_tables_at_once_gets_one_seat(room):
    ids = [(await room.lobby(host)).id for host in (ANN, BOB)]
    (joined,), (refusal,) = await at_once(*(room.tables.join(each, CY) for each in ids))
    assert refusal.table_id == joined.table.id


async def test_simultaneous_clicks_on_the_last_seat_on_deal_and_on_pass_each_count_once(room):
    await room.lobby(ANN, BOB, players=3)
    (table,), refusals = await at_once(*map(room.join, PEOPLE[2:]))
    assert {type(refusal) for refusal in refusals} == {TableFull}
    (_,), _ = await at_once(*(room.act(ANN, lobby.deal) for _ in range(3)))
    seated = [person for person in PEOPLE if table.human(person.id)]
    passed, refusals = await at_once(*map(room.move, seated * 2))
    assert (len(passed), len(refusals)) == (3, 3)
    stored = await room.stored()
    assert (stored.moves, stored) == (3, await room.truth())


async def test_simultaneous_rematches_share_one_lobby(room):
    old = await room.deal(ANN, BOB, CY)
    await room.act(GUS, seats.end, True)
    answers, _ = await at_once(*(room.tables.rematch(old.id, each) for each in (ANN, BOB, CY, ANN)))
    assert [is_new for _, is_new in answers] == [True, False, False, False]
    assert len(answers[-1][0].table.humans) == 3


async def test_an_idle_table_leaves_memory_and_a_click_brings_it_back(room):
    table = await room.deal(ANN)
    await room.wait(IDLE_LIFE - 1)
    assert room.metrics.registry.get_sample_value("hearts_live_tables") == 1
    await room.wait(1)
    assert (await room.view(), room.keeper.in_memory) == (table, 0)
    await room.move(ANN)
    assert room.onlooker.news[-3:] == ["unloaded", "loaded", "changed"]


async def test_closed_and_unknown_tables_leave_nothing_behind(room):
    await room.deal(ANN, BOB)
    await room.act(GUS, seats.end, True)
    await room.wait(AFTERLIFE)
    assert room.keeper.in_memory == 0
    await room.act(ANN, seats.look)
    for unknown in (404, 404, 2**64):
        with refused(Reason.UNKNOWN_TABLE, Unavailable):
            await room.tables.act(unknown, ANN, seats.look)
    await room.lobby(CY)
    await room.wait(HOUR)
    assert (room.keeper._slots, room.onlooker.latest) == ({}, {})
    assert len(room.clock.timers) == 1  # the heartbeat


async def test_closing_leaves_no_timer_even_after_a_late_click(room):
    await room.deal(ANN, BOB)
    await room.keeper.close()
    await room.move(ANN)
    assert room.clock.timers == []


async def test_tables_are_found_by_channel_by_person_and_as_the_last_game(room):
    async def ended(person):
        await room.wait(1)
        await room.deal(person)
        return (await room.act(person, seats.leave)).id

    assert await room.tables.last_game(HERE.channel_id, ANN.id) is None
    anns, bobs = await ended(ANN), await ended(BOB)
    first = await room.deal(CY, DI)
    await room.act(DI, seats.leave)
    await room.wait(0.5)
    second = await room.lobby(DI)
    for found in (room.tables.in_channel(HERE.channel_id), room.tables.of_person(DI.id)):
        assert [each.table.id for each in await found] == [first.id, second.id]
    await room.act(DI, seats.leave)
    last = [await room.tables.last_game(HERE.channel_id, person.id) for person in (ANN, DI)]
    assert [each.table.id for each in last] == [anns, bobs]


async def test_another_process_changes_a_table_but_only_its_owner_plays_and_shows_it(room):
    await room.restart(shards=Shards(2, (0,)))
    await room.deal(ANN, BOB)
    other = Room(room.store, room.clock)
    other.shards = Shards(2, (1,))
    await other.start()
    await other.tables.forget(BOB.id)
    assert (other.onlooker.news, other.keeper._slots) == ([], {})
    assert (await room.stored()).round.to_pass == (0, 1)
    await other.keeper.close()

    table = await room.move(ANN)

    assert (table.humans[1].name, table.round.is_passing) == (None, False)
    assert await room.stored() == await room.truth()
