"""A crowd that plays in awkward places: private threads, threads that get locked, and amid chat."""

import asyncio
import math
import time
from collections import Counter
from collections.abc import Awaitable, Coroutine
from random import Random

from benchmarks.loopback import reading
from benchmarks.loopback.crowd import Crowd, Game
from benchmarks.loopback.people import Person, until
from benchmarks.loopback.players import Habits, Player
from benchmarks.loopback.server import Discord
from benchmarks.loopback.turns import TurnLog
from benchmarks.loopback.world import Channel, Guild

_PRIVATE, _PUBLIC = 0.1, 0.15
"""The shares of games that are in each kind of thread."""
_LOCKED, _CHATTY = 0.5, 0.2
"""Of the games in threads, and of all games."""
# In seconds. A lock can outlast the shortest clock.
_UNTIL_LOCKED, _LOCKED_FOR, _UNTIL_MENTIONED, _BETWEEN_REMARKS = (0, 8), (10, 45), (0, 20), (0, 1)
_TIME_TO_ASK = 10


class RoughCrowd(Crowd):
    def __init__(self, discord: Discord, habits: Habits, seed: int, **options: object) -> None:
        super().__init__(discord, habits, races=True, **options)
        self.turns = TurnLog()
        self.troubles: Counter[str] = Counter()
        """How many games met each."""
        self.durations: list[float] = []
        self.problems: list[str] = []
        self._rng = Random(seed)
        self._asked: set[Channel] = set()

    def find_a_place(self, guild: Guild) -> Channel:
        channel, draw = super().find_a_place(guild), self._rng.random()
        if draw >= _PRIVATE + _PUBLIC:
            return channel
        return self.discord.add_channel(parent=channel, private=draw < _PRIVATE)

    async def play_game(self, channel: Channel, players: list[Player]) -> None:
        began = time.monotonic()
        for player in players:
            self.turns.watch(channel, player.user)
        # From the lobby on, since guests cannot join a table that the bot could not post.
        mention = [self._mention_when_asked(channel, players)] if channel.hidden else []
        await _amid(mention, super().play_game(channel, players))
        ended = time.monotonic()
        self.durations.append(ended - began)
        if ended - (channel.first_refusal or ended) > _TIME_TO_ASK and channel not in self._asked:
            self.problems.append(f"Nobody in thread {channel.id} was asked to mention the bot")

    async def play_out(self, game: Game) -> None:
        mishaps = []
        if game.channel.parent and self._rng.random() < _LOCKED:
            mishaps.append(self._lock(game.channel))
        if self._rng.random() < _CHATTY:
            mishaps.append(self._chat(game.channel))
        await _amid(mishaps, super().play_out(game))

    async def _mention_when_asked(self, thread: Channel, players: list[Player]) -> None:
        """A game that ends first is played without the bot in its thread."""
        self.troubles["in a private thread"] += 1

        def reader() -> Player | None:
            here = (player for player in players if player.channel is thread)
            return next((p for p in here if p.panel and reading.asks_for_a_mention(p.panel)), None)

        asked = await until(reader, math.inf)
        self._asked.add(thread)
        await self._pause(_UNTIL_MENTIONED)
        asked.mention_the_bot()
        self.troubles["with the bot let in"] += 1

    async def _lock(self, thread: Channel) -> None:
        # No event tells a bot of a lock on a thread that it is not in, so none could do right.
        await until(lambda: not thread.hidden, math.inf)
        await self._pause(_UNTIL_LOCKED)
        self.troubles["locked"] += 1
        self.discord.set_thread(thread, archived=False, locked=True)
        try:
            await self._pause(_LOCKED_FOR)
        finally:
            self.discord.set_thread(thread, archived=False)

    async def _chat(self, channel: Channel) -> None:
        self.troubles["amid chat"] += 1
        talker = Person(self.discord, "Talker", channel)
        while True:
            await self._pause(_BETWEEN_REMARKS)
            if not channel.locked:
                talker.say("And another thing")

    async def _pause(self, seconds: tuple[int, int]) -> None:
        await asyncio.sleep(self._rng.uniform(*seconds))


async def _amid(mishaps: list[Coroutine[None, None, None]], play: Awaitable[None]) -> None:
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(mishap) for mishap in mishaps]
        await play
        for task in tasks:
            task.cancel()
