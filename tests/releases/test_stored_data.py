"""What people stored with a release opens, whole, in every later one."""

from bot.storage.copy import copy_database
from tests.chat.kit import labels, play_to_the_end, play_until
from tests.releases import reading, rows
from tests.releases.pressing import press
from tests.releases.saved_release import recorded, start_on


def losses(then, now, path=""):
    """Where `now` lacks or has changed something in `then`. It may have new keys."""
    if isinstance(then, dict) and isinstance(now, dict):
        gone = [f"{path}/{key} is gone" for key in then if key not in now]
        pairs = [(key, then[key], now[key]) for key in then if key in now]
    elif isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        gone, pairs = [], [(place, then[place], now[place]) for place in range(len(then))]
    else:
        return [] if (type(then), then) == (type(now), now) else [f"{path} was {then}, is {now}"]
    return gone + [loss for key, old, new in pairs for loss in losses(old, new, f"{path}/{key}")]


async def assert_exports_are_whole(server):
    for name, then in server.exports.items():
        now = await reading.export(server.person(name))
        assert losses(then | {"exported_at": now["exported_at"]}, now, name) == []


async def reopen(server, game, *names):
    """Each person opens their panel, and finds the cards that they held."""
    people = server.at(game, *names)
    for person in people:
        await person.command("hand")
        cards = reading.offered(person.panel) | set(reading.named(person.panel))
        assert server.hand(game, person.name) <= cards
    return people


async def assert_it_went_on(server, game, person):
    """The game was finished from where it stood, and counts once."""
    saved, stored = server.games[game], await server.stored(game, person)
    assert (stored["status"], stored["ending"]) == ("over", "finished")
    assert losses(server.exported(game, person.name)["options"], stored["options"]) == []
    *earlier, then_in_play = stored["rounds"][: len(saved["sheet"]) + 1]
    assert [each["scores"] for each in earlier] == saved["sheet"]
    assert (then_in_play["hands"], then_in_play["totals_before"]) == (
        saved["dealt"],
        saved["totals"],
    )
    assert " ".join(then_in_play["tricks"]).startswith(saved["played"])
    won, played = server.club["wins"][person.name]["everywhere"]
    profile = await person.in_direct_messages().command("stats")
    assert reading.games_won(profile) == [won + stored["result"]["won"], played + 1]
    return then_in_play


async def test_every_export_has_all_that_it_had(server):
    await assert_exports_are_whole(server)


async def test_every_export_has_all_that_it_had_on_postgresql(release, postgres_url, sqlite_url):
    await rows.load(postgres_url, recorded(release, "rows"))
    # This upgrades it. The bot reads a copy, as the simulated clock can wait only for SQLite.
    await copy_database(postgres_url, sqlite_url, lambda *_: None)
    async with start_on(sqlite_url, release) as server:
        await assert_exports_are_whole(server)


async def test_profiles_boards_and_reviews_are_as_they_were(server):
    for name, wins in server.club["wins"].items():
        person = server.person(name)
        assert reading.games_won(await person.command("stats")) == wins["here"]
        anywhere = await person.in_direct_messages().command("stats")
        assert reading.games_won(anywhere) == wins["everywhere"]

    for title, lines in server.club["boards"].items():
        measure, period = title.split()
        page = await server.person("Mod").command("leaderboard", by=measure, period=period)
        assert reading.board(page, server.people) == lines, title

    for game, name in (("played out", "Ann"), ("yesterday's daily", "Ann"), ("agreed", "Dev")):
        trick = server.exported(game, name)["rounds"][0]["tricks"][4]
        page = await press(server.person(name), f"hearts:step:{server.games[game]['id']}:1:5")
        assert trick in " ".join(reading.named(page))

    (ben,) = server.at("today's daily", "Ben")
    assert "share" in reading.actions(await ben.command("daily")), "He has had today's one try"
    assert (await reading.export(ben))["daily_tries"] == server.exports["Ben"]["daily_tries"]


