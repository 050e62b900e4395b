"""Two days in a server, which leave one of everything in the database."""

from tests.chat.audit import table_id_of
from tests.chat.kit import play_until
from tests.releases.pressing import confirm, press
from tests.releases.reading import exported_table

PLAYERS = ("Ann", "Ben", "Cleo", "Dev", "Elif", "Finn", "Gus", "Hana", "Ivo", "Jo", "Kim", "Lou")
PEOPLE = {name: {} for name in (*PLAYERS, "Nia")} | {
    "Lou": {"manage_messages": True},
    "Mod": {"manage_messages": True, "manage_guild": True},
}
CHANNELS = ("busy", "paused", "picked", "lobby", "solo", "long", "daily", "closed")
DAY = 24 * 60 * 60


class Game:
    """A table that people have just sat down at."""

    def __init__(self, channel, people, panel):
        self.channel, self.people, self.id = channel, people, table_id_of(panel)
        self._panel, self._room = panel, people[0].room

    @property
    def truth(self):
        return self._room.truth_of(self._panel)

    async def press(self, person, action, *arguments, values=None):
        custom_id = ":".join(map(str, ("hearts", action, self.id, *arguments)))
        return await press(person, custom_id, values)

    async def play(self, until=lambda table: False, people=None):
        people = people or self.people
        await play_until(lambda: self.truth.ending or until(self.truth), *people)

    async def play_to(self, position, person, people=None):
        """Stop when the table is that far on, and it is this person's turn to choose a card."""

        def arrived(table):
            seat = table.human(person.id).seat
            has_a_choice = table.round.turn == seat and len(table.round.legal_cards()) > 1
            return table.position >= position and has_a_choice

        await self.play(arrived, people)

    async def leave(self, person):
        async def has_left():
            return (await exported_table(person, self.id))["you"]["presence"] == "left"

        await confirm(person, await self.press(person, "leave"), has_left)

    async def end(self, person):
        async def has_acted():
            human = self.truth.human(person.id)
            return self.truth.ending or (human and human.wants_end)

        await confirm(person, await self.press(person, "end"), has_acted)

    def participant(self, person):
        return self.truth.human(person.id).id


async def sit(server, channel, *names, deal=True, moons=0, **options):
    """`moons` is the number of deals in which the host takes every trick."""
    host, *guests = people = [server.person(name, channel) for name in names]
    game = Game(channel, people, await host.command("start", **{"clock": "off", **options}))
    for guest in guests:
        await guest.click("Join", on=host.table)
    for _ in range(moons):
        server.room.stack()
    if moons:
        await game.press(host, "set", "passing", values=["none"])
    if deal and game.truth.round is None:
        await game.press(host, "deal")
    return game


async def daily(server, name, channel="daily"):
    person = server.person(name, channel)
    return Game(channel, [person], await person.command("daily"))


async def live(server):
    """Returns the games by name."""
    games = await _first_day(server)
    await server.room.wait(DAY)
    games |= await _finished(server) | await _cut_short(server)
    games |= await _open_shared(server) | await _open_alone(server)
    await _choose_settings(server)
    return games


async def _first_day(server):
    won = await sit(server, "hearts", "Ben", target=50, moons=2)
    await won.play()
    played = await sit(server, "hearts", "Ann", rules="omnibus", target=30, solo=True)
    await played.play()
    tried = await daily(server, "Ann")
    await tried.play()
    return {"won yesterday": won, "played out": played, "yesterday's daily": tried}


async def _finished(server):
    """Twelve people, so that the boards have a second page."""
    games = {}
    for first in range(0, len(PLAYERS), 4):
        names = PLAYERS[first : first + 4]
        game = games[f"won by {names[0]}"] = await sit(server, "hearts", *names, target=50, moons=2)
        await game.play()
    games["won in a DM"] = await sit(server, "@Ann", "Ann", target=25, moons=1, solo=False)
    await games["won in a DM"].play()
    games["today's daily"] = await daily(server, "Ben")
    await games["today's daily"].play()
    return games


async def _cut_short(server):
    games = {}
    for name, seated, enders in (
        ("resigned", ["Cleo"], ["Cleo"]),
        ("agreed", ["Dev", "Elif"], ["Dev", "Elif"]),
        ("ended by a seated moderator", ["Finn", "Lou"], ["Lou"]),
        ("ended by an unseated moderator", ["Gus", "Hana"], ["Mod"]),
    ):
        game = games[name] = await sit(server, "hearts", *seated)
        await game.play(lambda table: table.sheet)
        for ender in enders:
            await game.end(server.person(ender))
    return games


async def _open_shared(server):
    busy = await sit(server, "busy", "Ann", "Ben", "Cleo", "Dev", players=6, target=30)
    ann, ben, cleo, dev = busy.people
    elif_, finn = server.person("Elif", "busy"), server.person("Finn", "busy")
    await busy.press(elif_, "join")
    await busy.press(ann, "admit", busy.participant(elif_))
    await busy.press(ann, "refresh")
    await busy.leave(cleo)
    await busy.play_to((1, 12), ann, [ann, ben, dev])
    await busy.press(cleo, "join")
    await busy.play_to((2, 1), dev, [ann, ben, cleo, dev, elif_])
    await server.room.wait(601)
    await ann.click("More", on=await busy.press(ann, "refresh"))
    await busy.press(ann, "away", busy.truth.human(dev.id).seat)
    await busy.leave(ben)
    await busy.play_to((2, 6), ann, [ann, cleo, elif_])
    await busy.end(cleo)
    await busy.press(finn, "join")
    await busy.press(ann, "page", "more")

    paused = await sit(server, "paused", "Gus", "Hana", players=3, target=25, clock="24h")
    await paused.play_to((1, 24), paused.people[0])
    await paused.press(paused.people[0], "pause")

    picked = await sit(server, "picked", "Ivo", "Jo", target=25, clock="5m", deal=False)
    ivo = picked.people[0]
    await picked.press(ivo, "set", "switches", values=["hints", "jack_of_diamonds"])
    await picked.press(ivo, "deal")
    await ivo.choose(*ivo.hand[:3], on=ivo.panel)

    lobby = await sit(server, "lobby", "Kim", "Lou", rules="black_maria", target=25, deal=False)
    return {"busy": busy, "paused": paused, "picked": picked, "lobby": lobby}


async def _open_alone(server):
    games = {
        "solo": await sit(server, "solo", "Jo", target=25, solo=True, computers="hard"),
        "dm": await sit(server, "@Kim", "Kim", target=25, computers="easy"),
        "daily": await daily(server, "Cleo"),
    }
    for game in games.values():
        await game.play_to((1, 16), game.people[0])
    # The score sheet has a second page from the eleventh round.
    long = await sit(server, "long", "Lou", target=290, moons=12)
    await long.play_to((12, 8), long.people[0])
    return games | {"long": long}


async def _choose_settings(server):
    for name, field, value in (
        ("Elif", "style", "confirm"),
        ("Elif", "suit_order", "HSDC"),
        ("Hana", "style", "dropdown"),
        ("Hana", "pings", "off"),
        ("Finn", "words", "on"),
        ("Finn", "auto_play", "on"),
    ):
        await press(server.person(name), f"hearts:prefer:0:{field}", [value])
    allowed = [server.channels[name] for name in ("hearts", *CHANNELS) if name != "closed"]
    for field, values in (
        ("preset", ["omnibus"]),
        ("level", ["easy"]),
        ("clock", ["300"]),
        ("threads", ["on"]),
        ("channels", allowed),
    ):
        await press(server.person("Mod"), f"hearts:admin:0:{field}", values)
