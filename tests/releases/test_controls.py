"""Every button and dropdown that a release could send still does what it did.

Each test names the actions that it covers, and fails unless it has pressed every recorded control
of those, public and private, with every recorded value.
"""

from functools import wraps
from itertools import product

import pytest

from bot.engine import PRESETS
from tests.chat.kit import labels
from tests.releases import controls, reading
from tests.releases.pressing import confirm, press
from tests.releases.saved_release import recorded

COVERED = set()
PLACES = (False, True)
"""Whether the message that is clicked is public."""


def covers(*actions):
    COVERED.update(actions)

    def decorate(test):
        @wraps(test)
        async def checked(server, old):
            await test(server, old)
            left = old.unpressed
            assert {name: left[name] for name in left if controls.action_of(name) in actions} == {}

        return checked

    return decorate


class OldMessages:
    """Presses the recorded controls, and keeps count of those that are still to be pressed."""

    def __init__(self, server, unknown):
        self._server, self._unknown = server, unknown
        self._controls = recorded(server.release, "controls")
        self.unpressed = {name: {*values} for name, values in self._controls.items()}

    def values(self, form):
        return self._controls[controls.key(f"hearts:{form}", dropdown=True, public=False)]

    async def press(self, person, written, values=None, *, game=None, public=False):
        """`written` is an id without `hearts:`. `{table}` and `{position}` are those of `game`."""
        saved = self._server.games.get(game, {})
        custom_id = "hearts:" + written.format(table=saved.get("id"), **saved)
        answer = await press(person, custom_id, values, public=public)
        assert answer is None or self._unknown not in answer.text, custom_id
        form = controls.form_of(custom_id)
        name = controls.key(form, dropdown=values is not None, public=public)
        assert name in self._controls, "The release sent no such control"
        left = self.unpressed.pop(name, set()) - {*map(str, values or ())}
        self.unpressed |= {name: left} if left else {}
        return answer

    def at(self, game, *names):
        """For each of these people, a function that presses a control of that game's."""

        def clicker(person):
            async def click(written, values=None, *, public=False):
                return await self.press(person, written, values, game=game, public=public)

            click.person = person
            return click

        return [*map(clicker, self._server.at(game, *names))]


@pytest.fixture
async def old(server):
    unknown = await press(server.person("Nia"), "hearts:no-such-action:0")
    return OldMessages(server, unknown.text)


async def seat(server, game, clicker):
    """What is stored about the clicker's part in the game; empty if they have none."""
    you = (await server.stored(game, clicker.person) or {}).get("you", {})
    return you if you.get("presence") in ("present", "away", "left", "asking", "admitted") else {}


async def give_up_seat(server, game, clicker, written, *, public=False):
    async def has_left():
        return (await seat(server, game, clicker)).get("presence") in (None, "left")

    assert not await has_left()
    await confirm(clicker.person, await clicker(written, public=public), has_left)


def test_every_recorded_action_has_a_test(release):
    assert {*map(controls.action_of, recorded(release, "controls"))} - COVERED == set()


@covers("join", "leave", "house", "remove", "deal", "rematch")
async def test_the_controls_of_a_lobby(server, old):
    kim, lou, nia = old.at("lobby", "Kim", "Lou", "Nia")
    for public in PLACES:
        await nia("join:{table}", public=public)
        assert (await seat(server, "lobby", nia))["presence"] == "present"
        await give_up_seat(server, "lobby", nia, "leave:{table}", public=public)
        assert "set" in reading.actions(await kim("house:{table}", public=public))
    await kim("remove:{table}", [str(server.games["lobby"]["humans"]["Lou"]["id"])])
    assert await seat(server, "lobby", lou) == {}
    await kim("deal:{table}", public=True)
    assert (await server.stored("lobby", kim.person))["status"] == "playing"

    gus, hana = old.at("won by Elif", "Gus", "Hana")
    await gus("rematch:{table}")
    await hana("rematch:{table}", public=True)
    his, hers = [(await reading.export(each.person))["tables"][-1] for each in (gus, hana)]
    assert (his["id"], his["status"]) == (hers["id"], "lobby")
    assert his["options"]["rules"]["passing"] == "none"
    await old.press(gus.person, f"deal:{his['id']}")
    assert (await reading.exported_table(gus.person, his["id"]))["status"] == "playing"

    (cleo,) = old.at("busy", "Cleo")
    await give_up_seat(server, "busy", cleo, "leave:{table}")
    assert reading.offered(await cleo("join:{table}")) == server.hand("busy", "Cleo")


