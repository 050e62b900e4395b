from bot.tables import Person
from tests.chat.club_kit import as_person, assert_fit_to_hear, enter, in_both_modes, reading
from tests.chat.kit import labels, open_room, plain, play_to_the_end
from tests.club.house import loss, win


@in_both_modes
async def test_stats_start_with_the_games_won_and_grow_to_a_profile(sqlite_url, words):
    async with open_room(sqlite_url, pictures=True) as room:
        ann = await reading(room.person("Ann"), words)
        assert plain(await ann.command("stats")).startswith("Games won: 0 of 0\n")
        me = as_person(ann)
        await enter(room, win(me, shooter=me), win(me, level="hard"), loss(me), win(me))
        stats = await ann.command("stats")
    assert stats.private_to == ann.id
    assert plain(stats).startswith("Games won: 3 of 4\nAnn, in this server\nEverywhere: 3 of 4\n")
    if words:
        assert_fit_to_hear(stats)
        facts = ["rate is 75%", "streak is 1, and the best was 2", "17.5 points a round", "1 moon"]
        facts += ["3 queens", "Against normal, won 2 of 3", "The rating is 1", "provisional"]
    else:
        facts = ["Win rate 75%", "Streak 1 (best 2)", "Points a round 17.5", "Moons shot 1"]
        facts += ["Queens taken 3", "Against normal 2 of 3", "Rating 1", "provisional"]
        assert "after 4 rated games" in stats.pictures[0]["description"]
    assert [fact for fact in facts if fact not in plain(stats)] == []


async def test_a_game_counts_in_its_own_server_and_only_you_see_it_elsewhere(room):
    ann = await room.solo(players=6)
    await play_to_the_end(ann)
    won = int(0 in room.truth.sheet[-1].outcome.winners)
    other_server, ben = room.discord.add_server("Other"), room.person("Ben")
    theirs = await ben.command("stats", member=ann.member)
    assert plain(theirs).startswith(f"Games won: {won} of 1\nAnn, in this server\n")
    assert ("Rating" in theirs.text, "Everywhere" in theirs.text) == (True, False)

    ann, ben = ann.at(other_server), ben.at(other_server)
    theirs = await ben.command("stats", member=ann.member.actor.user)
    assert plain(theirs).startswith("Games won: 0 of 0\n")
    assert ("Rating" in theirs.text, labels(theirs)) == (False, [])
    assert f"Everywhere: {won} of 1" in (await ann.command("stats")).text
    everywhere = f"Games won: {won} of 1\nAnn, everywhere\n"
    assert plain(await ann.click("Everywhere")).startswith(everywhere)
    ann = ann.in_direct_messages()
    assert plain(await ann.command("stats")).startswith(everywhere)
    other = await ann.command("stats", member=ben.member.actor.user)
    assert "server that you share" in other.text
    assert "belongs to a server" in (await ann.command("leaderboard")).text


@in_both_modes
async def test_the_leaderboard_pages_through_each_measure_and_period(room, words):
    ann = await reading(room.person("Ann"), words)
    assert "Nobody is on it yet" in (await ann.command("leaderboard")).text
    me, loud = as_person(ann), Person(99, "**@everyone**")
    others = [Person(100 + number, f"P{number}") for number in range(10)]
    await enter(room, *map(win, others), win(loud, shooter=loud), win(loud), loss(me))

    pages = [await ann.command("leaderboard"), await ann.click("Next")]
    mine = "You are 12th, with a provisional rating of" if words else "`12th` You · 1"
    assert all(mine in plain(page) for page in pages)
    assert ["P9" in page.text for page in pages] == [False, True]
    pages += [await ann.click("Wins"), await ann.choose("Today"), await ann.click("Moons")]
    assert "Most wins, all time" in pages[2].text
    assert ("2 wins in 2 games" if words else "2 in 2 games") in plain(pages[2])
    assert "Most moons, today" in pages[4].text
    assert "\\*\\*@\u200beveryone" in pages[4].text
    assert len({page.id for page in pages}) == 1
    await room.restart(down_for=86_400)
    assert "Nobody" in (await ann.command("leaderboard", by="wins", period="today")).text
    for page in pages if words else ():
        assert_fit_to_hear(page)
