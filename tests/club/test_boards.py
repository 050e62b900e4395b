from bot.club import Measure, Period
from bot.tables import Person
from tests.club.house import ANN, BOB, CAT, DM, HERE, THERE, finish, loss, win


async def board(house, measure="wins", period="all", reader=ANN, page=0):
    return await house.club.leaderboard(
        HERE.guild_id, Measure(measure), Period(period), reader.id, page
    )


async def lines(house, measure="wins", period="all"):
    found = await board(house, measure, period)
    return [(line.place, line.name[:3], line.value) for line in found.lines]


async def test_boards_rank_wins_moons_and_ratings(house):
    await house.enter(finish(ANN, BOB, CAT, shooter=CAT))
    await house.enter(finish(ANN, BOB, CAT))
    await house.enter(finish(BOB, ANN, CAT))
    assert await lines(house, "wins") == [(1, "Ann", 2), (2, "Bob", 1)]
    assert await lines(house, "moons") == [(1, "Cat", 1)]
    ratings = [round((await house.club.rating(person.id)).mu) for person in (ANN, BOB, CAT)]
    assert await lines(house, "rating") == list(
        zip((1, 2, 3), ("Ann", "Bob", "Cat"), ratings, strict=True)
    )


async def test_a_board_shows_the_rating_that_a_game_elsewhere_gave(house):
    await house.enter(win(ANN))
    await house.enter(loss(ANN), THERE)
    await house.enter(win(BOB, late=[BOB]))
    assert await lines(house, "rating") == [(1, "Ann", round((await house.club.rating(ANN.id)).mu))]


async def test_only_this_servers_games_to_50_with_no_easy_seat_count(house):
    await house.enter(win(ANN, target=49))
    await house.enter(win(ANN, level="easy"))
    await house.enter(finish(ANN, BOB, CAT, level="easy", left=[CAT]))
    await house.enter(win(ANN), THERE)
    await house.enter(win(ANN), DM)
    assert await lines(house) == await lines(house, "rating") == []
    await house.enter(win(ANN, target=50))
    await house.enter(finish(ANN, BOB, CAT, level="easy"))
    assert await lines(house) == [(1, "Ann", 2)]
    assert await house.club.wins(ANN.id) == (7, 7)


async def test_each_period_starts_afresh_at_midnight_utc(house):
    async def wins():
        return [sum(value for *_, value in await lines(house, "wins", when)) for when in Period]

    await house.enter(win(ANN))
    assert await wins() == [1, 1, 1, 1]
    house.wait(days=4, hours=11)  # late on Sunday
    assert await wins() == [0, 1, 1, 1]
    await house.enter(win(ANN))
    house.wait(hours=1)
    assert await wins() == [0, 0, 2, 2]
    await house.enter(win(ANN))
    assert await wins() == [1, 1, 3, 3]
    house.wait(days=10)  # 1 October
    await house.enter(win(ANN))
    assert await wins() == [1, 1, 1, 4]


async def test_a_result_that_arrives_late_does_not_wipe_the_new_day(house):
    await house.enter(win(ANN))
    house.wait(days=-1)
    await house.enter(win(ANN))
    house.wait(days=1)
    assert await lines(house, period="today") == [(1, "Ann", 1)]
    assert await lines(house, period="week") == [(1, "Ann", 2)]


async def test_equal_counts_share_a_place_even_across_pages(house):
    for number in range(11):
        await house.enter(win(Person(100 + number, f"P{number}")))
    for record in (win(BOB), win(BOB), win(ANN), loss(ANN)):
        await house.enter(record)
    first, last = await board(house), await board(house, page=7)
    assert [line.place for line in first.lines] == [1] + [2] * 9
    assert (last.page, last.pages, last.size) == (1, 2, 13)
    assert [line.place for line in last.lines] == [2, 2, 2]
    assert first.reader == last.lines[-1] == (2, ANN.id, ANN.name, 1, 2)
    assert (await board(house, reader=CAT, page=-1))._replace(reader=first.reader) == first
