from tests.chat.club_kit import (
    as_person,
    assert_fit_to_hear,
    enter,
    exported,
    exported_cards,
    in_both_modes,
    newest,
    reading,
)
from tests.chat.kit import plain, play_until
from tests.club.house import House, finish


@in_both_modes
async def test_an_export_has_a_games_finished_rounds_only_once_it_is_over(room, words):
    ann = await reading(room.person("Ann"), words)
    await ann.command("start", solo=True, players=6)
    await play_until(lambda: room.truth.sheet, ann)
    document = await exported(ann)
    assert (document["user_id"], exported_cards(document)) == (str(ann.id), [])
    await ann.command("leave")
    await ann.click("Leave")
    (table,) = (await exported(ann))["tables"]
    assert ([entry["number"] for entry in table["rounds"]], table["result"]["won"]) == ([1], False)
    if words:
        assert_fit_to_hear(newest(ann))


async def test_a_refused_export_says_what_to_try(room):
    room.discord.traffic.refuse(lambda request: request.has_files, 403, 50013)
    assert "Try this in a DM" in (await room.person("Ann").command("export")).text


@in_both_modes
async def test_forget_asks_first_and_then_leaves_no_trace_of_a_person(room, words):
    ann, ben = await room.table_for("Annabelle", "Ben")
    await reading(ann, words)
    await enter(room, finish(as_person(ben), as_person(ann), None))
    await ann.command("daily")
    await room.wait(40)  # Both are pinged for their pass.

    async def traces():
        house = await House.open(room.settings["database_url"])
        dump = await house.dump()
        await house.close()
        return {name for name, rows in dump.items() if str(ann.id) in rows or ann.name in rows}

    assert_fit_to_hear(await ann.command("forget"))
    assert "Nothing was erased" in (await ann.click("Cancel")).text
    assert {"participants", "results", "boards", "daily_tries"} <= await traces()
    await ann.command("forget")
    assert "You are forgotten" in (await ann.click("Erase me")).text
    await room.wait(10)
    assert await traces() == set()

    assert ann.name not in ben.table.text + (await ben.command("leaderboard")).text
    assert plain(await ben.command("stats")).startswith("Games won: 1 of 1")
    await ben.pass_cards()
    assert not room.truth_of(ben.panel).round.is_passing
    assert "had your one try" in (await ann.command("daily")).text
    assert await traces() == set()
