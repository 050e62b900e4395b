"""Many games at once, each in a channel of its own, and a record of what their players saw."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import count

from benchmarks.loopback import reading
from benchmarks.loopback.people import until
from benchmarks.loopback.players import Habits, Player
from benchmarks.loopback.server import Discord
from benchmarks.loopback.world import Channel, Guild, Message


@dataclass
class Game:
    channel: Channel
    players: list[Player]
    is_dealt: bool = False
    is_over: bool = False


class Crowd:
    """With `races`, people click `/hearts start`, the last seat and Deal at the same moment."""

    def __init__(
        self, discord: Discord, habits: Habits, *, races: bool = False, **options: object
    ) -> None:
        self.discord, self.habits, self._races, self._options = discord, habits, races, options
        self.games: list[Game] = []
        self.players: list[Player] = []
        self.sightings: set[reading.Sighting] = set()

    async def play(self, parties: int, wanted: Callable[[], bool]) -> None:
        """Parties of one to four, in a server each, play game after game while more are wanted."""

        async def party(size: int) -> None:
            guild, members = self.discord.add_guild(), list[Player]()
            rivals = self._races and size == 4
            while wanted():
                channel = self.find_a_place(guild)
                members = members or [self.add_player(channel) for _ in range(size + rivals)]
                await self.play_game(channel, members)

        async with asyncio.TaskGroup() as group:
            for number in range(parties):
                # In pairs, so that each size of party is on both of two shards.
                group.create_task(party(1 + number // 2 % 4))

    def find_a_place(self, guild: Guild) -> Channel:
        return self.discord.add_channel(guild)

    def add_player(self, channel: Channel) -> Player:
        number = len(self.players)
        self.players.append(Player(self.discord, f"Player {number}", channel, self.habits, number))
        return self.players[-1]

    async def play_game(self, channel: Channel, players: list[Player]) -> None:
        await self.play_out(await self.deal(channel, players))

    async def play_out(self, game: Game) -> None:
        await asyncio.gather(*(player.play_to_the_end() for player in game.players))
        game.is_over = True

    async def deal(self, channel: Channel, players: list[Player]) -> Game:
        """Open a table of four seats, sit as many as fit, and deal."""
        game = Game(channel, players)
        self.games.append(game)
        channel.watchers.append(self._witness)
        for player in players:
            player.visit(channel)
        host, *guests = players
        start = partial(host.start, players=4, solo=not guests, **self._options)
        await self._insist(host, start, lambda: host.panel, twice=self._races)
        await asyncio.gather(*map(self._join, guests))
        game.players = [player for player in players if player.panel]

        async def press_deal() -> None:
            if (lobby := host.panel) and (button := lobby.button("Deal")):
                await host.click(lobby, button)

        await self._insist(
            host, press_deal, lambda: host.panel and "Round" in host.panel.text, twice=self._races
        )
        game.is_dealt = True
        return game

    async def _join(self, guest: Player) -> None:
        await until(lambda: guest.find("Join"), 300)
        await self._insist(
            guest, lambda: guest.press("Join"), lambda: guest.panel or guest.find("New table")
        )

    async def _insist(
        self,
        player: Player,
        action: Callable[[], Awaitable[object]],
        worked: Callable[[], object],
        *,
        twice: bool = False,
    ) -> None:
        for attempt in count():
            if worked():
                return
            if attempt == 50:
                raise RuntimeError(f"{player.user.name} is stuck at {player.screen()}")
            await player.wait_for_the_bot()
            await asyncio.gather(*(action() for _ in range(1 + twice)))
            with suppress(TimeoutError):
                await until(worked, 3)

    def _witness(self, message: Message) -> None:
        self.sightings.update(reading.sightings(message))
