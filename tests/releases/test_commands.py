"""A release's slash commands are still there, and their options mean what they meant."""

from itertools import cycle

from bot.engine import PRESETS
from tests.releases import names, reading
from tests.releases.saved_release import recorded

SECONDS = {"30s": 30, "90s": 90, "5m": 300, "24h": 86400, "off": 0}


async def test_every_command_option_and_choice_is_offered_and_answered(server):
    then = recorded(server.release, "commands")
    assert names.broken(then, names.slash_commands(server.room.discord)) == []

    (lou,), saved = server.at("long", "Lou"), server.games["long"]
    card = saved["legal"].split()[0]
    for command, shape in then.items():
        if not command.endswith(":"):
            person = server.person("Mod", "closed") if command == "/hearts-admin" else lou
            if command in ("/hearts start", "/hearts leave", "/hearts daily"):
                person = server.person("Nia")  # These would take Lou from his table.
            answer = await person.command(command, **dict.fromkeys(shape["required"], card))
            assert answer.text, command
    assert reading.offered(await lou.command("hand")) == server.hand("long", "Lou") - {card}
    profile = await lou.command("stats", member=server.members["Ann"])
    assert reading.games_won(profile) == server.club["wins"]["Ann"]["here"]


async def test_every_choice_of_start_opens_the_table_that_it_did(server):
    then = recorded(server.release, "commands")
    shapes = {name: then[f"/hearts start {name}:"] for name in ("rules", "computers", "clock")}
    values = {name: shape["choices"] for name, shape in shapes.items()}
    values |= {name: then[f"/hearts start {name}:"]["range"] for name in ("players", "target")}
    values["solo"] = [False, True]
    count = max(map(len, values.values()))
    for name, *chosen in zip([*server.people][:count], *map(cycle, values.values()), strict=False):
        person, options = server.person(name), dict(zip(values, chosen, strict=True))
        await person.command("start", **options)
        table = (await reading.export(person))["tables"][-1]
        rules = {**PRESETS[options["rules"]], **{k: options[k] for k in ("players", "target")}}
        assert rules.items() <= table["options"]["rules"].items()
        assert table["options"]["level"] == options["computers"]
        assert table["options"]["clock"] == SECONDS[options["clock"]]
        expected = ("solo", "playing") if options["solo"] else ("shared", "lobby")
        assert (table["kind"], table["status"]) == expected
