"""Games in channels where others keep chatting: how far up is a player's hand on their turn?"""

import asyncio
from collections import Counter
from contextlib import suppress
from functools import partial
from pathlib import Path

import typer

from benchmarks.loopback import BotProcess, Channel, Discord, Person, report
from benchmarks.loopback.audit import complaints
from benchmarks.loopback.crowd import Crowd
from benchmarks.loopback.players import Habits, Player

_GLANCE = 1
"""Seconds from a turn's appearing to its player's looking for their hand."""
_LAST_FEW = 5


class Scroller(Player):
    """Counts the messages below their hand at each turn."""

    depths: Counter[int]

    async def take_turn(self) -> None:
        await asyncio.sleep(_GLANCE)
        if panel := self.panel:
            self.depths[self.screen().index(panel)] += 1
        await super().take_turn()


async def busy(
    discord: Discord, folder: Path, *, channels: int, seconds: float, chat_every: float
) -> list[str]:
    habits, depths = Habits(think=2), Counter[int]()
    crowd = Crowd(discord, habits)

    async def chat(channel: Channel) -> None:
        talker = Person(discord, "Talker", channel)
        while True:
            await asyncio.sleep(chat_every)
            talker.say("And another thing")

    async with BotProcess(discord, folder) as bot:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds), asyncio.TaskGroup() as group:
                for number in range(channels):
                    channel = discord.add_channel()
                    names = (f"Player {seat}" for seat in range(1 + number % 4))
                    players = [Scroller(discord, name, channel, habits, number) for name in names]
                    for player in players:
                        player.depths = depths
                    group.create_task(chat(channel))
                    group.create_task(crowd.play_game(channel, [*players]))
        problems = complaints(bot)
    panels = max(
        sum(message.viewer is player.user for message in player.screen())
        for game in crowd.games
        for player in game.players
    )
    print(f"{depths.total():,} turns. Messages below the hand: {dict(sorted(depths.items()))}")
    print(f"Most panels on one screen at the end: {panels}")
    print(f"429s provoked: {dict(discord.rate_limited) or 0}")
    return problems + report.missed(
        {
            f"every hand is among the last {_LAST_FEW} messages": max(depths) < _LAST_FEW,
            "old panels are deleted": panels <= 2,  # One may be moving down just now.
            "no 429": not discord.rate_limited,
        }
    )


def main(channels: int = 12, seconds: float = 300, chat_every: float = 3) -> None:
    report.run(partial(busy, channels=channels, seconds=seconds, chat_every=chat_every))


if __name__ == "__main__":
    typer.run(main)
