"""Whole games over a failing Discord, with clumsy and simultaneous clicks."""

import asyncio
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

import typer

from benchmarks.loopback import BotProcess, Discord, report
from benchmarks.loopback.audit import audit, pings_left
from benchmarks.loopback.crowd import Crowd
from benchmarks.loopback.people import until
from benchmarks.loopback.players import Habits


async def faults(
    discord: Discord, folder: Path, *, games: int, parties: int, target: int, failing: float
) -> list[str]:
    started = time.monotonic()
    crowd = Crowd(discord, Habits(think=0.05, clumsiness=0.1), races=True, target=target)
    async with BotProcess(discord, folder, HEARTS_PACE="0.02") as bot:
        discord.faults.share, discord.faults.latency = failing, 0.01
        await asyncio.wait_for(crowd.play(parties, lambda: len(crowd.games) < games), 3600)
        with suppress(TimeoutError):
            await until(lambda: not pings_left(crowd), 45)
        problems = await audit(crowd, bot)
    clicks = [click for player in crowd.players for click in player.interactions]
    missed_turns = sum(player.missed_turns for player in crowd.players)
    finished = sum(game.is_over for game in crowd.games)
    print(f"{finished} of {games} games finished in {time.monotonic() - started:.0f} s")
    print(f"{discord.faults.injected.total():,} of {discord.requests.total():,} requests failed")
    print(
        f"{len(clicks):,} clicks and commands:",
        f"{sum(player.extra_clicks for player in crowd.players):,} doubled or stale,",
        f"{sum(not click.acknowledged for click in clicks):,} not answered in 3 s",
    )
    print(f"{missed_turns} turns or endings shown only after pressing Refresh")
    print(f"429s provoked: {dict(discord.rate_limited) or 0}")
    return problems + report.missed(
        {"every turn is shown, or pinged": not missed_turns, "pings go": not pings_left(crowd)}
    )


def main(
    games: int = 500, parties: int = 32, target: int = 25, failing: float = 0.05, seed: int = 1
) -> None:
    report.run(partial(faults, games=games, parties=parties, target=target, failing=failing), seed)


if __name__ == "__main__":
    typer.run(main)
