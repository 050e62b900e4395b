from dataclasses import replace

import pytest

from bot.engine import Invalid
from bot.tables import (
    AlreadySeated,
    InvalidOption,
    Kind,
    Limits,
    NotSeated,
    Place,
    Reason,
    TableFull,
    lobby,
    seats,
)
from tests.tables.refusing import refused
from tests.tables.room import ANN, BOB, CY, DI, ED, FLO, GUS, HERE, channel, options


def seating(table):
    return [(human.seat, human.name) for human in table.humans]


async def test_only_the_host_deals_and_computers_fill_the_empty_seats(room):
    await room.lobby(ANN, BOB, level="easy")
    with refused(Reason.HOST_DEALS_WAIT):
        await room.act(BOB, lobby.deal)
    table = await room.act(ANN, lobby.deal)
    assert [table.level_at(seat) for seat in range(4)] == [None, None, "easy", "easy"]
    assert await room.awaited() == ["Ann", "Bob"]
    with refused(Reason.ALREADY_DEALT):
        await room.act(ANN, lobby.deal)


async def test_a_fifth_and_a_sixth_grow_the_table_and_it_shrinks_when_they_go(room):
    await room.lobby(ANN, BOB, CY, DI)
    assert [(await room.join(person)).rules.players for person in (ED, FLO)] == [5, 6]
    with pytest.raises(TableFull):
        await room.join(GUS)
    left = [await room.act(person, seats.leave) for person in (BOB, DI, FLO)]
    assert [table.rules.players for table in left] == [5, 4, 4]
    assert seating(left[-1]) == [(0, "Ann"), (1, "Cy"), (2, "Ed")]


async def test_a_table_whose_size_the_host_chose_does_not_grow(room):
    await room.lobby(ANN, BOB, CY)
    assert (await room.act(ANN, lobby.configure, {"players": 3})).rules.players == 3
    with pytest.raises(TableFull):
        await room.join(DI)
    await room.act(ANN, lobby.configure, {"fixed_players": False})
    assert (await room.join(DI)).rules.players == 4


async def test_the_host_changes_rules_level_and_clock_and_a_bad_choice_changes_nothing(room):
    await room.lobby(ANN, BOB, CY, DI)
    table = await room.act(ANN, lobby.configure, {"sun": True, "level": "easy", "clock": 30})
    chosen = "rules", "level", "clock"
    assert table.options == replace(options(sun=True, level="easy", clock=30), chosen=chosen)
    for person, changes, why, values in [
        (BOB, {"sun": False}, Reason.HOST_SETS_RULES, {}),
        (ANN, {"target": 7}, Invalid.OUT_OF_RANGE, {"field": "target"}),
        (ANN, {"clock": 7}, InvalidOption.UNKNOWN_CLOCK, {"value": 7}),
        (ANN, {"level": "genius"}, InvalidOption.UNKNOWN_LEVEL, {"value": "genius"}),
        (ANN, {"trumps": True}, Reason.UNKNOWN_RULE, {"name": "trumps"}),
        (ANN, {"players": 3}, Reason.TOO_MANY_SEATED, {"n": 4}),
    ]:
        with refused(why, **values):
            await room.act(person, lobby.configure, changes)
    assert await room.view() == table


async def test_the_host_removes_someone_who_is_then_free_to_sit_elsewhere(room):
    bob = (await room.lobby(ANN, BOB, CY)).human(BOB.id)
    with refused(Reason.HOST_REMOVES):
        await room.act(CY, lobby.remove, bob.id)
    assert seating(await room.act(ANN, lobby.remove, bob.id)) == [(0, "Ann"), (1, "Cy")]
    with refused(Reason.NOT_IN_LOBBY):
        await room.act(ANN, lobby.remove, bob.id)
    assert (await room.lobby(BOB)).host.name == "Bob"


async def test_a_leaving_host_hands_over_and_the_last_to_leave_closes_the_lobby(room):
    await room.lobby(ANN, BOB)
    with pytest.raises(NotSeated):
        await room.act(CY, seats.leave)
    assert (await room.act(ANN, seats.leave)).host.name == "Bob"
    assert (await room.act(BOB, seats.leave)).ending == "emptied"
    assert await room.times_recorded() == 0
    with refused(Reason.CLOSED):
        await room.join(ANN)


