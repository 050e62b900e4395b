"""Today's bot, started on what a release left behind."""

import json
from contextlib import asynccontextmanager
from functools import cache
from pathlib import Path

from tests.chat.kit import open_room
from tests.releases import reading
from tests.releases.server import Server

FOLDER = Path(__file__).with_name("saved")
RELEASES = sorted(path.name for path in FOLDER.iterdir() if path.is_dir())
_DOWN_FOR = 600


@cache
def recorded(release, stem):
    return json.loads((FOLDER / release / f"{stem}.json").read_text(encoding="utf-8"))


class Upgraded(Server):
    def __init__(self, release):
        self.release, self._then = release, recorded(release, "server")
        super().__init__(self._then["people"], self._then["channels"])
        self.games, self.exports = recorded(release, "games"), recorded(release, "exports")
        self.club = recorded(release, "club")

    def populate(self, discord):
        super().populate(discord)
        assert self.ids == self._then["ids"], "The simulator no longer gives out the same ids"
        behind = self._then["stopped_at"] - discord.now().timestamp()
        discord.traffic.advance_clock(behind + _DOWN_FOR)

    def at(self, game, *names):
        """These people, in that game's channel."""
        return [self.person(name, self.games[game]["channel"]) for name in names]

    def hand(self, game, name):
        saved = self.games[game]
        return set(saved["hands"][saved["humans"][name]["seat"]].split())

    async def stored(self, game, person):
        """The game as that person's export now has it."""
        return await reading.exported_table(person, self.games[game]["id"])

    def exported(self, game, name):
        """The game as the release exported it."""
        wanted = str(self.games[game]["id"])
        return next(table for table in self.exports[name]["tables"] if table["id"] == wanted)


@asynccontextmanager
async def start_on(url, release):
    """`url` is a database that holds the release's rows."""
    server = Upgraded(release)
    async with open_room(url, prepare=server.populate) as server.room:
        yield server