async def test_the_settings_of_the_server_and_its_people_still_apply(server):
    await server.person("Nia", "closed").command("start")
    nia = server.person("Nia")
    assert (await reading.export(nia))["tables"] == []
    await nia.command("start")
    (table,) = (await reading.export(nia))["tables"]
    options = table["options"]
    assert (options["level"], options["clock"]) == ("easy", 300)
    assert options["rules"]["jack_of_diamonds"]
    assert table["channel_id"] != str(nia.member.channel.id), "It has a thread of its own"

    assert {"confirm", "HSDC"} <= reading.held(await server.person("Elif").command("settings"))


async def test_a_shared_game_plays_on_with_everyone_where_they_were(server):
    ann, cleo, elif_ = await reopen(server, "busy", "Ann", "Cleo", "Elif")
    saved = server.games["busy"]
    assert {*map(str, ann.legal_cards)} == {*saved["legal"].split()}
    assert reading.shows_row(await ann.command("scores"), saved["totals"])
    await ann.command("hand")
    await play_to_the_end(ann, cleo, elif_)
    await assert_it_went_on(server, "busy", ann)
    leaver, away, asking = server.at("busy", "Ben", "Dev", "Finn")
    left = await server.stored("busy", leaver)
    assert (left["you"]["presence"], left["result"]["won"]) == ("left", False)
    assert (await server.stored("busy", away))["you"]["presence"] == "away"
    assert not (await server.stored("busy", asking) or {}).get("result")


async def test_a_vote_to_end_still_counts(server):
    for person in server.at("busy", "Ann", "Elif"):
        assert (await server.stored("busy", person))["ending"] is None
        answer = await person.command("end")
        yes = next(label for label in labels(answer) if label in ("End the game", "Ask the others"))
        await person.click(yes, on=answer)
    assert (await server.stored("busy", person))["ending"] == "agreed"


async def test_a_picked_pass_is_sent_as_it_was_picked(server):
    ivo, jo = await reopen(server, "picked", "Ivo", "Jo")
    await ivo.click("Pass", on=ivo.panel)
    await play_to_the_end(ivo, jo)
    first = await assert_it_went_on(server, "picked", ivo)
    assert first["passes"][0] == server.games["picked"]["picked"]["0"]


async def test_a_paused_game_waits_and_then_plays_on(server):
    saved, (gus, hana) = server.games["paused"], server.at("paused", "Gus", "Hana")
    await gus.command("play", card=saved["legal"].split()[0])
    await press(hana, f"hearts:resume:{saved['id']}")
    await reopen(server, "paused", "Gus", "Hana")
    assert reading.offered(gus.panel) == server.hand("paused", "Gus")
    await play_to_the_end(gus, hana)
    await assert_it_went_on(server, "paused", hana)


async def test_a_lobby_deals_with_its_people_and_rules(server):
    kim, lou = server.at("lobby", "Kim", "Lou")
    for person in (lou, kim):
        await person.command("hand")
    await kim.click("Deal", on=kim.panel)
    await play_to_the_end(kim, lou)
    stored = await server.stored("lobby", lou)
    assert (stored["ending"], stored["human_seats"]) == ("finished", [0, 1])
    assert losses(server.exported("lobby", "Lou")["options"], stored["options"]) == []


async def test_games_against_computers_play_on(server):
    for game, name in (("solo", "Jo"), ("dm", "Kim"), ("long", "Lou")):
        (person,) = await reopen(server, game, name)
        await play_to_the_end(person)
        await assert_it_went_on(server, game, person)


async def test_an_open_daily_deal_plays_on_to_a_score(server):
    (cleo,) = server.at("daily", "Cleo")
    assert reading.offered(await cleo.command("daily")) == server.hand("daily", "Cleo")
    await play_until(lambda: "daily" in reading.actions(cleo.private), cleo)
    await server.room.wait(24 * 60 * 60)  # Its cards are secret until its day is over.
    document = await reading.export(cleo)
    (only,) = (await server.stored("daily", cleo))["rounds"]
    assert only["hands"] == server.games["daily"]["dealt"]
    assert " ".join(only["tricks"]).startswith(server.games["daily"]["played"])
    assert [each["score"] for each in document["daily_tries"]] == only["scores"][:1]
