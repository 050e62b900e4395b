import pytest

from bot.storage.posts import Posts
from bot.tables import Hold, Place, holds, seats
from tests.tables.room import ANN, BOB


async def test_posts_are_kept_by_slot_and_leave_the_game_alone(room):
    await room.lobby(ANN, BOB)
    posts, before = Posts(room.store), await room.truth()
    await posts.put(room.id, "table", 1, "old")
    await posts.put(room.id, "table", 2**62, "lobby")
    await posts.put(room.id, "ping", 3, "turn")
    assert await posts.in_slot("table", [room.id, 5]) == {room.id: 2**62}
    await posts.drop(room.id, "ping")
    assert await posts.of_table(room.id) == {"table": (2**62, "lobby")}
    await posts.clear(room.id)
    assert await posts.of_table(room.id) == {}
    await room.restart()
    assert await room.truth() == before


async def test_a_table_that_moves_leaves_its_posts_behind(room):
    await room.deal(ANN, BOB)
    await Posts(room.store).put(room.id, "table", 1, "")
    await room.tables.set_hold(room.id, Hold.LOCKED, True)
    await room.act(ANN, holds.move_out, 99)
    assert await Posts(room.store).of_table(room.id) == {}


@pytest.mark.parametrize("in_memory", [True, False])
async def test_forgetting_someone_leaves_no_message_of_their_dm(room, in_memory):
    await room.deal(ANN, place=Place(None, 77, 77))
    await Posts(room.store).put(room.id, "table", 1, "")
    if not in_memory:
        await room.act(ANN, seats.leave)
        await room.wait(3600)
    assert room.tables.keeper.holds(room.id) == in_memory
    await room.tables.forget(ANN.id)
    await Posts(room.store).put(room.id, "late", 2, "")
    assert await Posts(room.store).of_table(room.id) == {}
