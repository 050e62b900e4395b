"""A steady load: many lone humans, each playing game after game against three computers."""

import asyncio
import gc
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from benchmarks.loopback.players import Habits, Player
from benchmarks.loopback.server import Discord

_CHANNELS_A_SERVER = 10
_STARTS_A_SECOND = 35


def seat(discord: Discord, tables: int, think: float) -> list[Player]:
    """One player a channel. Call it before the bot starts, as their servers are there already."""
    habits = Habits(think=think)
    guilds = [discord.add_guild() for _ in range(-(-tables // _CHANNELS_A_SERVER))]
    return [
        Player(discord, f"Player {n}", discord.add_channel(guilds[n % len(guilds)]), habits, n)
        for n in range(tables)
    ]


@asynccontextmanager
async def playing(players: list[Player], level: str) -> AsyncIterator[None]:
    """Open the tables one after another, and keep them all going until the block ends."""

    async def play(player: Player) -> None:
        while True:
            finished = player.panel
            while player.panel is finished:  # The bot drops a command that it gets to too late.
                await player.start(solo=True, computers=level)
                while player.panel is finished and await player.look_up(5):
                    pass
            await player.play_to_the_end()
            await asyncio.sleep(player.habits.think)

    gc.disable()  # Its pauses in this process would be counted against the bot.
    try:
        async with asyncio.TaskGroup() as group:
            tasks = []
            for player in players:
                tasks.append(group.create_task(play(player)))
                await asyncio.sleep(1 / _STARTS_A_SECOND)
            yield
            for task in tasks:
                task.cancel()
    finally:
        gc.enable()