async def test_in_a_channel_a_person_sits_at_one_shared_table_and_one_solo_table(room):
    shared = await room.lobby(ANN)
    assert await room.join(ANN) == shared
    solo = await room.lobby(ANN, kind=Kind.SOLO)
    with refused(Reason.NOT_JOINABLE, TableFull):
        await room.join(BOB)
    its_thread = Place(HERE.guild_id, 77, HERE.home_id)
    for held, place in [(shared, HERE), (solo, HERE), (shared, its_thread)]:
        with pytest.raises(AlreadySeated) as refusal:
            await room.lobby(ANN, kind=held.kind, place=place)
        assert refusal.value.table_id == held.id
    await room.lobby(BOB)
    with pytest.raises(AlreadySeated) as refusal:
        await room.join(ANN)
    assert refusal.value.table_id == shared.id
    assert (await room.lobby(ANN, place=channel(1))).status == "lobby"


async def test_rematch_opens_one_lobby_with_the_same_rules(room):
    old = await room.deal(ANN, BOB, sun=True, clock=30)
    await room.act(GUS, seats.end, True)
    first, opened = await room.tables.rematch(old.id, BOB)
    second, opened_again = await room.tables.rematch(old.id, ANN)
    assert (opened, opened_again) == (True, False)
    assert (second.table.id, second.table.options) == (first.table.id, old.options)
    assert seating(second.table) == [(0, "Bob"), (1, "Ann")]


async def test_the_rematch_of_a_solo_game_is_solo_only_for_its_own_player(room):
    old = await room.deal(ANN, kind=Kind.SOLO)
    await room.act(ANN, seats.leave)
    tables = [(await room.tables.rematch(old.id, person))[0].table for person in (BOB, ANN)]
    assert [table.kind for table in tables] == ["shared", "solo"]


async def test_a_member_sits_at_only_so_many_tables(room):
    await room.restart(limits=Limits(tables_per_member=2))
    await room.lobby(ANN, place=channel(1))
    second = await room.lobby(ANN, place=channel(2))
    await room.lobby(BOB)
    for attempt in (room.join(ANN), room.lobby(ANN, place=channel(3))):
        with refused(Reason.MEMBER_LIMIT, n=2):
            await attempt
    await room.tables.join(second.id, ANN)
    await room.tables.act(second.id, ANN, seats.leave)
    assert (await room.join(ANN)).human(ANN.id).seat == 1


async def test_a_server_has_only_so_many_open_tables(room):
    await room.restart(limits=Limits(tables_per_server=1))
    await room.lobby(CY, place=channel(9, shard=1))
    await room.lobby(ANN)
    with refused(Reason.SERVER_LIMIT, n=1):
        await room.lobby(BOB, place=channel(1))
    await room.act(ANN, seats.leave)
    assert (await room.lobby(BOB, place=channel(1))).status == "lobby"


async def test_a_roster_is_seated_in_order_and_its_first_hosts(room):
    roster = [CY, ANN, BOB, ED, DI]
    table = (await room.tables.open(roster, HERE, Kind.SHARED, options(), deal=True)).table
    assert seating(table) == list(enumerate(person.name for person in roster))
    assert (table.host.name, table.rules.players, table.status) == ("Cy", 5, "playing")


async def test_one_person_who_cannot_sit_stops_a_roster(room):
    held = await room.lobby(BOB)
    with pytest.raises(AlreadySeated) as refusal:
        await room.tables.open([ANN, BOB], HERE, Kind.SHARED, options())
    assert refusal.value.table_id == held.id
    await room.restart(limits=Limits(tables_per_member=1))
    with refused(Reason.MEMBER_LIMIT, n=1):
        await room.tables.open([ANN, BOB], channel(1), Kind.SHARED, options())
    with pytest.raises(TableFull):
        await room.tables.open([ANN, CY, DI, ED], HERE, Kind.SHARED, options(players=3))
    for roster in ([], [ANN, ANN]):
        with pytest.raises(ValueError, match="roster"):
            await room.tables.open(roster, HERE, Kind.SHARED, options())
    assert await room.tables.of_person(ANN.id) == []