@covers("set")
async def test_the_house_rules(server, old):
    (kim,) = old.at("lobby", "Kim")

    async def after(field, *values):
        await kim(f"set:{{table}}:{field}", values)
        options = (await server.stored("lobby", kim.person))["options"]
        return options | options["rules"]

    for field in ("level", "clock", "moon", "passing", "target"):
        for value in old.values(f"set:{{table}}:{field}"):
            assert str((await after(field, value))[field]) == value
    for value in reversed(old.values("set:{table}:players")):
        options = await after("players", value)
        assert str(options["players"] if options["fixed_players"] else 0) == value
    for value in old.values("set:{table}:preset"):
        assert PRESETS[value].items() <= (await after("preset", value)).items()
    usual = await after("switches")
    for value in old.values("set:{table}:switches"):
        options = await after("switches", value)
        assert [name for name in usual if options[name] != usual[name] and name != "rules"] == [
            value
        ]


@covers("pick", "pass", "hint", "adopt", "play", "lift", "confirm", "choose")
async def test_passing_and_playing(server, old):
    ivo, jo = old.at("picked", "Ivo", "Jo")
    hand = sorted(server.hand("picked", "Jo"))
    assert reading.held(await jo("pick:{table}:{position}", hand[:3])) == {*hand[:3]}
    assert "hint" in reading.actions(await jo("hint:{table}:{position}"))
    assert not (await seat(server, "picked", jo))["hinted"]
    await jo("hint:{table}:{position}:sure")
    assert (await seat(server, "picked", jo))["hinted"]
    assert reading.held(await jo("adopt:{table}:{position}:" + ".".join(hand[3:6]))) == {*hand[3:6]}
    await jo("pass:{table}:{position}:" + ".".join(hand[3:6]))
    picked = server.games["picked"]["picked"]["0"].split()
    await ivo("pass:{table}:{position}:" + ".".join(picked))
    assert reading.offered(await jo.person.command("hand")) == {*hand[:3], *hand[6:], *picked}

    for game, name, written, in_a_dropdown in (
        ("solo", "Jo", "play:{table}:{position}:CARD", False),
        ("dm", "Kim", "confirm:{table}:CARD:{position}", False),
        ("daily", "Cleo", "choose:{table}:{position}", True),
    ):
        (click,), card = old.at(game, name), server.games[game]["legal"].split()[-1]
        lifted = await click(f"lift:{{table}}:{{position}}:{card}")
        assert reading.offered(lifted) == server.hand(game, name)
        await click(written.replace("CARD", card), [card] if in_a_dropdown else None)
        panel = await click.person.command("hand")
        assert reading.offered(panel) == server.hand(game, name) - {card}

    (lou,) = old.at("long", "Lou")
    await lou.person.command("settings")
    await lou.person.choose("confirm")
    card = server.games["long"]["legal"].split()[0]
    await lou.person.click("Play", on=await lou(f"lift:{{table}}:{{position}}:{card}"))
    assert reading.offered(lou.person.panel) == server.hand("long", "Lou") - {card}


