"""Live tables on one core: three computers each, and a human who plays 3 s after their turn."""

import asyncio
import math
import socket
import time
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import aiohttp
import typer
from prometheus_client.parser import text_string_to_metric_families

from benchmarks.loopback import BotProcess, Discord, Message, report, solos
from benchmarks.loopback.audit import complaints
from benchmarks.loopback.ledger import StoredGame, read_games
from benchmarks.loopback.players import Player
from benchmarks.loopback.report import percentile, spread
from benchmarks.loopback.world import CLICK
from bot.tables.schedule import OPENING_BEATS

_PACE = 1
_THINK = 3
_SAMPLES = 10
_FLAT = 1.05
"""Memory is flat if it grows by less than this over the second half of the run."""


class Sample(NamedTuple):
    at: float
    megabytes: float
    bot_cpu: float
    own_cpu: float
    metrics: dict[str, float]


async def load(
    discord: Discord, folder: Path, *, tables: int, minutes: float, level: str
) -> list[str]:
    players = solos.seat(discord, tables, _THINK)
    edits: dict[int, list[float]] = defaultdict(list)

    def note_edit(message: Message) -> None:
        if message.viewer is None:
            edits[message.channel.id].append(time.monotonic())

    for player in players:
        player.channel.watchers.append(note_edit)
    bot = BotProcess(discord, folder, HEARTS_METRICS_PORT=str(_free_port()))
    bot.take_a_core()
    async with bot:
        await bot.warmed_up()
        print(f"Idle: {bot.megabytes:.0f} MB", flush=True)
        async with solos.playing(players, level):
            samples = [await _sample(bot)]
            for _ in range(_SAMPLES):
                await asyncio.sleep(minutes * 60 / _SAMPLES)
                samples.append(await _sample(bot))
        await bot.stop()
    first, last = samples[0], samples[-1]
    clicks = [
        math.inf if click.shown_after is None else click.shown_after
        for player in players
        for click in player.interactions
        if click.kind == CLICK and first.at <= click.created <= last.at - 3
    ]
    games = await read_games(str(bot.database))
    late = [seconds for player in players for seconds in _lateness(player, games, first.at)]
    gaps = [b - a for at in edits.values() for a, b in pairwise([*at, last.at]) if b > first.at]
    print(f"{tables:,} tables of {level} computers, for {minutes:g} minutes")
    print(f"Click to updated panel: {spread(clicks)}")
    print(f"Turn on screen after it is due: {spread(late)}")
    print(f"Between edits of a public table: {spread(gaps)}")
    print(f"429s provoked: {dict(discord.rate_limited) or 0}, in {discord.requests.total():,}")
    _print_samples(samples)
    return complaints(bot) + report.missed(
        {
            "p99 of clicks within 100 ms": percentile(clicks, 0.99) <= 0.1,
            "every click within 3 s": max(clicks) <= 3,
            "p99 of turns within 1 s": percentile(late, 0.99) <= 1,
            "no turn needs Refresh": not any(player.missed_turns for player in players),
            "public tables lag 30 s at most": max(gaps) <= 30,
            "no 429": not discord.rate_limited,
            "memory within 300 MB": max(sample.megabytes for sample in samples) <= 300,
            "memory is flat": last.megabytes <= _FLAT * samples[_SAMPLES // 2].megabytes,
        }
    )


def _lateness(player: Player, games: dict[int, StoredGame], since: float) -> Iterator[float]:
    """A turn is due a beat for each card after the player's last click, so delays add up."""
    beats = {
        (table, *key): count
        for table in {turn.table for turn in player.turns}
        for key, count in _beats(games[table])
    }
    for previous, turn in pairwise(player.turns):
        count = beats.get((turn.table, turn.position, turn.is_pass))
        if count is not None and turn.table == previous.table and previous.taken_at >= since:
            yield turn.seen_at - (previous.taken_at + count * _PACE)


def _beats(game: StoredGame) -> Iterator[tuple[tuple[tuple[int, int], bool], int]]:
    """For each of the human's moves, how many beats the bot was to wait since their last."""
    beats, played_out = 0, False
    for before, move, after in game.replay():
        if move.by_human:
            yield ((move.round, before.cards_played), before.is_passing), beats
            beats = 0
        elif not before.is_passing and not played_out:
            beats += 1 if before.cards_played else OPENING_BEATS
        if after.cards_played % game.rules.players == 0:
            played_out = not after.is_over and after.public_view().is_settled


async def _sample(bot: BotProcess) -> Sample:
    url = f"http://127.0.0.1:{bot.settings['HEARTS_METRICS_PORT']}/metrics"
    async with aiohttp.request("GET", url) as response:
        families = text_string_to_metric_families(await response.text())
    metrics = {sample.name: sample.value for family in families for sample in family.samples}
    return Sample(time.monotonic(), bot.megabytes, bot.cpu_seconds, time.process_time(), metrics)


def _print_samples(samples: list[Sample]) -> None:
    first, last = samples[0], samples[-1]
    seconds = last.at - first.at
    print("Memory, MB:", *(f"{sample.megabytes:.0f}" for sample in samples))
    print(
        f"CPU: the bot {(last.bot_cpu - first.bot_cpu) / seconds:.0%} of a core,",
        f"Discord and the people {(last.own_cpu - first.own_cpu) / seconds:.0%}",
    )
    for name in ("tricks_finished", "frames_skipped"):
        count = last.metrics[f"hearts_{name}_total"] - first.metrics[f"hearts_{name}_total"]
        print(f"{name.replace('_', ' ').capitalize()}: {count:,.0f}")


def _free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def main(tables: int = 1000, minutes: float = 10, level: str = "normal") -> None:
    report.run(partial(load, tables=tables, minutes=minutes, level=level))


if __name__ == "__main__":
    typer.run(main)
