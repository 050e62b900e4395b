"""Visits the screens that the story has not, so that every form of control is sent once."""

from itertools import product

from tests.releases.pressing import press
from tests.releases.reading import MEASURES, PERIODS
from tests.releases.story import PLAYERS, daily, sit


async def tour(server, games):
    for field, usual in (("threads", "off"), ("preset", "classic"), ("level", "normal")):
        await press(server.person("Mod"), f"hearts:admin:0:{field}", [usual])
    await _club(server, games)
    await _panels(games)
    await _two_tables_in_a_channel(server)


async def _club(server, games):
    for name in PLAYERS:  # Every board gets a second page.
        await (await sit(server, "hearts", name, target=50, moons=2)).play()
    ann = server.person("Ann")
    for name in ("forget", "settings", "stats"):
        await ann.command(name)
    await press(ann, "hearts:stats:0:everywhere")
    await press(ann, "hearts:help:0", ["strategy"])
    for measure, period in product(MEASURES, PERIODS):
        await ann.command("leaderboard", by=measure, period=period)
    await games["won by Ann"].press(ann, "summary", 1)
    await games["played out"].press(ann, "summary", 1)
    await games["played out"].press(ann, "step", 1, 2)
    await press(ann, "hearts:games:0:0")
    for name in (name for name in PLAYERS if name not in ("Ben", "Cleo")):
        await (await daily(server, name)).play()
    await server.person("Ben", "daily").command("daily")


async def _panels(games):
    lobby, long, picked, solo = (games[name] for name in ("lobby", "long", "picked", "solo"))
    await lobby.press(lobby.people[0], "house")
    for action in ("scores", "sheet", "help", "quit"):
        await long.press(long.people[0], action)
    await long.press(long.people[0], "page", "settings")
    await press(long.people[0], f"hearts:help:{long.id}", ["strategy"])
    jo = picked.people[1]
    position = ".".join(map(str, picked.truth.position))
    await picked.press(jo, "hint", position)
    await picked.press(jo, "hint", position, "sure")
    jo = solo.people[0]
    await solo.press(jo, "prefer", "style", values=["confirm"])
    await solo.press(jo, "refresh")
    await jo.click(jo.legal_cards[0], on=jo.panel)
    await solo.press(jo, "prefer", "style", values=["dropdown"])
    await solo.press(jo, "refresh")


async def _two_tables_in_a_channel(server):
    """After a restart the bot cannot tell which was used last, so it asks."""
    nia = (await sit(server, "solo", "Nia")).people[0]
    await sit(server, "solo", "Nia", solo=True)
    await (await sit(server, "solo", "Mod", deal=False)).press(nia, "join")
    await server.room.restart()
    for name in ("hand", "table", "scores", "rules", "leave", "end"):
        await nia.command(name)
    await nia.command("play", card="QS")