@covers("hand", "refresh", "cards", "scores", "sheet", "page", "help")
async def test_looking_things_up(server, old):
    (lou,), saved = old.at("long", "Lou"), server.games["long"]
    for written, public in (
        *product(["hand:{table}"], PLACES),
        ("hand:{table}:ping", True),
        ("refresh:{table}", False),
    ):
        panel = await lou(written, public=public)
        assert reading.offered(panel) == server.hand("long", "Lou")
    assert len((await lou("cards:{table}")).text) > len(panel.text)

    after_ten_rounds = [sum(scores) for scores in zip(*saved["sheet"][:10], strict=True)]
    for written, public in (("scores:{table}", False), *product(["sheet:{table}"], PLACES)):
        assert reading.shows_row(await lou(written, public=public), saved["totals"])
    for action in ("scores", "sheet"):
        first, second = [await lou(f"{action}:{{table}}:{page}") for page in (1, 2)]
        assert reading.shows_row(first, [3, *saved["sheet"][2]])
        assert reading.shows_row(second, after_ten_rounds)
        assert reading.shows_row(second, [11, *saved["sheet"][10]])

    assert "End the game" in labels(await lou("page:{table}:more"))
    rules = await lou("page:{table}:rules")
    assert (reading.shows_row(rules, [290]), reading.offered(rules)) == (True, set())
    assert "prefer" in reading.actions(await lou("page:{table}:settings"))
    assert "help" in reading.actions(await lou("help:{table}"))
    for written in ("help:0", "help:{table}"):
        pages = [await lou(written, [topic]) for topic in old.values(written)]
        assert all("help" in reading.actions(page) for page in pages)
        assert len({page.text for page in pages}) == len(pages)


@covers("admit", "decline", "away", "pause", "resume", "stay", "quit", "end")
async def test_seats_pauses_and_endings(server, old):
    ann, cleo, finn = old.at("busy", "Ann", "Cleo", "Finn")
    request = server.games["busy"]["humans"]["Finn"]["id"]
    for action, public in product(("admit", "decline"), PLACES):
        await ann(f"{action}:{{table}}:{request}", public=public)
        expected = "admitted" if action == "admit" else None
        assert (await seat(server, "busy", finn)).get("presence") == expected
        if expected:
            await give_up_seat(server, "busy", finn, "leave:{table}")
        await finn("join:{table}", public=True)
        ids = (button["custom_id"] for button in (await ann("page:{table}:more")).buttons)
        request = next(each.split(":")[3] for each in ids if ":admit:" in each)

    assert (await seat(server, "busy", cleo))["wants_end"]
    await cleo("stay:{table}")
    assert not (await seat(server, "busy", cleo))["wants_end"]

    card = server.games["busy"]["legal"].split()[0]
    for public in PLACES:
        await ann("pause:{table}")
        await ann.person.command("play", card=card)
        assert reading.offered(await ann("resume:{table}", public=public)) >= {card}
        assert card in map(str, ann.person.legal_cards)

    await server.room.wait(601)
    await cleo("away:{table}:0")
    assert (await seat(server, "busy", ann))["presence"] == "away"

    for game, name, written in (("solo", "Jo", "quit:{table}"), ("dm", "Kim", "end:{table}")):
        await resign(server, game, *old.at(game, name), written)


async def resign(server, game, clicker, written):
    async def is_over():
        return (await server.stored(game, clicker.person))["ending"] == "resigned"

    await confirm(clicker.person, await clicker(written), is_over)


@covers("at")
async def test_the_answers_to_which_table(server, old):
    (lou,), saved = old.at("long", "Lou"), server.games["long"]
    hand, card = server.hand("long", "Lou"), saved["legal"].split()[0]
    assert reading.offered(await lou("at:{table}:hand")) == hand
    assert reading.offered(await lou(f"at:{{table}}:{card}:play")) == hand - {card}
    assert reading.shows_row(await lou("at:{table}:scores"), saved["totals"])
    assert reading.shows_row(await lou("at:{table}:rules"), [290])
    table = await lou("at:{table}:table")
    assert (table.private_to, "My hand" in labels(table)) == (None, True)
    await resign(server, "long", lou, "at:{table}:end")
    await give_up_seat(server, "busy", *old.at("busy", "Cleo"), "at:{table}:leave")


