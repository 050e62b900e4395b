"""Whole games over a failing Discord, in awkward places, with clumsy and simultaneous clicks."""

import asyncio
import time
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random
from statistics import fmean

import typer

from benchmarks.loopback import BotProcess, Discord, report
from benchmarks.loopback.audit import audit, pings_left
from benchmarks.loopback.ledger import read_games, time_moves
from benchmarks.loopback.people import until
from benchmarks.loopback.players import Habits
from benchmarks.loopback.rough import RoughCrowd
from bot.chat.deck import EMOJI_NAMES

_HABITS = Habits(think=0.05, clumsiness=0.1, absence=0.002)
_LONG_LIMITS, _FLAKY_EMOJI = 0.002, 0.03
_BETWEEN_GLOBAL_LIMITS, _GLOBAL_LIMIT = (60, 180), (16, 40)
"""Seconds."""


async def faults(
    discord: Discord,
    folder: Path,
    *,
    games: int,
    parties: int,
    target: int,
    failing: float,
    seed: int = 0,
) -> list[str]:
    started, injected = time.monotonic(), discord.faults
    crowd = RoughCrowd(discord, _HABITS, seed, target=target, clock="30s")
    async with (
        BotProcess(discord, folder, HEARTS_PACE="0.02") as bot,
        asyncio.TaskGroup() as group,
    ):
        await until(lambda: len(discord.emojis) == len(EMOJI_NAMES), 120)  # or none is flaky
        database = bot.settings["DATABASE_URL"]
        injected.share, injected.latency = failing, 0.01
        injected.long_limits, injected.flaky_emoji = _LONG_LIMITS, _FLAKY_EMOJI
        timing = group.create_task(time_moves(database, crowd.turns.move_times))
        limiting = group.create_task(_limit_globally(discord, Random(seed)))
        await asyncio.wait_for(crowd.play(parties, lambda: len(crowd.games) < games), 3600)
        # What is under way runs its course. A new long wait would outlast the audit's patience.
        limiting.cancel()
        injected.long_limits = 0
        await asyncio.sleep(injected.longest_hold())
        with suppress(TimeoutError):
            await until(lambda: not pings_left(crowd), 45)
        problems = await audit(crowd, bot)
        timing.cancel()
        timeouts = crowd.turns.timeouts((await read_games(database)).values())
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
    print(
        f"Long 429s: {dict(injected.long_limits_started) or 0}.",
        f"{injected.emojis_refused:,} valid emojis refused",
    )
    print(f"A game took {fmean(crowd.durations):.0f} s on average. Games: {dict(crowd.troubles)}")
    unfair = [str(timeout) for timeout in timeouts if not timeout.is_fair]
    print(
        f"{len(timeouts)} moves made for a player, {len(unfair)} of them unfairly.",
        f"Players let {sum(player.absences for player in crowd.players)} turns pass",
    )
    print(f"429s provoked: {dict(discord.rate_limited) or 0}")
    bars = {
        "every turn is shown, or pinged": not missed_turns,
        "pings go": not pings_left(crowd),
        "every ping's notification has text": all(all(p.notifications) for p in crowd.players),
        "a clock runs out in the end": not any(p.endless_turns for p in crowd.players),
    }
    return report.missed(bars) + unfair + crowd.problems + problems


async def _limit_globally(discord: Discord, rng: Random) -> None:
    await asyncio.sleep(5)  # so that a short run has one too
    while True:
        discord.faults.limit_globally(rng.uniform(*_GLOBAL_LIMIT))
        await asyncio.sleep(rng.uniform(*_BETWEEN_GLOBAL_LIMITS))


def main(
    games: int = 500, parties: int = 64, target: int = 25, failing: float = 0.05, seed: int = 1
) -> None:
    run = partial(faults, games=games, parties=parties, target=target, failing=failing, seed=seed)
    report.run(run, seed)


if __name__ == "__main__":
    typer.run(main)