@covers("prefer", "forget")
async def test_a_persons_settings_and_forgetting(server, old):
    (kim,) = old.at("dm", "Kim")
    fields = ("style", "words", "pings", "suit_order", "auto_play")
    for table, field in product(("0", "{table}"), fields):
        for value in old.values(f"prefer:{table}:{field}"):
            await kim(f"prefer:{table}:{field}", [value])
            stored = (await reading.export(kim.person))["preferences"][field]
            assert stored == {"on": True, "off": False}.get(value, value)
    await kim("forget:0:no")
    assert (await reading.export(kim.person))["tables"]
    await kim("forget:0:yes")
    assert (await reading.export(kim.person))["tables"] == []


@covers("admin")
async def test_a_servers_settings(server, old):
    moderator, starters = server.person("Mod"), iter(server.people)

    async def table_after(field, values, channel="closed"):
        await old.press(moderator, f"admin:0:{field}", values)
        person = server.person(next(starters), channel)
        await person.command("start")
        tables = (await reading.export(person))["tables"]
        return tables[-1] if len(tables) > len(server.exports[person.name]["tables"]) else None

    closed = server.channels["closed"]
    assert await table_after("channels", [closed], "hearts") is None
    for value, in_the_channel in (("on", False), ("off", True)):
        table = await table_after("threads", [value])
        assert (table["channel_id"] == str(closed.id)) is in_the_channel
    levels, clocks = old.values("admin:0:level"), old.values("admin:0:clock")
    for place, preset in enumerate(old.values("admin:0:preset")):
        level, clock = levels[place % len(levels)], clocks[place % len(clocks)]
        await old.press(moderator, "admin:0:level", [level])
        await old.press(moderator, "admin:0:clock", [clock])
        options = (await table_after("preset", [preset]))["options"]
        assert (options["level"], str(options["clock"])) == (level, clock)
        assert PRESETS[preset].items() <= options["rules"].items()


@covers("board", "stats", "daily", "share")
async def test_boards_profiles_and_the_daily_result(server, old):
    onlooker, everyone = server.person("Mod"), server.people
    for measure, period in product(reading.MEASURES, reading.PERIODS):
        lines = server.club["boards"][f"{measure} {period}"]
        for written, values in ((f"{measure}:{period}", None), (measure, [period])):
            page = await old.press(onlooker, f"board:0:{written}", values)
            assert reading.board(page, everyone) == lines
        second = await old.press(onlooker, f"board:0:{measure}:{period}:1")
        if measure == "rating":  # Only these are long enough to have a second page.
            assert len(dict(lines + reading.board(second, everyone))) == len(lines) + 2
        else:
            assert reading.board(second, everyone) == lines

    for scope, wins in server.club["wins"]["Ann"].items():
        assert reading.games_won(await old.press(server.person("Ann"), f"stats:0:{scope}")) == wins

    (ben,), (tried,) = old.at("today's daily", "Ben"), server.exports["Ben"]["daily_tries"]
    for written in ("daily:{table}", "daily:{table}:0"):
        result = await ben(written)
        assert reading.shows_row(result, [tried["score"]])
        assert "share" in reading.actions(result)
    await ben("share:{table}")
    assert [each for each in ben.person.messages() if not each.private_to and "Ben" in each.text]


@covers("review", "summary", "step", "games")
async def test_reviews(server, old):
    (ann,) = old.at("won by Ann", "Ann")
    table = server.exported("won by Ann", "Ann")

    def reviews_round(page, number):
        ids = (button["custom_id"] for button in page.buttons)
        return any(each.startswith(f"hearts:step:{table['id']}:{number}:") for each in ids)

    for public in PLACES:
        assert reviews_round(await ann("review:{table}:1", public=public), 1)
    assert reviews_round(await ann("summary:{table}:1"), 1)
    assert reviews_round(await ann("summary:{table}", ["1"]), 1)
    assert reviews_round(await ann("games:0", [table["id"]]), 2)
    (games,) = (await ann("games:0:0")).dropdowns
    assert table["id"] in [option["value"] for option in games["options"]]
    for trick, written, values in ((1, "2:1:first", None), (4, "2:4", None), (7, "2", ["7"])):
        page = await ann(f"step:{{table}}:{written}", values)
        assert table["rounds"][1]["tricks"][trick - 1] in " ".join(reading.named(page))
